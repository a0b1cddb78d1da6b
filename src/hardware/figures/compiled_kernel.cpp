#include "hardware/device_schema.hpp"

namespace roofcast {
namespace {

/// The typical values are fitted to H100 and H200 timings of public programs; docs/accuracy.md says to which.
/// They are cycles and ratios, so other GPUs take them with their own rates and latencies.
FigureRow fitted_row(std::string_view pattern, Dimension dimension, std::string_view meaning, double typical) {
  return {.pattern = pattern, .dimension = dimension, .meaning = meaning, .typical = {.gpu = typical}};
}

}  // namespace

FigureRows compiled_kernel_figures() {
  using enum Dimension;
  return {
      fitted_row("gpu.compiled.setup", cycles, "Starting a compiled kernel, beyond the launch of an empty one", 33.1),
      fitted_row("gpu.compiled.block_cycles", cycles, "That a block stays on its core beside its critical path", 38.2),
      fitted_row("gpu.compiled.warp_cycles", cycles, "The same for each of its warps, which start one after another",
                 9.89),
      fitted_row("gpu.compiled.issue_cycles", cycles,
                 "That an instruction takes of its scheduler, with conflicts over registers and pipes", 1.18),
      fitted_row("gpu.compiled.slow_issue_cycles", cycles,
                 "That an FP64, special or converting instruction takes beyond those", 1),
      fitted_row("gpu.compiled.integer_cycles", cycles,
                 "That a logic, shift or compare instruction takes of its scheduler", 1.54),
      fitted_row("gpu.compiled.matrix_slowdown", count,
                 "The matrix unit's peak over what a warp's own matrix instructions reach", 1.6),
      fitted_row("gpu.compiled.wavefront_cycles", cycles, "First level: one pass through the banks", 1.01),
      fitted_row("gpu.compiled.load_cycles", cycles, "First level: what a warp's global load costs beside its passes",
                 0.128),
      fitted_row("gpu.compiled.store_cycles", cycles, "First level: each line that a warp's store touches", 0.846),
      fitted_row("gpu.compiled.fill_cycles", cycles, "First level: taking in 128 B from the second", 0.435),
      fitted_row("gpu.compiled.constant_cycles", cycles, "Each further address in a warp's load from constant memory",
                 5.55),
      fitted_row("gpu.compiled.barrier_cycles", cycles, "That a warp's barrier takes of the first level's path", 0.466),
      fitted_row("gpu.compiled.l1_room", count,
                 "Lines that the first level keeps over those that its free capacity holds in order of use", 1.24),
      fitted_row("gpu.compiled.block_sharing", count,
                 "Share of the blocks on a core that are close enough in step to reuse what one of them fetched",
                 0.459),
      fitted_row("gpu.compiled.l2_slowdown", count, "The second level's measured bandwidth over what a kernel reaches",
                 1.73),
      fitted_row("gpu.compiled.l2_line", count,
                 "What a line with one wanted sector costs the second level, in random loads", 1.35),
      fitted_row(
          "gpu.compiled.neighbour_merging", count,
          "Requests for a sector that a neighbouring block reads too, beside the one that the second level serves",
          2.56),
      fitted_row("gpu.compiled.l2_store_sector", count,
                 "What a stored sector costs the second level, over its cost in a stream of stores", 0.276),
      fitted_row("gpu.compiled.l2_crowding", count,
                 "Second-level space that a kernel needs over that of a tuned stream", 1),
      fitted_row("gpu.compiled.row_drift", count, "Rows of blocks that run together but each fetch what they share",
                 2.58),
      fitted_row("gpu.compiled.memory_slowdown", count, "Main memory's measured bandwidth over what a kernel reaches",
                 0.972),
      fitted_row("gpu.compiled.half_line", count,
                 "What 64 B cost main memory more if the other half of their line is not wanted", 0.386),
      fitted_row("gpu.compiled.short_run", count, "What main memory loses if each block takes only part of each line",
                 0.336),
      fitted_row("gpu.compiled.atomic_share", count,
                 "An atomic update of a sector that a warp fills, in atomic updates at random", 0.3),
      fitted_row("gpu.compiled.hit_wait", count, "A warp's wait for first-level hits, in latencies of one", 0.621),
      fitted_row("gpu.compiled.l2_wait", count, "The same for the second level", 1.12),
      fitted_row("gpu.compiled.memory_wait", count, "The same for main memory", 1.07),
      fitted_row("gpu.compiled.loads_in_batch", count,
                 "Independent loads that are waited for together, of which the slowest decides", 1.63),
      fitted_row("gpu.compiled.chain_slowdown", count, "The critical path as scheduled over the shortest", 1.07),
      fitted_row("gpu.compiled.block_turn", count,
                 "Share of a block's own turn at its core's units that lengthens its path, if it has barriers", 0.401),
      fitted_row("gpu.compiled.warp_turn", count, "The same for a warp's turn, if it has none", 4.69),
      fitted_row("gpu.compiled.queueing", count, "Share of the memory system's busy time that lengthens the waits",
                 0.686),
      fitted_row("gpu.compiled.waiting_spread", count, "What the interval gains where the critical path decides", 0.08),
      fitted_row("gpu.compiled.guessed_spread", count, "What it gains where made-up data decides everything", 2.5),
  };
}

}  // namespace roofcast
