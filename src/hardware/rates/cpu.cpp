#include "hardware/rates/cpu.hpp"

#include <algorithm>

#include "hardware/rates.hpp"

namespace roofcast::detail {
namespace {

double spread_of_grade(const Figure* figure) {
  if (figure != nullptr && figure->grade == Grade::measured) {
    return 0;
  }
  return figure != nullptr && figure->grade != Grade::assumed ? 0.05 : 0.15;
}

/// One cycle of one core at the clock of scalar code, over the cores. Without a clock, the peak is taken to come from
/// two multiply-add units.
double cycle_seconds(const FigureView& device, const Rates& common, double vector_bytes) {
  const double clock = device.get("simd.scalar_clock", device.get("clock"));
  const ArithmeticRates& fp64 = common.arithmetic[static_cast<std::size_t>(Precision::fp64)];
  return clock > 0 ? common.per_core / clock : fp64.datasheet_flop_s * 4 * vector_bytes / fp64.word_bytes;
}

void set_ports(CpuRates& rates, const FigureView& device, const CacheRates& first, double cycle_s) {
  const FigureView issue = device.under("issue");
  const double loads = issue.or_typical("loads");
  const double stores = issue.or_typical("stores");
  const double addresses = issue.get("addresses", loads + stores);
  rates.load = {cycle_s / loads, first.read_byte_s};
  rates.store = {cycle_s / stores, device.has("cache.l1.write") ? first.write_byte_s : 2 * first.read_byte_s};
  rates.address = {cycle_s / addresses, first.read_byte_s * loads / addresses};
}

MachineLoopRates machine_loop_rates(const FigureView& device, double core_cycle_s) {
  const FigureView figures = device.under("cpu.compiled");
  return {.slowdown = figures.or_typical("slowdown"),
          .contention = figures.or_typical("contention"),
          .outer_contention = figures.or_typical("outer_contention"),
          .split_load = figures.or_typical("split_load"),
          .split_store = figures.or_typical("split_store"),
          .l1_exposed = figures.or_typical("l1_exposed"),
          .l2_slowdown = figures.or_typical("l2_slowdown"),
          .depth = figures.or_typical("depth"),
          .l3_slowdown = figures.or_typical("l3_slowdown"),
          .l2_write_back = figures.or_typical("l2_write_back"),
          .interleaved_stores = figures.or_typical("interleaved_stores"),
          .column_l2 = figures.or_typical("column_l2"),
          .column_l3 = figures.or_typical("column_l3"),
          .column_memory = figures.or_typical("column_memory"),
          .first_pages = figures.or_typical("first_pages"),
          .second_pages = figures.or_typical("second_pages"),
          .page_cycles = figures.or_typical("page_cycles"),
          .walk_cycles = figures.or_typical("walk_cycles"),
          .latency_s = {0, device.get("cache.l2.latency", core_cycle_s * figures.or_typical("l2_latency")),
                        device.get("cache.l3.latency", core_cycle_s * figures.or_typical("l3_latency")),
                        device.get("memory.latency", figures.or_typical("memory_latency"))},
          .fault_s = figures.or_typical("fault"),
          .release_s = figures.or_typical("release"),
          .data_branches = figures.or_typical("data_branches"),
          .data_spread = figures.or_typical("data_spread"),
          .team_spread = figures.or_typical("team_spread")};
}

}  // namespace

CpuRates make_cpu_rates(const FigureView& device, const Rates& common) {
  CpuRates rates;
  // Without a width, the device is taken to be as wide as a compiler makes use of.
  const double compiled_bytes = device.or_typical("simd.compiled_width") / 8;
  rates.vector_bytes = device.get("simd.width", 8 * compiled_bytes) / 8;
  rates.per_vector_byte = 1 / rates.vector_bytes;
  rates.per_compiled_byte = 1 / std::min(rates.vector_bytes, compiled_bytes);

  const double cycle_s = cycle_seconds(device, common, rates.vector_bytes);
  rates.cycle_s = cycle_s;
  if (device.has("simd.clock") && cycle_s > 0) {
    rates.wide_slowdown = std::max(1.0, common.per_core / (cycle_s * device.get("simd.clock")));
  }
  // Where scalar code falls as far short of two multiply-adds a cycle as vectors do of theirs, threads share cores.
  if (device.has("compute.fp64.scalar") && cycle_s > 0) {
    rates.sharing = std::clamp(4 / (cycle_s * device.get("compute.fp64.scalar")), 1.0, rates.wide_slowdown);
    rates.wide_slowdown /= rates.sharing;
  }
  rates.boost = device.or_typical("core.boost");
  const double domains = device.get("memory.domains", device.get("sockets", 1));
  rates.domains = std::max(1.0, domains / common.path.domain_slowdown);
  rates.compiled = machine_loop_rates(device, cycle_s * common.cores);
  rates.instruction_s = cycle_s / device.or_typical("issue.instructions");
  set_ports(rates, device, common.memory.caches[0], cycle_s);

  const FigureView core = device.under("core");
  rates.atomic_s = cycle_s * core.or_typical("atomic_cycles");
  rates.line_transfer_s = common.cores > 1 ? core.or_typical("line_transfer") : 0;
  constexpr double typical_divide_cycles = 6;  // As measured on a Xeon.
  rates.integer_divide_s = device.has("compute.int32.divide") ? cost_of(device.get("compute.int32.divide"))
                                                              : cycle_s * typical_divide_cycles;
  rates.mispredict_s = cycle_s * core.or_typical("mispredict_cycles");
  rates.pack_byte_s = cycle_s * core.or_typical("pack_cycles") / 8;
  rates.window = core.or_typical("window");
  rates.add_latency_share = core.or_typical("add_latency");
  rates.contention = core.or_typical("contention");
  rates.knee = device.or_typical("memory.knee");
  rates.arithmetic_spread = spread_of_grade(device.find("compute.fp64.sustained"));
  rates.memory_spread = spread_of_grade(device.find("memory.sustained"));
  return rates;
}

}  // namespace roofcast::detail
