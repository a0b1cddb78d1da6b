#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/query_options.hpp"
#include "cli/source_options.hpp"
#include "roofcast/running.hpp"

namespace roofcast::cli {
namespace {

using SizeValues = std::map<std::string, double, std::less<>>;

/// Every combination of the values of -p.
std::vector<SizeValues> points_of(const Arguments& arguments) {
  const std::vector<Setting> settings = parse_settings(arguments.texts("param"), "-p");
  check_distinct(settings);
  std::vector<SizeValues> points(1);
  for (const Setting& setting : settings) {
    if (setting.is_range()) throw InputError(setting.where, "takes a list of values, not a range");
    for (SizeValues& point : std::exchange(points, {})) {
      for (const double value : setting.values()) {
        for (const std::string& name : setting.names) point[name] = value;
        points.push_back(point);
      }
    }
  }
  return points;
}

/// Without the values of floating-point arguments, which no forecast depends on.
Problem problem_at(const std::string& path, const SourceOptions& source) {
  Problem problem{load_workload_with(path, source)};
  for (const Parameter& parameter : problem.workload.parameters()) {
    if (const auto size = source.sizes.find(parameter.name); size != source.sizes.end()) problem.params.insert(*size);
  }
  return problem;
}

/// The first device is the one that was measured. The others get their forecast, scaled as that one's would have to be.
void add_rows(Table& table, const std::string& path, const SourceOptions& source, const std::vector<Device>& devices,
              Port port, const MeasuredCall& call) {
  const Problem problem = problem_at(path, source);
  std::vector<std::string> sizes;
  for (const auto& [name, value] : problem.params) sizes.push_back(fmt::format("{}={}", name, value));
  const auto add = [&](const Cell& device, const std::vector<Cell>& cells) {
    std::vector<Cell> row{device,
                          path,
                          name(problem.workload.precision()),
                          fmt::format("{}", fmt::join(sizes, " ")),
                          source.function,
                          port == Port::openmp};
    row.insert(row.end(), cells.begin(), cells.end());
    table.add_row(std::move(row));
  };
  const auto forecast_s = [&](const Device& device) {
    Options options;
    options.port = port != Port::none;
    const Prediction prediction = predict(Mix(&problem, 1), device, options);
    return rankable(prediction) ? prediction.time_s : NAN;
  };
  const double own_s = devices.empty() ? NAN : forecast_s(devices[0]);
  add(devices.empty() ? "here" : devices[0].name(),
      {call.time_s, call.spread, call.energy_j, port == Port::none ? Cell() : call.difference, own_s, {}});
  for (std::size_t i = 1; i < devices.size(); ++i) {
    const double other_s = forecast_s(devices[i]);
    add(devices[i].name(), {{}, {}, {}, {}, other_s, other_s * call.time_s / own_s});
  }
}

void run_measure(const Arguments& arguments) {
  const std::vector<std::string>& files = arguments.texts("file");
  const Format format = arguments.format();
  SourceOptions source = read_source_options(arguments);
  source.more_files.assign(files.begin() + 1, files.end());
  if (source.architectures.empty()) source.architectures = {"unknown"};
  const MeasureOptions options{static_cast<Port>(arguments.choice("port", {port_names.begin(), port_names.end()})),
                               arguments.text("emit"), !arguments.has("no-run")};
  const std::vector<SizeValues> points = points_of(arguments);
  if (!options.run && options.folder.empty()) throw InputError({.key = "--no-run"}, "needs --emit");
  if (!options.folder.empty() && points.size() > 1) throw InputError({.key = "--emit"}, "takes one value of each size");
  std::vector<Device> devices;
  for (const std::string& device : arguments.list("device")) devices.push_back(load_device(device));
  const auto detail = [&](const char* key) { return Column{.key = key, .detail = true}; };
  Table table({{"device"},
               detail("workload"),
               detail("precision"),
               {"params"},
               detail("function"),
               detail("port"),
               {"time_s", Dimension::time, "measured"},
               {"spread", Dimension::ratio},
               {"energy_j", Dimension::energy},
               {"difference", Dimension::count, "port's error"},
               {"forecast_s", Dimension::time},
               {"anchored_s", Dimension::time}});
  for (const SizeValues& point : points) {
    source.sizes = point;
    if (const auto call = measure_function(files[0], source, options))
      add_rows(table, files[0], source, devices, options.port, *call);
  }
  if (options.run) print(table.render(format));
}

}  // namespace

Command measure_command() {
  return {"measure", "Time a function on this machine with made-up data, as it is or as a generated port",
          joined({{{"file", "FILE", "the source file, and others that it needs; the function is run", true, true},
                   {"-p,--param", "NAME=VALUE", "a size or an argument; A,B,C times each", false, true},
                   function_option()},
                  compiler_options(),
                  {{"--port", "KIND", "first port its loops: openmp, cuda, hip or veda"},
                   {"--emit", "FOLDER", "keep the generated code there"},
                   {"--no-run", "", "with --emit: only write the code"},
                   {"-d,--device", "HERE,OTHER,...",
                    "the device that it runs on, and others whose forecast the time anchors", false, true},
                   format_option()}}),
          run_measure,
          "Examples:\n"
          "  roofcast measure kernel.c -p n=1e6,1e7 -d here.yaml,a64fx\n"
          "  roofcast measure kernel.c -p n=4096 --port cuda --emit port -d h100-sxm,mi250x"};
}

}  // namespace roofcast::cli
