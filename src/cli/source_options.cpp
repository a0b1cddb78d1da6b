#include "cli/source_options.hpp"

#include <algorithm>

#include "cli/query_options.hpp"
#include "roofcast/device.hpp"

namespace roofcast::cli {

Option function_option() { return {"--function", "NAME", "the function of a source file, as written"}; }

std::vector<Option> compiler_options() {
  return {{"-I,--include", "FOLDER", "where a source file's headers are", false, true},
          {"-D,--define", "NAME[=VALUE]", "a macro for a source file", false, true},
          {"--compiler", "PROGRAM", "that builds a source file for a CPU; by default cc"},
          {"--cflags", "FLAGS", "its flags; by default -O3 and OpenMP, for the device's architecture"}};
}

std::vector<Option> source_options() {
  return joined({{function_option()},
                 compiler_options(),
                 {{"--fuse", "", "a network's element-wise nodes join their neighbours"},
                  {"--phase", "PHASE", "of a network: inference (the default), training, prefill or decode"},
                  {"--parallel", "KIND", "divide a network among `ranks` by data or by tensor"}}});
}

SourceOptions read_source_options(const Arguments& arguments) {
  SourceOptions options{.function = arguments.text("function"),
                        .include_folders = arguments.texts("include"),
                        .macros = arguments.texts("define"),
                        .compiler = arguments.text("compiler"),
                        .cflags = arguments.text("cflags")};
  if (arguments.has("precision")) {
    options.precision =
        static_cast<Precision>(arguments.choice("precision", {precision_names.begin(), precision_names.end()}));
  }
  options.network = {
      arguments.has("fuse"),
      static_cast<NetworkPhase>(arguments.choice("phase", {network_phase_names.begin(), network_phase_names.end()})),
      static_cast<Parallelism>(arguments.choice("parallel", {parallelism_names.begin(), parallelism_names.end()}))};
  std::vector<std::string> devices = arguments.list("device");
  if (!devices.empty() && arguments.has("host")) devices.push_back(arguments.text("host"));
  for (const std::string& name : devices) {
    const Device device = load_device(name);
    options.architectures.push_back(device.architecture().empty() ? "unknown" : device.architecture());
  }
  std::ranges::sort(options.architectures);
  options.architectures.erase(std::unique(options.architectures.begin(), options.architectures.end()),
                              options.architectures.end());
  return options;
}

}  // namespace roofcast::cli
