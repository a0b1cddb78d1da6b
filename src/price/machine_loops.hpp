#pragma once

#include <algorithm>

#include "plan/machine_loops.hpp"
#include "price/forecast/cpu.hpp"

// Loops as a CPU's compiler made them; docs/cpu-code.md derives the terms.

namespace roofcast::detail::ROOFCAST_ISA {

/// How the work falls on the cores.
struct Team {
  double busiest = 1;  ///< The busiest core's work over an even share of all cores.
  double boost = 1;    ///< Its clock over that of a busy chip.
  double sharing = 1;  ///< Threads on its units.
  double cycle_s = 0;  ///< That the run takes for each cycle of any thread.
};

inline Team team_of(const Query<double>& query, const MachineLoops& loops) {
  const CpuRates& cpu = query.device.cpu;
  const double cores = query.device.cores;
  const double threads = std::clamp(stated_or(query.work.work_items, cores), 1.0, cores);
  // Under a static schedule, the last of the threads has the longest rows of a triangle.
  const double uneven = 1 + std::max(query.work.threads.imbalance - 1, 0.0) * (1 - 1 / threads);
  const double idle_share = threads > 1 ? (cores - threads) / (cores - 1) : 1;
  const double wide_slowdown = loops.vector_bytes >= 64 ? cpu.wide_slowdown : 1;
  Team team{std::min(imbalance(query) * uneven, cores),
            (1 + (cpu.boost - 1) * idle_share) / query.device.sharing.lost_boost,
            1 + (cpu.sharing - 1) * (1 - idle_share)};
  team.cycle_s = cpu.cycle_s * team.busiest * (1 + (wide_slowdown - 1) * (1 - idle_share)) / team.boost;
  return team;
}

/// Beyond a hit in the first level, in the mean, for a load at a random place of the table.
inline double miss_seconds(const Query<double>& query) {
  const auto& latency_s = query.device.cpu.compiled.latency_s;
  const double table_bytes = stated_or(query.work.accesses.table_bytes, query.work.footprint_bytes);
  double seconds = 0;
  double missed = 1;
  for (std::size_t level = 0; level < cache_levels; ++level) {
    const double held = std::min(query.device.path.table_bytes[level] / std::max(table_bytes, 1.0), 1.0);
    const double served = std::max(missed - (1 - held), 0.0);
    seconds += served * latency_s[level];
    missed -= served;
  }
  return seconds + missed * latency_s[cache_levels];
}

/// Sets the terms of a core whose data is in the first level, and returns their time.
inline double price_core(const Query<double>& query, const MachineLoops& loops, const Team& team,
                         Estimate<double>& estimate) {
  const CpuRates& cpu = query.device.cpu;
  const MachineLoopRates& fitted = cpu.compiled;
  const double cycle_s = team.cycle_s * fitted.slowdown;
  const double unit_s = cycle_s * team.sharing;
  const double scale = team.busiest / team.boost;
  const double calls_s = loops.calls * rates_in(query.device, Precision::fp64).transcendental_s * scale;
  const double mispredicted = loops.random_branches + fitted.data_branches * loops.data_branches;
  // Each line of the table passes from core to core. One that all of them want is assumed to stay for four updates.
  const double lines = query.work.accesses.table_bytes / query.device.path.line_bytes + 4;
  const double contended_s = team.busiest < query.device.cores ? cpu.line_transfer_s / lines : 0;
  const double atomics = std::max(loops.atomics, query.work.accesses.atomics);
  const double stalls_s =
      mispredicted * cpu.mispredict_s * scale + atomics * std::max(cpu.atomic_s * scale, contended_s);

  Terms& terms = estimate.terms;
  terms[Term::compute] = loops.vector_cycles * unit_s;
  terms[Term::scalar] = loops.scalar_cycles * unit_s;
  terms[Term::chain] = loops.chain_cycles * cycle_s;
  terms[Term::special] = loops.divider_cycles * unit_s + calls_s;
  terms[Term::issue] = stalls_s;
  const double stores_s = loops.stores * std::max(cpu.store.instruction_s * scale,
                                                  loops.interleaved_stores * fitted.interleaved_stores * team.cycle_s);
  terms[Term::l1] = std::max(loops.loads * cpu.load.instruction_s * scale, stores_s) +
                    (loops.split_loads * fitted.split_load + loops.split_stores * fitted.split_store) * team.cycle_s;

  Activity<double>& activity = estimate.activity;
  activity.arithmetic_s = multiply_add_seconds(query);
  activity.issue_s = loops.instructions * cpu.instruction_s + calls_s / scale;
  activity.cache_bytes[0] = loops.loaded_bytes + loops.stored_bytes;
  const double units_s = (loops.vector_cycles + loops.scalar_cycles + loops.divider_cycles) * unit_s;
  const double crowded_s = overlap(1.0, units_s, fitted.depth * loops.depth_cycles * cycle_s);
  return std::max({loops.cycles * cycle_s, crowded_s, terms[Term::l1]}) + calls_s + stalls_s;
}

/// Translating the addresses of walks down columns, which meet a new page at nearly every step.
inline double translation_cycles(const MachineLoops& loops, const MachineLoopRates& fitted) {
  // A TLB is set-associative, so it starts to lose pages before it is full.
  const auto lost = [&](double entries) { return clamp_share(loops.column_pages / entries - 0.5); };
  return loops.column_accesses *
         (lost(fitted.first_pages) * fitted.page_cycles + lost(fitted.second_pages) * fitted.walk_cycles);
}

/// Seconds for which the busiest core waits for the second level and for all beyond, and for which the channels work.
struct Waiting {
  double near_s = 0;
  double far_s = 0;
  double bus_s = 0;
};

inline Waiting price_data(const Query<double>& query, const MachineLoops& loops, const Team& team,
                          Estimate<double>& estimate) {
  const MachineLoopRates& fitted = query.device.cpu.compiled;
  const DataPathRates& path = query.device.path;
  Work streams = query.work;
  streams.accesses.strided = 0;  // Columns are priced below.
  // The source's counts cannot know of columns that share a vector. An access brings in at most one line.
  const double most_bytes =
      (loops.loads + loops.split_loads + 2 * (loops.stores + loops.split_stores)) * path.line_bytes;
  for (Reuse<double>& step : streams.reuse) step.bytes = std::min(step.bytes, most_bytes);
  const Query<double> streamed{streams, query.device, query.arithmetic, query.options};
  const Crossings<double> crossings = crossings_of(streamed, team.busiest);
  const DataTimes<double> data = add_data_terms(streamed, crossings, team.busiest, estimate);

  // Columns are taken to cause all misses once they make up a third of the bytes that are accessed.
  const double column_share = std::min(
      3 * query.arithmetic.word_bytes * loops.column_accesses / std::max(loops.loaded_bytes + loops.stored_bytes, 1.0),
      1.0);
  const auto column_bytes = [&](std::size_t boundary) {
    if (boundary > cache_levels) return 0.0;
    return column_share * std::min(crossings[boundary].fetched, loops.column_accesses * path.line_bytes);
  };
  const double scattered_share = streams.accesses.scattered / std::max(crossings[0].missed, 1.0);
  const auto level_s = [&](std::size_t level, double read_cost, double write_cost, double column_cost) {
    const ServingRates& serving = path.levels[level];
    const Crossing<double> beyond = level < cache_levels ? crossings[level + 1] : Crossing<double>{};
    const double columns = column_bytes(level) - column_bytes(level + 1);
    const double rows = crossings[level].fetched - beyond.fetched - columns;
    const double written = serving.write_back * (crossings[level].written - beyond.written);
    const double own_s =
        (read_cost * rows + write_cost * written + column_cost * columns) * serving.cores_byte_s * team.busiest;
    const bool is_shared = level < cache_levels && path.instances[level] < query.device.cores;
    const double shared_s = is_shared ? read_cost * (rows + written + columns) * serving.shared_byte_s : 0;
    // The second level's measured rate of random loads is that of the instructions, which are priced with the core.
    const LevelRates& rates = level < cache_levels ? query.device.memory.caches[level] : query.device.memory.main;
    const double random_s =
        level == 1 ? read_cost * path.line_bytes * serving.cores_byte_s
                   : serving.random_s + scattered_share * std::max(rates.random_write_s - serving.random_s, 0.0);
    return std::max(own_s, shared_s) + (crossings[level].missed - beyond.missed) * random_s * team.busiest;
  };
  Terms& terms = estimate.terms;
  terms[Term::l2] = level_s(1, fitted.l2_slowdown, fitted.l2_write_back, fitted.column_l2) * team.sharing / team.boost;
  terms[Term::l3] = level_s(2, fitted.l3_slowdown, fitted.l3_slowdown, fitted.column_l3);
  const double memory_s = level_s(3, 1, 1, fitted.column_memory);
  const double pages_s = translation_cycles(loops, fitted) * team.cycle_s;
  // Data that one thread touched first lies in its domain, whose channels then serve all the others too.
  const double bus_s =
      data.bus_s * (1 + loops.one_home * (query.device.cpu.domains - 1) * (1 - team.busiest * query.device.per_core));
  terms[Term::memory] = std::max(memory_s - terms[Term::latency], bus_s);
  terms[Term::latency] += pages_s;
  return {terms[Term::l2], terms[Term::l3] + memory_s + pages_s, bus_s};
}

inline void price(const Query<double>& query, const MachineLoops& loops, Estimate<double>& estimate) {
  constexpr double page_bytes = 4096;
  const CpuRates& cpu = query.device.cpu;
  const MachineLoopRates& fitted = cpu.compiled;
  const Team team = team_of(query, loops);
  const double core_s = price_core(query, loops, team, estimate);
  const Waiting waiting = price_data(query, loops, team, estimate);
  const double per_thread = team.busiest * query.device.per_core;
  const double chased_s = loops.chased_loads > 0 ? loops.chased_loads * miss_seconds(query) * per_thread : 0;
  const double faults_s = loops.first_touched_bytes / page_bytes * (fitted.fault_s * per_thread + fitted.release_s);
  Terms& terms = estimate.terms;
  terms[Term::latency] = std::max(terms[Term::latency], chased_s) + faults_s;
  terms[Term::launch] = fork_join_seconds(query) * (loops.forks + query.device.path.barrier_share * loops.barriers);

  const double cached_s = std::max(overlap(fitted.contention, core_s, waiting.near_s),
                                   fitted.l1_exposed * terms[Term::l1] + waiting.near_s);
  const double cores_s = std::max(overlap(fitted.outer_contention, cached_s, waiting.far_s),
                                  std::max(waiting.near_s + waiting.far_s, core_s + chased_s));
  const double running_s = saturating(cpu.knee, cores_s, waiting.bus_s) + faults_s;
  estimate.time_s = terms[Term::launch] + running_s;

  const double per_second = 1 / std::max(estimate.time_s, tiny);
  const double unforeseen_s = (1 - fitted.data_branches) * loops.data_branches * cpu.mispredict_s * team.busiest;
  const double data_share = (running_s - core_s) * per_second;
  estimate.spread += fitted.team_spread * (1 - per_thread) + (fitted.data_spread + cpu.memory_spread) * data_share +
                     std::min(0.25 * unforeseen_s * per_second, 1.0);
}

}  // namespace roofcast::detail::ROOFCAST_ISA
