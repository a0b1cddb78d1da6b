#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "base/document.hpp"
#include "cli/query_options.hpp"
#include "hardware/device_schema.hpp"
#include "price/compose.hpp"
#include "program/program.hpp"
#include "query/hot_spots.hpp"
#include "query/prediction_rows.hpp"
#include "roofcast/usage.hpp"
#include "roofcast/what_if.hpp"

namespace roofcast::cli {
namespace {

/// A table that follows the prediction: under its key in JSON.
struct PredictSection {
  std::string key;
  Table table;
};

class PredictReport {
 public:
  PredictReport(Problem problem, Device device, const Options& options)
      : problem_(std::move(problem)),
        device_(std::move(device)),
        options_(options),
        work_(problem_.workload.at(problem_.arguments(), problem_.precision)),
        phases_(detail::lower(work_, device_, options_)),
        prediction_(predict(work_, device_, options_)) {}

  [[nodiscard]] std::vector<PredictSection> standard_sections(Format format) const {
    constexpr std::size_t most_phases = 30;
    constexpr std::size_t most_rows = 12;
    const bool for_program = format == Format::json;
    std::vector<PredictSection> sections;
    if (phases_.size() > 1 && (for_program || phases_.size() <= most_phases))
      sections.push_back({"phases", phase_table()});
    if (phases_.size() > (for_program ? 1 : most_phases) && prediction_.feasible)
      sections.push_back({"hot_spots", hot_spot_table(for_program ? phases_.size() : most_rows)});
    sections.push_back({"advice", advice_table()});
    return sections;
  }

  [[nodiscard]] std::vector<PredictSection> requested_sections(const Arguments& arguments) const {
    if (arguments.has("reach") != arguments.has("vary")) throw InputError("--reach and --vary go together");
    std::vector<PredictSection> sections;
    if (const std::optional<double> target = arguments.quantity("reach", Dimension::time)) {
      sections.push_back({"required", required_table(arguments.text("vary"), *target)});
    }
    if (arguments.has("sensitivity")) sections.push_back({"sensitivity", sensitivity_table()});
    if (arguments.has("best-clock")) sections.push_back({"best_clocks", clock_table()});
    return sections;
  }

  [[nodiscard]] PredictionRows row() const {
    PredictionRows rows({{"workload"}, {"device"}, {"precision"}, {"model"}}, {{"vector_length"}});
    rows.add(prediction_,
             {problem_.workload.name(), device_.name(), precision(), name(options_.model), vector_length()});
    return rows;
  }

  [[nodiscard]] Node object() const {
    Node params = Node::map();
    for (const auto& [key, value] : parameters()) params.append(key, value);
    Node sentences = Node::list();
    for (const std::string& note : notes()) sentences.push(note);
    return row().object(0).set("notes", sentences).set("params", params);
  }

  [[nodiscard]] Table summary_table() const {
    std::string title = problem_.workload.name();
    for (const auto& [key, value] : parameters()) title += fmt::format(" {}={}", key, value);
    Table table({{"workload"}, {"value", Dimension::count, title}});
    table.add_row({"device", fmt::format("{} ({}, {})", device_.name(), precision(), name(options_.model))});
    const auto seconds = [](double value) { return format_quantity(value, Dimension::time); };
    if (!rankable(prediction_)) {
      table.add_row({"time", prediction_.feasible ? "at least " + seconds(prediction_.time_s) : "infeasible"});
      return table;
    }
    table.add_row({"time", seconds(prediction_.time_s)});
    if (prediction_.time_low_s < prediction_.time_high_s) {
      table.add_row({interval_heading(options_.confidence),
                     seconds(prediction_.time_low_s) + " to " + seconds(prediction_.time_high_s)});
    }
    if (prediction_.flops > 0) table.add_row({"rate", format_quantity(prediction_.flops_per_s, Dimension::flop_rate)});
    if (std::isfinite(prediction_.energy_j)) {
      table.add_row({"energy", format_quantity(prediction_.energy_j, Dimension::energy)});
      table.add_row({"energy x time", format_quantity(prediction_.edp_js, Dimension::energy_delay)});
    }
    table.add_row({"limit", name(prediction_.limit)});
    if (const auto length = vector_length()) table.add_row({"vector length", fmt::format("{:.4g}", *length)});
    return table;
  }

