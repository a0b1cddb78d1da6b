#pragma once

#include <string_view>

namespace roofcast::detail {

/// A GPU kernel as its compiler made it: the section `kernel` of a leaf. Counts are totals over one launch.
/// Instructions and requests are those of warps of 32 lanes, lines have 128 B and sectors 32 B.
struct CompiledKernel {
  static constexpr std::string_view section = "kernel";

  /// Bytes that are fetched again unless a cache holds the working set.
  struct Step {
    double bytes = 0;
    double working_set_bytes = 0;
  };

  double blocks = 0;
  double block_size = 0;
  double registers = 0;      ///< Of one thread.
  double shared_bytes = 0;   ///< Of one block, static and dynamic.
  double longest_block = 0;  ///< Its instructions over the mean.

  double instructions = 0;
  double wide_instructions = 0;  ///< The same code in warps of 64 lanes.
  double fp32 = 0;               ///< This and the next five are the instructions that need that pipe.
  double fp64 = 0;
  double fp16 = 0;
  double integer = 0;
  double special = 0;
  double conversions = 0;
  double matrix_fp64_flops = 0;
  double matrix_tf32_flops = 0;
  double matrix_fp16_flops = 0;  ///< Also BF16.
  double matrix_int8_flops = 0;  ///< Also FP8.
  double barriers = 0;

  double global_loads = 0;
  double global_wavefronts = 0;  ///< Passes through the first level's banks, for global and local memory.
  double shared_wavefronts = 0;  ///< The same for shared memory and shuffles.
  double constant_replays = 0;   ///< Further addresses in a warp's loads from constant memory.
  double store_lines = 0;
  double store_sectors = 0;
  double atomics = 0;            ///< Updates of a sector.
  double contended_atomics = 0;  ///< As many updates of one address would take as long. Stores queue too.

  double block_read_bytes = 0;  ///< Of the sectors that each block reads, once for each block.
  double block_read_lines = 0;  ///< That those lie in.
  double overlap_bytes = 0;     ///< The part of those that some other block, chosen at random, reads too.
  double neighbour_bytes = 0;   ///< The part that the next block reads too, at about the same time.
  Step common;                  ///< The part that all blocks draw from one set.
  Step in_iteration;            ///< Read again by the same block: within an iteration of its innermost loop,
  Step in_loop;                 ///< in a later iteration,
  Step in_block;                ///< or later still.
  Step local;                   ///< Spills and arrays of single threads; the working set is a block's.

  double memory_read_bytes = 0;  ///< In pieces of 64 B, each once.
  double memory_written_bytes = 0;
  double sparse_bytes = 0;  ///< The part of both whose neighbour in the line is not wanted.
  double row_blocks = 0;    ///< The grid's extent in x.
  Step next_row;            ///< Read again by the next row of blocks,
  Step later;               ///< or by blocks that start later still.

  double chain_cycles = 0;  ///< On each block's critical path, summed over the blocks, without waits for global loads.
  double hit_waits = 0;     ///< Loads on that path that hit in the first level.
  double miss_waits = 0;    ///< Those that do not.

  double guessed_share = 0;  ///< Of the instructions or loads, that depend on made-up data.
  double doubt = 0;          ///< The relative error of counts that are interpolated between sizes.

  /// Calls `visit(key, number)` for each number. A key such as "a.b" is nested in the file.
  template <class Self, class Visit>
  static constexpr void for_each_field(Self& self, Visit visit) {
    visit("blocks", self.blocks);
    visit("block_size", self.block_size);
    visit("registers", self.registers);
    visit("shared_bytes", self.shared_bytes);
    visit("longest_block", self.longest_block);
    visit("instructions", self.instructions);
    visit("wide_instructions", self.wide_instructions);
    visit("fp32", self.fp32);
    visit("fp64", self.fp64);
    visit("fp16", self.fp16);
    visit("integer", self.integer);
    visit("special", self.special);
    visit("conversions", self.conversions);
    visit("matrix_fp64_flops", self.matrix_fp64_flops);
    visit("matrix_tf32_flops", self.matrix_tf32_flops);
    visit("matrix_fp16_flops", self.matrix_fp16_flops);
    visit("matrix_int8_flops", self.matrix_int8_flops);
    visit("barriers", self.barriers);
    visit("global_loads", self.global_loads);
    visit("global_wavefronts", self.global_wavefronts);
    visit("shared_wavefronts", self.shared_wavefronts);
    visit("constant_replays", self.constant_replays);
    visit("store_lines", self.store_lines);
    visit("store_sectors", self.store_sectors);
    visit("atomics", self.atomics);
    visit("contended_atomics", self.contended_atomics);
    visit("block_read_bytes", self.block_read_bytes);
    visit("block_read_lines", self.block_read_lines);
    visit("overlap_bytes", self.overlap_bytes);
    visit("neighbour_bytes", self.neighbour_bytes);
    visit("common.bytes", self.common.bytes);
    visit("common.working_set_bytes", self.common.working_set_bytes);
    visit("in_iteration.bytes", self.in_iteration.bytes);
    visit("in_iteration.working_set_bytes", self.in_iteration.working_set_bytes);
    visit("in_loop.bytes", self.in_loop.bytes);
    visit("in_loop.working_set_bytes", self.in_loop.working_set_bytes);
    visit("in_block.bytes", self.in_block.bytes);
    visit("in_block.working_set_bytes", self.in_block.working_set_bytes);
    visit("local.bytes", self.local.bytes);
    visit("local.working_set_bytes", self.local.working_set_bytes);
    visit("memory_read_bytes", self.memory_read_bytes);
    visit("memory_written_bytes", self.memory_written_bytes);
    visit("sparse_bytes", self.sparse_bytes);
    visit("row_blocks", self.row_blocks);
    visit("next_row.bytes", self.next_row.bytes);
    visit("next_row.working_set_bytes", self.next_row.working_set_bytes);
    visit("later.bytes", self.later.bytes);
    visit("later.working_set_bytes", self.later.working_set_bytes);
    visit("chain_cycles", self.chain_cycles);
    visit("hit_waits", self.hit_waits);
    visit("miss_waits", self.miss_waits);
    visit("guessed_share", self.guessed_share);
    visit("doubt", self.doubt);
  }
};

}  // namespace roofcast::detail
