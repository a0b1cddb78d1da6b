#pragma once

#include <array>

#include "hardware/rates/figure_view.hpp"
#include "hardware/rates/memory.hpp"

namespace roofcast::detail {

struct Rates;

/// Ports of the first cache level.
struct PortRates {
  double instruction_s = 0;
  double byte_s = 0;
};

/// The figures `cpu.compiled.*`, which figures/machine_loops.cpp describes.
struct MachineLoopRates {
  double slowdown = 0;
  double contention = 0;
  double outer_contention = 0;
  double split_load = 0;
  double split_store = 0;
  double l1_exposed = 0;
  double l2_slowdown = 0;
  double depth = 0;
  double l3_slowdown = 0;
  double l2_write_back = 0;
  double interleaved_stores = 0;
  double column_l2 = 0;
  double column_l3 = 0;
  double column_memory = 0;
  double first_pages = 0;
  double second_pages = 0;
  double page_cycles = 0;
  double walk_cycles = 0;
  std::array<double, cache_levels + 1> latency_s{};  ///< Beyond a hit in the first level. Main memory comes last.
  double fault_s = 0;
  double release_s = 0;
  double data_branches = 0;
  double data_spread = 0;
  double team_spread = 0;
};

/// Costs are in seconds for each instruction or event, with all cores at work.
struct CpuRates {
  double vector_bytes = 0;
  double per_vector_byte = 0;
  double per_compiled_byte = 0;  ///< Of the vectors that a compiler chooses.
  double cycle_s = 0;            ///< Of one core, over the cores.
  double wide_slowdown = 1;      ///< Of the clock under 512-bit code.
  double sharing = 1;            ///< Of its units, where threads share a core.
  double boost = 1;              ///< Of the clock while one core is busy.
  double domains = 1;            ///< Of memory, that the cores in use have.
  MachineLoopRates compiled;
  double instruction_s = 0;
  PortRates load;
  PortRates store;
  PortRates address;  ///< Loads and stores together.
  double atomic_s = 0;
  double line_transfer_s = 0;  ///< For one line, however many cores there are.
  double integer_divide_s = 0;
  double mispredict_s = 0;
  double pack_byte_s = 0;
  double window = 0;
  double add_latency_share = 1;
  double contention = 0;
  double knee = 0;
  /// Added to the spread for figures that were not measured on this device.
  double arithmetic_spread = 0;
  double memory_spread = 0;
};

/// `common` holds the arithmetic and memory rates.
CpuRates make_cpu_rates(const FigureView& device, const Rates& common);

}  // namespace roofcast::detail
