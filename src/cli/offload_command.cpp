#include <fmt/format.h>

#include <cmath>

#include "base/document.hpp"
#include "cli/query_options.hpp"
#include "roofcast/link.hpp"
#include "roofcast/offload.hpp"

namespace roofcast::cli {
namespace {

/// One result: a row of values for programs, and a line for each known value for people.
class OffloadReport {
 public:
  void add(Column column, Cell cell) {
    columns_.push_back(std::move(column));
    cells_.push_back(std::move(cell));
  }

  void add_regions(const std::vector<OffloadRegion>& regions) {
    for (const auto& [name, host_s, accelerator_s, copies_s, moves] : regions)
      regions_.add_row({name, host_s, accelerator_s, copies_s, moves ? "offload" : "keep"});
  }

  [[nodiscard]] std::string render(Format format) const {
    if (format == Format::json || format == Format::csv) {
      Table row(columns_);
      row.add_row(cells_);
      if (format == Format::csv) return row.render(format);
      Node object = to_node(row).items().front();
      return to_json(regions_.rows().empty() ? object : object.set("regions", to_node(regions_)));
    }
    Table lines({{"key", Dimension::count, "offload to"}, {"value", Dimension::count, for_people(0)}});
    for (std::size_t i = 1; i < columns_.size(); ++i) {
      if (!columns_[i].detail) {
        lines.add_row({columns_[i].heading, for_people(i)});
      }
    }
    constexpr std::size_t most_regions = 12;
    Table longest(regions_.columns());
    for (std::size_t i = 0; i < std::min(regions_.rows().size(), most_regions); ++i)
      longest.add_row(regions_.rows()[i]);
    return lines.render(format) + (longest.rows().empty() ? "" : "\n" + longest.render(format));
  }

 private:
  [[nodiscard]] std::string for_people(std::size_t i) const {
    const Cell::Value& value = cells_[i].value();
    if (const auto* number = std::get_if<double>(&value)) {
      return std::isinf(*number) ? "infeasible" : format_quantity(*number, columns_[i].dimension);
    }
    if (const auto* flag = std::get_if<bool>(&value)) {
      return *flag ? "yes" : "no";
    }
    return std::holds_alternative<std::string>(value) ? std::get<std::string>(value) : "none";
  }