  [[nodiscard]] Table term_table() const {
    Table table({{"term"}, {"time_s", Dimension::time, "alone"}, {"share", Dimension::ratio, "of the time"}});
    for (std::size_t term = 0; prediction_.feasible && term < term_names.size(); ++term) {
      const double seconds = prediction_.terms.seconds[term];
      if (seconds > 0) table.add_row({term_names[term], seconds, seconds / prediction_.time_s});
    }
    return table;
  }

  [[nodiscard]] std::vector<std::string> notes() const {
    std::vector<std::string> all = explain(prediction_);
    if (const std::vector<std::string>& missing = problem_.workload.missing(); !missing.empty()) {
      all.insert(all.begin(), fmt::format("The work of {} is not known.", fmt::join(missing, ", ")));
    }
    all.insert(all.end(), problem_.workload.notes().begin(), problem_.workload.notes().end());
    if (!problem_.workload.communications_at(problem_.arguments(), problem_.precision).empty()) {
      all.emplace_back("This is one rank without its communication, which `roofcast scale` adds.");
    }
    return all;
  }

 private:
  [[nodiscard]] Mix mix() const { return {&problem_, 1}; }
  [[nodiscard]] std::string_view precision() const {
    return name(problem_.precision.value_or(problem_.workload.precision()));
  }

  [[nodiscard]] std::vector<std::pair<std::string, double>> parameters() const {
    std::vector<std::pair<std::string, double>> values;
    for (const Parameter& parameter : problem_.workload.parameters()) {
      const auto given = problem_.params.find(parameter.name);
      if (given == problem_.params.end() && !parameter.default_value) continue;
      values.emplace_back(parameter.name,
                          given != problem_.params.end() ? given->second : parameter.default_value.value_or(0));
    }
    return values;
  }

  /// That of the phase that takes longest.
  [[nodiscard]] std::optional<double> vector_length() const {
    const auto longest = std::ranges::max_element(
        phases_, {}, [&](const detail::Step& step) { return price(step, device_, {}).time_s; });
    return longest != phases_.end() ? vector_length_reached(longest->counts, device_) : std::nullopt;
  }

  [[nodiscard]] Table phase_table() const {
    Options resident = options_;
    resident.data = Residency::device;
    Table table({{"phase"},
                 {"time_s", Dimension::time},
                 {"share", Dimension::ratio},
                 {"flops_per_s", Dimension::flop_rate},
                 {"limit"},
                 {"vector_length"}});
    for (const detail::Step& step : phases_) {
      if (!prediction_.feasible) break;
      const Prediction own = price(step, device_, resident);
      table.add_row({step.leaf->name, own.time_s, own.time_s / prediction_.time_s, own.flops_per_s, name(own.limit),
                     vector_length_reached(step.counts, device_)});
    }
    return table;
  }

  [[nodiscard]] Table hot_spot_table(std::size_t most_rows) const {
    const std::vector<detail::HotSpot> spots = detail::hot_spots(problem_, device_, options_);
    Table table({{"hot_spot", Dimension::count, "hot spot"},
                 {"time_s", Dimension::time},
                 {"share", Dimension::ratio},
                 {"limit"}});
    detail::HotSpot rest;
    for (const detail::HotSpot& spot : spots) {
      if (table.rows().size() < most_rows) {
        table.add_row({spot.name, spot.time_s, spot.share, name(spot.limit)});
      } else {
        rest.time_s += spot.time_s;
        rest.share += spot.share;
      }
    }
    if (spots.size() > most_rows)
      table.add_row({fmt::format("{} others", spots.size() - most_rows), rest.time_s, rest.share, {}});
    return table;
  }

  [[nodiscard]] Table advice_table() const {
    Table table({{"change", Dimension::count, "", true},
                 {"text", Dimension::count, "what would help most"},
                 {"time_s", Dimension::time},
                 {"speedup", Dimension::count, "x faster"}});
    for (const Advice& advice : advise(mix(), device_, options_)) {
      table.add_row({advice.change, advice.text, advice.time_s, advice.speedup});
    }
    return table;
  }

