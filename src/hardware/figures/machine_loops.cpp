#include "hardware/device_schema.hpp"

namespace roofcast {
namespace {

FigureRow loop_row(std::string_view pattern, Dimension dimension, std::string_view meaning, double typical,
                   Bounds bounds = zero_or_more) {
  return {
      .pattern = pattern, .dimension = dimension, .meaning = meaning, .bounds = bounds, .typical = {.cpu = typical}};
}

}  // namespace

FigureRows machine_loop_figures() {
  using enum Dimension;
  return {
      loop_row("cpu.compiled.slowdown", count, "A loop's cycles over those that its ports and chains allow", 1.03),
      loop_row("cpu.compiled.contention", ratio,
               "0 if a loop's instructions hide its waiting for the second level, 1 if the times add in squares", 0.416,
               zero_to_one),
      loop_row("cpu.compiled.outer_contention", count, "Likewise for the third level and main memory", 1.7),
      loop_row("cpu.compiled.split_load", cycles, "That a load adds if it straddles two lines", 0.815),
      loop_row("cpu.compiled.split_store", cycles, "Likewise a store", 1.22),
      loop_row("cpu.compiled.l1_exposed", count, "Share of the first level's time in which it takes in no lines",
               0.635),
      loop_row("cpu.compiled.l2_slowdown", count,
               "What a line from the second level costs a compiled loop, over a tuned one", 0.789),
      loop_row("cpu.compiled.l2_write_back", count, "Likewise for a line that is written back to it", 0.467),
      loop_row("cpu.compiled.depth", count,
               "Weight of an iteration's own chains, which add in squares to its other cycles", 1.29),
      loop_row("cpu.compiled.l3_slowdown", count,
               "What a line from the third level costs a compiled loop, over one of a single stream", 0.874),
      loop_row("cpu.compiled.interleaved_stores", cycles, "For a store in a loop that takes turns among several arrays",
               1.12),
      loop_row("cpu.compiled.column_l2", count,
               "What a line of a column costs from the second level, over one of a row", 2.61),
      loop_row("cpu.compiled.column_l3", count, "Likewise from the third", 1.2),
      loop_row("cpu.compiled.column_memory", count, "Likewise from main memory", 1.13),
      loop_row("cpu.compiled.first_pages", count, "Pages in the first TLB", 96, one_or_more),
      loop_row("cpu.compiled.second_pages", count, "Pages in the second", 2048, one_or_more),
      loop_row("cpu.compiled.page_cycles", cycles, "For each of many accesses that miss the first TLB", 0.67),
      loop_row("cpu.compiled.walk_cycles", cycles, "For each that misses the second too", 4.43),
      loop_row("cpu.compiled.l2_latency", cycles, "Of a dependent load, if `cache.l2.latency` is not given", 14),
      loop_row("cpu.compiled.l3_latency", cycles, "Likewise for `cache.l3.latency`", 60),
      loop_row("cpu.compiled.memory_latency", time, "Likewise for `memory.latency`", 100e-9),
      loop_row("cpu.compiled.fault", time, "The first touch of a page of 4 KiB", 1e-6),
      loop_row("cpu.compiled.release", time, "Giving such a page back, which one thread does; timed on a virtual EPYC",
               0.4e-6),
      loop_row("cpu.compiled.data_branches", ratio,
               "Share of the mispredictions on random data that a test of streamed data has", 0.0491, zero_to_one),
      loop_row("cpu.compiled.team_spread", count, "What many threads add to the interval", 0.3),
      loop_row("cpu.compiled.data_spread", count, "What compiled loops add to the interval if data takes the time",
               0.1),
  };
}

}  // namespace roofcast
