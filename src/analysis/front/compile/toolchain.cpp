#include "analysis/front/compile/toolchain.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/StringSaver.h>

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <future>
#include <thread>

#include "analysis/front/ir/limits.hpp"
#include "base/text.hpp"

namespace roofcast::analysis {
namespace {

/// A line marker escapes quotes and backslashes, and writes bytes outside ASCII in octal.
std::string unescaped_file_name(std::string_view text) {
  std::string name;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned code = 0;
    if (text[at] == '\\' && ++at < text.size() && !llvm::StringRef(text).substr(at, 3).getAsInteger(8, code)) {
      name += static_cast<char>(code);
      at += 2;
    } else if (at < text.size()) {
      name += text[at];
    }
  }
  return name;
}

bool marks_system_header(std::string_view marker) {
  return marker.starts_with("# ") && marker.find('3', marker.rfind('"')) != std::string_view::npos;
}

}  // namespace

Flags& operator+=(Flags& flags, const Flags& more) {
  flags.insert(flags.end(), more.begin(), more.end());
  return flags;
}

Flags operator+(Flags flags, const Flags& more) { return flags += more; }

Flags shell_words(const std::string& text) {
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<const char*> words;
  llvm::cl::TokenizeGNUCommandLine(text, saver, words);
  return {words.begin(), words.end()};
}

std::string canonical_path(const std::string& path) {
  std::error_code error;
  const std::filesystem::path canonical =
      std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
  return error ? path : canonical.string();
}

bool is_installed(const std::string& program) {
  const auto path = llvm::sys::findProgramByName(program);
  return path && llvm::sys::fs::can_execute(*path);
}

bool has_openmp(const SourceRequest& request) {
  return request.options.cflags.empty() ||
         !flags_starting_with(request, "-fopenmp -qopenmp -fiopenmp -mp= -homp").empty() ||
         std::ranges::count(shell_words(request.options.cflags), "-mp") > 0;
}

std::string llvm_program(const std::string& built_with) {
  return std::filesystem::exists(built_with) ? built_with : std::filesystem::path(built_with).filename().string();
}

std::string flang_program(const std::string& path) {
  const std::filesystem::path folder = std::filesystem::path(llvm_program(ROOFCAST_CLANG)).parent_path();
  for (const char* name : {"flang", "flang-new"}) {
    if (is_installed(folder / name)) return folder / name;
  }
  throw InputError(
      {path}, fmt::format("Fortran needs the Flang that goes with {}, which scripts/setup installs", ROOFCAST_CLANG));
}

std::string host_flag() {
#ifdef __x86_64__
  return "-march=native";
#else
  return "-mcpu=native";
#endif
}

Flags mpi_flags(const std::string& wrapper, std::string_view prefixes) {
  const std::string shown = run_program("/bin/sh", {"-c", R"("$0" -show)", wrapper}).output;
  return flags_starting_with({.options = {.cflags = shown}}, prefixes);
}

void for_each_at_once(std::size_t count, const std::function<void(std::size_t)>& work) {
  constexpr std::size_t most_at_once = 8;
  std::atomic<std::size_t> next = 0;
  const auto take_turns = [&] {
    for (std::size_t i = next++; i < count; i = next++) work(i);
  };
  std::vector<std::future<void>> others;
  while (others.size() + 1 < std::min({count, most_at_once, std::size_t{std::thread::hardware_concurrency()}}))
    others.push_back(std::async(std::launch::async, take_turns));
  take_turns();
  for (std::future<void>& other : others) other.get();
}

Flags flags_starting_with(const SourceRequest& request, std::string_view prefixes) {
  Flags flags;
  const Flags words = shell_words(request.options.cflags);
  for (std::size_t i = 0; i < words.size(); ++i) {
    const auto starts_it = [&](std::string_view prefix) { return words[i].starts_with(prefix); };
    if (std::ranges::none_of(split(prefixes), starts_it)) continue;
    flags.emplace_back(words[i]);
    if (words[i].size() == 2 && i + 1 < words.size()) flags.back() += words[++i];  // -I FOLDER
    if (words[i].starts_with("-i") && i + 1 < words.size() && !words[i + 1].starts_with('-'))
      flags.push_back(words[++i]);
  }
  return flags;
}

Flags preprocessor_flags(const SourceRequest& request) {
  Flags flags = flags_starting_with(request, "-I -D -U");
  for (const std::string& folder : request.options.include_folders) flags.push_back("-I" + folder);
  for (const std::string& macro : request.options.macros) flags.push_back("-D" + macro);
  return flags;
}

ProcessResult run_compiler(const std::string& program, const Flags& flags) {
  // A few macros or templates can expand without end. The shell counts data in KiB, and files in blocks of 512 B.
  const std::string limited = fmt::format(R"(ulimit -d {}; ulimit -f {}; ulimit -c 0; exec "$0" "$@")",
                                          most_compiler_bytes >> 10U, most_output_bytes >> 9U);
  ProcessResult result = run_program("/bin/sh", Flags{"-c", limited, program} + flags);
  if (result.output.size() >= most_output_bytes)
    result.errors = fmt::format("it expands to more than {} MiB, the limit", most_output_bytes >> 20U);
  if (result.errors.find("out of memory") != std::string::npos)
    result.errors = fmt::format("the compiler needs more than {} MiB, the limit", most_compiler_bytes >> 20U);
  return result;
}

void check_length(std::string_view preprocessed, const std::string& path) {
  std::ptrdiff_t statements = 0;
  bool own = true;
  for (const std::string_view line : split_lines(preprocessed)) {
    if (line.starts_with("# ")) own = !marks_system_header(line);
    statements += own ? std::ranges::count(line, ';') : 0;
  }
  if (statements > most_statements)
    throw InputError({path}, fmt::format("has more than {} statements, the limit", most_statements));
}

std::string output_of(ProcessResult result, const std::string& path) {
  if (result.status != 0) throw InputError({path}, fmt::format("does not compile\n{}", trim(result.errors)));
  return std::move(result.output);
}

std::set<std::string> files_named_in(std::string_view preprocessed, bool with_system) {
  std::set<std::string> files;
  for (const std::string_view line : split_lines(preprocessed)) {
    const std::size_t start = line.starts_with("# ") || line.starts_with("#line ") ? line.find('"') + 1 : 0;
    if (start == 0 || line.substr(start).starts_with('<') || (!with_system && marks_system_header(line))) continue;
    files.insert(unescaped_file_name(line.substr(start, line.rfind('"') - start)));
  }
  return files;
}

}  // namespace roofcast::analysis