  [[nodiscard]] Table required_table(const std::string& path, double time_s) const {
    const Schema::Slot& slot = device_schema().at(path, {.key = "--vary"});
    const std::optional<double> needed = required_figure(mix(), device_, slot.path, time_s, options_);
    Table table({{"figure"},
                 {"time_s", Dimension::time, "to reach"},
                 {"reachable"},
                 {"present", slot.row->dimension},
                 {"needed", slot.row->dimension}});
    table.add_row({slot.path, time_s, needed.has_value(), device_.figure(slot.path), needed});
    return table;
  }

  [[nodiscard]] Table sensitivity_table() const {
    Table table(
        {{"figure"}, {"time", Dimension::count, "time, % per %"}, {"energy", Dimension::count, "energy, % per %"}});
    for (const auto& [figure, time, energy] : sensitivities(mix(), device_, options_))
      table.add_row({figure, time, energy});
    return table;
  }

  [[nodiscard]] Table clock_table() const {
    Table table({{"objective"},
                 {"clock_hz", Dimension::frequency, "best clock"},
                 {"time_s", Dimension::time},
                 {"energy_j", Dimension::energy}});
    for (std::size_t objective = 0; objective < objective_names.size(); ++objective) {
      const Candidate best = best_clock(mix(), device_, {static_cast<Objective>(objective), options_});
      if (best.rank == 0) continue;
      table.add_row(
          {objective_names[objective], best.device.figure("clock"), best.prediction.time_s, best.prediction.energy_j});
    }
    return table;
  }

  Problem problem_;
  Device device_;
  Options options_;
  Work work_;
  std::vector<detail::Step> phases_;
  Prediction prediction_;
};

void print_for_people(const PredictReport& report, std::vector<PredictSection> sections, Format format) {
  Table notes({{"note"}});
  for (const std::string& note : report.notes()) notes.add_row({note});
  sections.insert(sections.begin(), {"terms", report.term_table()});
  sections.push_back({"notes", notes});
  print(report.summary_table().render(format));
  for (const PredictSection& section : sections) {
    if (!section.table.rows().empty()) print("\n" + section.table.render(format));
  }
}

void run_predict(const Arguments& arguments) {
  const Format format = arguments.format();
  Options options = read_options(arguments);
  const std::vector<Device> devices = read_devices(arguments, read_figure_settings(arguments));
  if (devices.size() != 1)
    throw InputError({.key = "--device"}, "takes one device; `roofcast select` compares several");
  const Problem problem = read_problem(arguments);
  if (const auto others = arguments.integer("beside")) {
    options.others = static_cast<double>(*others) * usage(problem.phases(), devices[0], options);
  }
  const PredictReport report(problem, devices[0], options);
  const std::vector<PredictSection> requested = report.requested_sections(arguments);
  if (format == Format::csv) {
    if (requested.size() > 1)
      throw InputError("CSV holds one table: ask for one of --reach, --sensitivity and --best-clock");
    requested.empty() ? report.row().write(format, print) : print(requested[0].table.render(format));
    return;
  }
  std::vector<PredictSection> sections = report.standard_sections(format);
  sections.insert(sections.end(), requested.begin(), requested.end());
  if (format != Format::json) {
    print_for_people(report, std::move(sections), format);
    return;
  }
  Node object = report.object();
  for (const PredictSection& section : sections) object.set(section.key, to_node(section.table));
  print(to_json(object));
}

}  // namespace

Command predict_command() {
  return {"predict", "Time and energy of a workload on one device, and what limits it",
          joined({workload_options(),
                  {{"-d,--device", "DEVICE", "a name from `roofcast devices`, or a device file", true}},
                  run_options(),
                  what_if_options(),
                  {{"--beside", "N", "so many more such tasks run on the device meanwhile, each on its own --cores"},
                   {"--reach", "TIME", "with --vary: find the value of a figure that reaches this time"},
                   {"--vary", "PATH", "that figure, such as memory.bandwidth"},
                   {"--sensitivity", "", "show how time and energy respond to each figure"},
                   {"--best-clock", "", "show the best clock for each objective"},
                   format_option()}}),
          run_predict,
          "Examples:\n"
          "  roofcast predict gemm -d v100-pcie -p m=4096 -p n=4096 -p k=512\n"
          "  roofcast predict --flops 2e9 --bytes 24GB -d sx-aurora-10b --vector-length 32\n"
          "  roofcast predict kernel.c -d h200 -p n=1e8 --data host"};
}

}  // namespace roofcast::cli
