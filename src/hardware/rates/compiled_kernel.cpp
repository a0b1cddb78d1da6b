#include "hardware/rates/compiled_kernel.hpp"

namespace roofcast::detail {

CompiledKernelRates make_compiled_kernel_rates(const FigureView& device) {
  const FigureView figures = device.under("gpu.compiled");
  return {
      .setup = figures.or_typical("setup"),
      .block_cycles = figures.or_typical("block_cycles"),
      .warp_cycles = figures.or_typical("warp_cycles"),
      .issue_cycles = figures.or_typical("issue_cycles"),
      .slow_issue_cycles = figures.or_typical("slow_issue_cycles"),
      .integer_cycles = figures.or_typical("integer_cycles"),
      .matrix_slowdown = figures.or_typical("matrix_slowdown"),
      .wavefront_cycles = figures.or_typical("wavefront_cycles"),
      .load_cycles = figures.or_typical("load_cycles"),
      .store_cycles = figures.or_typical("store_cycles"),
      .fill_cycles = figures.or_typical("fill_cycles"),
      .constant_cycles = figures.or_typical("constant_cycles"),
      .barrier_cycles = figures.or_typical("barrier_cycles"),
      .l1_room = figures.or_typical("l1_room"),
      .block_sharing = figures.or_typical("block_sharing"),
      .l2_slowdown = figures.or_typical("l2_slowdown"),
      .l2_line = figures.or_typical("l2_line"),
      .neighbour_merging = figures.or_typical("neighbour_merging"),
      .l2_store_sector = figures.or_typical("l2_store_sector"),
      .l2_crowding = figures.or_typical("l2_crowding"),
      .row_drift = figures.or_typical("row_drift"),
      .memory_slowdown = figures.or_typical("memory_slowdown"),
      .half_line = figures.or_typical("half_line"),
      .short_run = figures.or_typical("short_run"),
      .atomic_share = figures.or_typical("atomic_share"),
      .hit_wait = figures.or_typical("hit_wait"),
      .l2_wait = figures.or_typical("l2_wait"),
      .memory_wait = figures.or_typical("memory_wait"),
      .loads_in_batch = figures.or_typical("loads_in_batch"),
      .chain_slowdown = figures.or_typical("chain_slowdown"),
      .block_turn = figures.or_typical("block_turn"),
      .warp_turn = figures.or_typical("warp_turn"),
      .queueing = figures.or_typical("queueing"),
      .waiting_spread = figures.or_typical("waiting_spread"),
      .guessed_spread = figures.or_typical("guessed_spread"),
  };
}

}  // namespace roofcast::detail
