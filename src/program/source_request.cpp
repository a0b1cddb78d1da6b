#include "program/source_request.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/output_guard.hpp"
#include "base/process.hpp"
#include "base/text.hpp"

namespace roofcast {
namespace {

constexpr int bad_input_status = 2;

double number_after(const std::string& text, char mark) {
  const std::optional<double> number = to_number(text.substr(text.rfind(mark) + 1));
  if (!number) throw InputError(quote(text) + " does not end in a number");
  return *number;
}

struct HelperCall {
  SourceRequest request;
  std::string output;
  std::string depends;

  void set(std::string_view option, const std::string& value) {
    SourceOptions& options = request.options;
    if (option == "-o") {
      output = value;
    } else if (option == "--depends") {
      depends = value;
    } else if (option == "--function") {
      options.function = value;
    } else if (option == "-I") {
      options.include_folders.push_back(value);
    } else if (option == "-D") {
      options.macros.push_back(value);
    } else if (option == "--size") {
      options.sizes[value.substr(0, value.rfind('='))] = number_after(value, '=');
    } else if (option == "--range") {
      options.ranges[value.substr(0, value.rfind('='))] = {number_after(value.substr(0, value.rfind(':')), '='),
                                                           number_after(value, ':')};
    } else if (option == "--precision") {
      options.precision = parse_precision(value);
    } else if (option == "--compiler") {
      options.compiler = value;
    } else if (option == "--cflags") {
      options.cflags = value;
    } else if (option == "--with") {
      options.more_files.push_back(value);
    } else if (option == "--architecture") {
      options.architectures.push_back(value);
    } else if (option == "--profile") {
      request.profile.sizes[value.substr(0, value.rfind('='))].push_back(number_after(value, '='));
    } else if (option == "--arguments") {
      request.profile.arguments = value;
    } else if (option == "--input") {
      request.profile.inputs.push_back(value);
    } else if (option == "--link-flags") {
      request.profile.link_flags = value;
    } else if (option == "--drive") {
      request.driver_folder = value;
    } else if (option == "--port") {
      request.port = static_cast<Port>(std::ranges::find(port_names, value) - port_names.begin());
    } else {
      throw InputError("unknown option " + quote(option));
    }
  }
};

HelperCall read_helper_call(std::span<char* const> words) {
  HelperCall call;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i][0] == '-' && i + 1 < words.size()) {
      call.set(words[i], words[i + 1]);
      ++i;
    } else {
      call.request.path = words[i];
    }
  }
  if (call.request.path.empty() || call.output.empty()) {
    throw InputError("this is a helper program; use roofcast analyze");
  }
  return call;
}

}  // namespace

std::vector<std::string> helper_arguments(const SourceRequest& request) {
  const SourceOptions& options = request.options;
  std::vector<std::string> words{request.path.starts_with('-') ? "./" + request.path : request.path};
  const auto add = [&](const char* option, std::string_view value) {
    if (!value.empty()) words.insert(words.end(), {option, std::string(value)});
  };
  add("--function", options.function);
  for (const std::string& folder : options.include_folders) add("-I", folder);
  for (const std::string& macro : options.macros) add("-D", macro);
  for (const auto& [parameter, size] : options.sizes) add("--size", fmt::format("{}={}", parameter, size));
  for (const auto& [parameter, ends] : options.ranges)
    add("--range", fmt::format("{}={}:{}", parameter, ends.first, ends.second));
  if (options.precision) add("--precision", name(*options.precision));
  add("--compiler", options.compiler);
  add("--cflags", options.cflags);
  for (const std::string& architecture : options.architectures) add("--architecture", architecture);
  for (const std::string& file : options.more_files) add("--with", file);
  for (const auto& [parameter, values] : request.profile.sizes) {
    for (const double value : values) add("--profile", fmt::format("{}={}", parameter, value));
  }
  add("--arguments", request.profile.arguments);
  for (const std::string& input : request.profile.inputs) add("--input", input);
  add("--link-flags", request.profile.link_flags);
  add("--drive", request.driver_folder);
  if (request.port != Port::none) add("--port", port_names.at(static_cast<std::size_t>(request.port)));
  return words;
}

std::string source_analyser(const std::string& path) {
  if (const auto helper = find_helper("roofcast-analyze")) return *helper;
  throw Error(path + ": source files need roofcast-analyze, which is built only where LLVM and Clang are installed");
}

SourceAnswer ask_helper(const std::string& helper, const SourceRequest& request) {
  const TemporaryFolder folder;
  const std::string output = folder.path("workload.yaml");
  const std::string depends = folder.write("workload.d", "\n");
  std::vector<std::string> words = helper_arguments(request);
  words.insert(words.end(), {"-o", output, "--depends", depends});
  const ProcessResult result = run_program(helper, words);
  if (result.status == bad_input_status) throw InputError(std::string(trim(result.errors)));
  if (result.status != 0) {
    throw Error(fmt::format("{}: the analyser ended with status {}\n{}", request.path, result.status, result.errors));
  }
  SourceAnswer answer{read_text_file(output)};
  const std::string files = read_text_file(depends);
  for (const std::string_view file : split(files, "\n")) OutputGuard::reading(answer.files.emplace_back(file));
  return answer;
}

HelperExit serve_request(std::span<char* const> words,
                         const std::function<SourceAnswer(const SourceRequest&)>& analyse) {
  try {
    const HelperCall call = read_helper_call(words);
    const SourceAnswer answer = analyse(call.request);
    write_file_atomically(call.output, answer.workload);
    if (!call.depends.empty()) write_file_atomically(call.depends, fmt::format("{}\n", fmt::join(answer.files, "\n")));
    return {};
  } catch (const InputError& error) {
    return {bad_input_status, fmt::format("{}\n", error.what())};
  } catch (const std::exception& error) {
    return {1, fmt::format("{}\n", error.what())};
  }
}

}  // namespace roofcast