  std::vector<Column> columns_;
  std::vector<Cell> cells_;
  Table regions_{{{"region"},
                  {"host_s", Dimension::time},
                  {"accelerator_s", Dimension::time},
                  {"copies_s", Dimension::time, "copies if kept"},
                  {"advice"}}};
};

void add_payoff(OffloadReport& report, const OffloadPayoff& payoff) {
  const bool explained = !rankable(payoff.offloaded);
  report.add({"pays", Dimension::count, "offloading pays"}, payoff.pays);
  report.add({"reason", Dimension::count, "because", !explained},
             explained ? Cell(explain(payoff.offloaded).front()) : Cell());
  report.add({"host_time_s", Dimension::time, "on the host"}, payoff.on_host.time_s);
  report.add({"time_s", Dimension::time, "offloaded"}, payoff.offloaded.time_s);
  report.add({"transfer_s", Dimension::time, "its transfers"}, payoff.offloaded.terms[Term::transfer]);
  report.add({"speedup", Dimension::count, "speedup"}, payoff.speedup);
  report.add({"resident_speedup", Dimension::count, "speedup without transfers"}, payoff.resident_speedup);
  report.add({"break_even_iterations", Dimension::count, "iterations from which it pays"},
             payoff.break_even_iterations);
}

void add_modes(OffloadReport& report, const ExecutionModes& modes, bool asked) {
  const bool hidden = !asked && !modes.native_s;
  report.add({"host_s", Dimension::time, "program on the host", hidden}, modes.host_s);
  report.add({"offload_s", Dimension::time, "program in offload mode", hidden}, modes.offload_s);
  report.add({"native_s", Dimension::time, "program in native mode", !modes.native_s}, modes.native_s);
  report.add({"serial_limit_s", Dimension::time, "serial time above which offload mode wins", !modes.serial_limit_s},
             modes.serial_limit_s);
}

void add_port(OffloadReport& report, const OffloadPort& port) {
  if (port.regions.size() < 2) return;
  report.add({"port_speedup", Dimension::count, "speedup of the best port"}, port.speedup);
  report.add({"port_moved_s", Dimension::time, "its offloaded regions"}, port.moved_s);
  report.add({"port_staying_s", Dimension::time, "its rest on the host"}, port.staying_s);
  report.add({"port_copies_s", Dimension::time, "its copies"}, port.copies_s);
  report.add_regions(port.regions);
}

void add_sizes(OffloadReport& report, const OffloadSizes& sizes) {
  report.add({"break_even", Dimension::count, "size from which it pays"}, sizes.break_even);
  report.add({"half_speedup", Dimension::count, "size with half the best speedup"}, sizes.half_speedup);
  report.add({"pays_up_to", Dimension::count, "size up to which it pays"}, sizes.pays_up_to);
  report.add({"best_speedup", Dimension::count, "best speedup"}, sizes.best_speedup);
}

Range offload_range(const std::vector<Setting>& varying) {
  if (varying.size() > 1 || !varying.front().is_range()) {
    throw InputError(varying.back().where, "takes one value, or one range such as n=1e3..1e9");
  }
  const std::vector<double> ends = varying.front().values();
  return {varying.front().names, ends.front(), ends.back()};
}

void run_offload(const Arguments& arguments) {
  const Format format = arguments.format();
  const Options options = read_options(arguments);
  const MixArguments read = read_mix(arguments);
  const Device host = load_device(arguments.text("host"));
  Device accelerator = load_device(arguments.text("device"));
  if (arguments.has("link")) {
    accelerator = with_host_link(accelerator, load_link(arguments.text("link")));
  }
  const bool whole_program = arguments.has("calls") || arguments.has("serial");
  if (whole_program && !read.varying.empty()) {
    throw InputError("--calls and --serial need one size, not a range");
  }

  OffloadReport report;
  report.add({"device"}, accelerator.name());
  report.add({"host", Dimension::count, "from"}, host.name());
  report.add({"iterations", Dimension::count, "iterations between transfers"}, options.iterations);
  if (read.varying.empty()) {
    const OffloadProgram program{static_cast<double>(arguments.integer("calls").value_or(1)),
                                 arguments.quantity("serial", Dimension::time).value_or(0)};
    add_payoff(report, offload_payoff(read.mix, host, accelerator, options));
    add_modes(report, execution_modes(read.mix, program, host, accelerator, options), whole_program);
    if (read.mix.size() == 1) add_port(report, offload_port(read.mix[0], host, accelerator, options));
  } else {
    add_sizes(report, offload_sizes(read.mix, offload_range(read.varying), host, accelerator, options));
  }
  print(report.render(format));
}

}  // namespace

Command offload_command() {
  std::vector<Option> run = run_options();
  std::erase_if(run, [](const Option& option) { return option.names == "--data" || option.names == "--host-energy"; });
  return {"offload", "From what size, or after how many iterations, offloading pays",
          joined({workload_options(),
                  {{"-d,--device", "DEVICE", "the accelerator", true},
                   {"--host", "DEVICE", "the CPU that would otherwise run the kernel", true},
                   {"--link", "LINK", "put the accelerator behind this link, such as pcie5"},
                   {"--calls", "N", "calls of the kernel in a whole program, with serial code after each"},
                   {"--serial", "TIME", "of that code on one core of the host"}},
                  run,
                  {format_option()}}),
          run_offload,
          "Examples:\n"
          "  roofcast offload axpy -d v100-pcie --host xeon-8160 -p n=1e8\n"
          "  roofcast offload gemm -d v100-pcie --host xeon-8160 -p m=n=k=16..16384\n"
          "  roofcast offload triad -d sx-aurora-10b --host xeon-6126 -p n=1e8 --calls 100 --serial 5ms"};
}

}  // namespace roofcast::cli
