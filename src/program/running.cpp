#include "roofcast/running.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <set>

#include "base/document.hpp"
#include "base/files.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "expr/formula_parser.hpp"
#include "program/source_request.hpp"

namespace roofcast {

std::string profile_program(const std::string& path, const SourceOptions& source, const ProfileOptions& options) {
  if (options.sizes.empty()) throw InputError({.key = "-p"}, "give a size with a few small values, as in n=16,24,32");
  for (const auto& [name, values] : options.sizes) {
    const std::set<double> distinct(values.begin(), values.end());
    if (!formula::is_name(name)) throw InputError({.key = "-p"}, quote(name) + " is not a valid name");
    if (distinct.size() < 2 || !(*distinct.begin() >= 1))
      throw InputError({.key = name}, "needs two or more different values from 1 up, as in 16,24,32");
  }
  for (const auto& size : source.sizes) {
    if (!options.sizes.contains(size.first)) throw InputError({.key = size.first}, "is not among the profiled sizes");
  }
  return ask_helper(source_analyser(path), {.path = path, .options = source, .profile = options}).workload;
}

std::optional<MeasuredCall> measure_function(const std::string& path, const SourceOptions& source,
                                             const MeasureOptions& options) {
  namespace fs = std::filesystem;
  const TemporaryFolder scratch;
  const fs::path folder = fs::absolute(options.folder.empty() ? scratch.path("code") : options.folder);
  if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder)))
    throw InputError({options.folder}, "is not empty; name a new folder for the generated code");
  static_cast<void>(ask_helper(source_analyser(path),
                               {.path = path, .options = source, .driver_folder = folder, .port = options.port}));
  if (!options.run) return std::nullopt;

  const ProcessResult built = run_program("/bin/sh", {folder / "build.sh"});
  if (built.status != 0) {
    constexpr int not_found = 127;
    throw InputError({path}, fmt::format("{}\n{}",
                                         built.status == not_found ? "a compiler is missing; --emit FOLDER --no-run "
                                                                     "writes the code for another machine"
                                                                   : "the generated code does not build",
                                         trim(built.errors)));
  }
  const std::string result_file = scratch.path("result.json");
  const ProcessResult ran = run_program(folder / "measure", {result_file});
  if (ran.status != 0) {
    throw InputError({path}, ran.errors.empty()
                                 ? fmt::format("ended with status {} on the made-up arguments", ran.status)
                                 : std::string(trim(ran.errors)));
  }
  const Node result = parse_json(read_text_file(result_file), result_file);
  MeasuredCall call{result.at("time_s").number(), result.at("spread").number(), {}, result.at("difference").number()};
  if (result.at("energy_j").number() > 0) call.energy_j = result.at("energy_j").number();
  return call;
}

}  // namespace roofcast
