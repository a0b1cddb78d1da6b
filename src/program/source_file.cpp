#include <algorithm>

#include "base/document.hpp"
#include "base/files.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "program/neural/onnx_workload.hpp"
#include "program/source_cache.hpp"
#include "program/sparse/matrix_workload.hpp"
#include "roofcast/source.hpp"

namespace roofcast {
namespace {

constexpr std::string_view cpu_extensions =
    ".c .cc .cpp .cxx .c++ .f .for .ftn .f77 .f90 .f95 .f03 .f08 compile_commands.json";
constexpr std::string_view gpu_extensions = ".cu .ptx .hip .cl";
constexpr std::string_view gpu_headers = "hip/hip_runtime.h cuda_runtime.h cuda.h sycl/sycl.hpp CL/sycl.hpp";

bool has_extension_among(std::string_view path, std::string_view extensions) {
  const std::string lower = to_lower(path);
  return std::ranges::any_of(split(extensions), [&](std::string_view end) { return lower.ends_with(end); });
}

/// A header under an #if counts only beside a kernel: plain code often has an optional GPU back end.
bool includes_gpu_header(std::string_view text) {
  const bool has_kernel = text.find("__global__") != std::string_view::npos;
  const std::vector<std::string_view> headers = split(gpu_headers);
  int conditions = 0;
  for (const std::string_view line : split_lines(text)) {
    if (!trim(line).starts_with('#')) continue;
    const std::vector<std::string_view> words = split(line, "# \t<>\"");
    if (words.empty()) continue;
    conditions += words[0].starts_with("if") ? 1 : words[0] == "endif" ? -1 : 0;
    const bool includes = words[0] == "include" && words.size() > 1 && std::ranges::count(headers, words[1]) > 0;
    if (includes && (conditions == 0 || has_kernel)) return true;
  }
  return false;
}

std::string helper_for(const std::string& path) {
  const bool for_gpu = has_extension_among(path, gpu_extensions) || includes_gpu_header(read_text_file(path));
  if (const auto helper = for_gpu ? find_helper("roofcast-analyze-gpu") : std::nullopt) return *helper;
  return source_analyser(path);
}

}  // namespace

bool is_source_file(std::string_view path) {
  return has_extension_among(path, cpu_extensions) || has_extension_among(path, gpu_extensions) ||
         has_extension_among(path, ".onnx .mtx");
}

std::string analyze_source(const std::string& path, const SourceOptions& options) {
  if (has_extension_among(path, ".onnx")) return to_yaml(neural::onnx_workload(path, options.network));
  if (has_extension_among(path, ".mtx")) return to_yaml(matrix_workload(path));
  const SourceRequest request{path, options};
  const std::string helper = helper_for(path);
  const CacheEntry entry(helper, request);
  if (std::optional<std::string> workload = entry.find()) return *std::move(workload);
  SourceAnswer answer = ask_helper(helper, request);
  entry.store(answer);
  return std::move(answer.workload);
}

Workload load_workload_with(std::string_view name_or_path, const SourceOptions& options) {
  if (!is_source_file(name_or_path)) return load_workload(name_or_path);
  return parse_workload(analyze_source(std::string(name_or_path), options), name_or_path);
}

}  // namespace roofcast
