#pragma once

#include "price/compiled_kernel_traffic.hpp"
#include "price/forecast/gpu/memory_cache.hpp"
#include "price/forecast/gpu/occupancy.hpp"

// A GPU kernel from the counts of its compiled code. It takes as long as its busiest unit, or as its waves of blocks
// need to pass their critical paths, whichever is longer. docs/gpu-kernels.md explains the terms.

namespace roofcast::detail::ROOFCAST_ISA {

/// For units that hardly delay one another: the eighth root of the sum of their eighth powers.
template <class... Seconds>
double side_by_side(Seconds... seconds) {
  return std::sqrt(jostle((seconds * seconds)...));
}

inline Residence residence_of(const Query<double>& query, const CompiledKernel& kernel, Estimate<double>& estimate) {
  const double blocks = std::max(kernel.blocks, 1.0);
  const double most =
      resident_blocks(query.device.gpu, std::max(kernel.block_size, 1.0), kernel.registers, kernel.shared_bytes);
  estimate.note_where(most < 1, Note::block_does_not_fit);
  const double busiest = std::ceil(blocks / query.device.cores);
  const double resident = std::clamp(most, 1.0, busiest);
  const double waves = busiest / resident;
  return {.blocks = resident,
          .busy_cores = std::min(blocks, query.device.cores),
          // A last wave that is not full overlaps the one before in part, and the longest block ends after the others.
          .waves = (waves + std::ceil(waves)) / 2 + std::max(kernel.longest_block - 1, 0.0),
          .imbalance = std::max(busiest, kernel.longest_block) * query.device.cores / blocks};
}

/// Sets the terms of the schedulers and the pipes behind them.
inline void price_pipes(const Query<double>& query, const CompiledKernel& kernel, double imbalance,
                        Estimate<double>& estimate) {
  const GpuRates& gpu = query.device.gpu;
  const CompiledKernelRates& fitted = *query.device.compiled_kernel;
  const auto unit = [&](Precision precision) -> const ArithmeticRates& {
    return query.device.arithmetic[static_cast<std::size_t>(precision)];
  };
  // Lanes that are issued for each of the counted instructions, idle ones too.
  const double lanes =
      gpu.warp > 32 && kernel.instructions > 0 ? 64 * kernel.wide_instructions / kernel.instructions : 32;
  const double half_s =
      unit(Precision::fp16).flop_s > 0 ? 2 * unit(Precision::fp16).flop_s : unit(Precision::fp32).flop_s;
  const double arithmetic_s = 2 * lanes *
                              std::max(kernel.fp32 * unit(Precision::fp32).flop_s + kernel.fp16 * half_s,
                                       kernel.fp64 * unit(Precision::fp64).flop_s);
  const auto matrix = [&](double flops, Precision precision, Precision otherwise) {
    return flops * stated_or(unit(precision).datasheet_product_flop_s, unit(otherwise).datasheet_product_flop_s);
  };
  const double matrix_s = matrix(kernel.matrix_fp64_flops, Precision::fp64, Precision::fp64) +
                          fitted.matrix_slowdown * (matrix(kernel.matrix_tf32_flops, Precision::tf32, Precision::fp32) +
                                                    matrix(kernel.matrix_fp16_flops, Precision::fp16, Precision::fp32) +
                                                    matrix(kernel.matrix_int8_flops, Precision::int8, Precision::fp32));
  const double special_s = lanes * (kernel.special + kernel.conversions) * gpu.conversion_s;
  const double slot_s = lanes * gpu.instruction_s;

  const double slow = kernel.fp64 + kernel.special + kernel.conversions;
  estimate.terms[Term::issue] =
      imbalance * (kernel.instructions * fitted.issue_cycles + slow * fitted.slow_issue_cycles) * slot_s;
  estimate.terms[Term::compute] =
      imbalance * std::max({arithmetic_s, matrix_s, kernel.integer * fitted.integer_cycles * slot_s});
  estimate.terms[Term::special] = imbalance * special_s;
  estimate.activity.issue_s = kernel.instructions * slot_s;
  estimate.activity.arithmetic_s = arithmetic_s;
  estimate.activity.product_s = matrix_s / fitted.matrix_slowdown;
}

inline void price_levels(const Query<double>& query, const CompiledKernel& kernel, double imbalance,
                         const KernelTraffic& traffic, Estimate<double>& estimate) {
  const GpuRates& gpu = query.device.gpu;
  const CompiledKernelRates& fitted = *query.device.compiled_kernel;
  const MemoryRates& memory = query.device.memory;
  const CacheRates& l2 = memory.caches[1];

  // Shared memory passes 128 B a cycle, also where the first-level cache is a slower unit of its own.
  const double cycle_s = query.device.cycle_s * query.device.per_core;
  const double global_cycles = fitted.wavefront_cycles * kernel.global_wavefronts +
                               fitted.load_cycles * kernel.global_loads + fitted.store_cycles * kernel.store_lines +
                               fitted.fill_cycles * traffic.l2_read_bytes / 128;
  const double shared_cycles = fitted.wavefront_cycles * kernel.shared_wavefronts +
                               fitted.constant_cycles * kernel.constant_replays +
                               fitted.barrier_cycles * kernel.barriers;
  estimate.terms[Term::l1] = imbalance * (global_cycles * gpu.wavefront_s + shared_cycles * cycle_s);

  const double read_bytes = std::max(kernel.block_read_bytes, 1.0);
  const double lines = traffic.l2_read_bytes * kernel.block_read_lines / read_bytes;
  const double loads_s = std::max(traffic.l2_read_bytes * l2.read_byte_s, fitted.l2_line * lines * l2.random_s) /
                         (1 + fitted.neighbour_merging * clamp_share(kernel.neighbour_bytes / read_bytes));
  const double stores_s =
      kernel.store_lines * gpu.store_line_s + fitted.l2_store_sector * kernel.store_sectors * gpu.store_sector_s;
  const double atomics_s =
      std::max(fitted.atomic_share * kernel.atomics * gpu.atomic_s, kernel.contended_atomics * gpu.contended_atomic_s);
  estimate.terms[Term::l2] = std::max(fitted.l2_slowdown * overlap(1.0, loads_s, stores_s), atomics_s);
  const double left_in_lines = clamp_share(1 - (kernel.block_read_bytes + kernel.neighbour_bytes) /
                                                   std::max(128 * kernel.block_read_lines, 1.0));
  estimate.terms[Term::memory] =
      (fitted.memory_slowdown + (kernel.block_read_lines > 0 ? fitted.short_run * left_in_lines : 0)) *
          memory_seconds(memory, traffic.memory_read_bytes, traffic.memory_written_bytes) +
      fitted.half_line * traffic.sparse_bytes * memory.main.read_byte_s;
  estimate.activity.cache_bytes = {128 * (kernel.global_wavefronts + kernel.shared_wavefronts),
                                   traffic.l2_read_bytes + 32 * (kernel.store_sectors + kernel.atomics), 0};
  estimate.activity.memory_bytes = traffic.memory_read_bytes + traffic.memory_written_bytes;
}

/// The seconds that one block waits for global loads on its critical path.
inline double waiting_seconds(const Query<double>& query, const CompiledKernel& kernel, const KernelTraffic& traffic) {
  const CompiledKernelRates& fitted = *query.device.compiled_kernel;
  const MemoryRates& memory = query.device.memory;
  // Where latencies are unknown, the H100's in cycles.
  const double hit_s = fitted.hit_wait * stated_or(memory.caches[0].latency_s, 40 * query.device.cycle_s);
  const double l2_s =
      std::max(fitted.l2_wait * stated_or(memory.caches[1].latency_s, 280 * query.device.cycle_s), hit_s);
  const double memory_s =
      std::max(fitted.memory_wait * stated_or(memory.main.latency_s, 670 * query.device.cycle_s), l2_s);
  const auto in_batch = [&](double share) { return clamp_share(fitted.loads_in_batch * share); };
  const double miss_s =
      l2_s + (memory_s - l2_s) * in_batch(traffic.memory_read_bytes / std::max(traffic.l2_read_bytes, 1.0));
  const double misses =
      kernel.miss_waits * in_batch(traffic.first_read_share) + kernel.hit_waits * in_batch(traffic.lost_hit_share);
  return ((kernel.hit_waits + kernel.miss_waits) * hit_s + misses * (miss_s - hit_s)) / std::max(kernel.blocks, 1.0);
}

inline void price(const Query<double>& query, const CompiledKernel& kernel, Estimate<double>& estimate) {
  const GpuRates& gpu = query.device.gpu;
  const CompiledKernelRates& fitted = *query.device.compiled_kernel;
  const double cycle_s = query.device.cycle_s;
  Terms& terms = estimate.terms;
  const Residence residence = residence_of(query, kernel, estimate);
  const KernelTraffic traffic = kernel_traffic(query, kernel, residence);
  price_pipes(query, kernel, residence.imbalance, estimate);
  price_levels(query, kernel, residence.imbalance, traffic, estimate);
  pass_memory_cache(query, query.work.reuse, estimate);
  const double core_s =
      jostle(std::max({terms[Term::issue], terms[Term::compute], terms[Term::special]}), terms[Term::l1]);
  const double memory_s = side_by_side(terms[Term::l2], beyond_l2_seconds(terms));

  // Little's law. A block with barriers uses its core's units in phases, so it also waits for its own turn at them.
  const double block_warps = std::ceil(std::max(kernel.block_size, 1.0) / gpu.warp);
  const double warps = residence.blocks * block_warps;
  const double turn = kernel.barriers > 0 ? fitted.block_turn / residence.blocks : fitted.warp_turn / warps;
  terms[Term::chain] =
      residence.waves * cycle_s * fitted.chain_slowdown * kernel.chain_cycles / std::max(kernel.blocks, 1.0);
  terms[Term::latency] = residence.waves * (waiting_seconds(query, kernel, traffic) +
                                            (fitted.block_cycles + fitted.warp_cycles * block_warps) * cycle_s);
  const double path_s = terms[Term::chain] + terms[Term::latency] + turn * core_s + fitted.queueing * memory_s;

  const double fixed_s = query.device.launch_s + fitted.setup * cycle_s + residence.busy_cores * gpu.dispatch_s;
  const double dispatch_s = std::max(kernel.blocks - query.device.cores * residence.blocks, 0.0) * gpu.dispatch_s;
  const double running_s = side_by_side(jostle(core_s, memory_s), path_s, dispatch_s);
  terms[Term::launch] = fixed_s + dispatch_s;
  estimate.time_s = fixed_s + running_s;
  estimate.spread += fitted.waiting_spread * path_s / std::max(running_s, tiny) +
                     fitted.guessed_spread * kernel.guessed_share * kernel.guessed_share + kernel.doubt + gpu.spread;
  estimate.note_where(kernel.doubt >= 0.3, Note::outside_validation);
}

}  // namespace roofcast::detail::ROOFCAST_ISA
