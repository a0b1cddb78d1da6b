#pragma once

#include "hardware/rates/figure_view.hpp"

namespace roofcast::detail {

/// The figures `gpu.compiled.*`, which figures/compiled_kernel.cpp describes.
struct CompiledKernelRates {
  double setup = 0;
  double block_cycles = 0;
  double warp_cycles = 0;
  double issue_cycles = 0;
  double slow_issue_cycles = 0;
  double integer_cycles = 0;
  double matrix_slowdown = 0;
  double wavefront_cycles = 0;
  double load_cycles = 0;
  double store_cycles = 0;
  double fill_cycles = 0;
  double constant_cycles = 0;
  double barrier_cycles = 0;
  double l1_room = 0;
  double block_sharing = 0;
  double l2_slowdown = 0;
  double l2_line = 0;
  double neighbour_merging = 0;
  double l2_store_sector = 0;
  double l2_crowding = 0;
  double row_drift = 0;
  double memory_slowdown = 0;
  double half_line = 0;
  double short_run = 0;
  double atomic_share = 0;
  double hit_wait = 0;
  double l2_wait = 0;
  double memory_wait = 0;
  double loads_in_batch = 0;
  double chain_slowdown = 0;
  double block_turn = 0;
  double warp_turn = 0;
  double queueing = 0;
  double waiting_spread = 0;
  double guessed_spread = 0;
};

CompiledKernelRates make_compiled_kernel_rates(const FigureView& device);

}  // namespace roofcast::detail
