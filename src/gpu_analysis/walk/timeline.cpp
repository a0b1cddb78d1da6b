#include "gpu_analysis/walk/timeline.hpp"

#include <utility>

namespace roofcast::gpu {

Timeline::Timeline(const Code& code, int registers) : code_(code), ready_(code.slots.size()) {
  // The assembler seldom gives loads more than about a third of the registers that addresses leave.
  constexpr int for_addresses = 10;
  in_flight_.resize(static_cast<Index>(std::max((registers - for_addresses) * 3 / 8, 8)));
}

void Timeline::start_stretch() {
  stretch_ = end_;
  stretch_instructions_ = 0;
}

/// A load cannot pass a store that may have its address: any but one at another offset from the same register.
void Timeline::keep_order(const Instruction& access, Wait wait, Moment& start) {
  const Index region = code_.slots[access.sources[0]].region;
  const bool shared = access.space == Space::shared || (region != none && code_.regions[region].space == Space::shared);
  Store& store = shared ? shared_store_ : global_store_;
  const bool passes = access.has(flag::read_only) || (store.base == access.sources[0] && !access.has(flag::in_order));
  if (access.op != Op::load || !passes) start.reach(store.issued);
  if (access.op == Op::store || access.op == Op::atomic) store = {start, access.sources[0]};
  if (wait != Wait::nothing && access.op != Op::copy) start.reach(in_flight_[next_register_]);
}

void Timeline::issue(const Instruction& instruction, Wait wait) {
  Moment start = stretch_;
  for (const Index source : instruction.sources) start.reach(ready_[source]);
  if (instruction.guard != none) start.reach(ready_[instruction.guard]);
  if (instruction.accesses_memory()) keep_order(instruction, wait, start);
  if (instruction.op == Op::fence) {
    // Waiting for all but the latest groups of copies leaves those of this iteration under way.
    const bool lets_some_run = !instruction.sources.empty() && code_.slots[instruction.sources[0]].value > 0;
    const Moment earlier = std::exchange(earlier_copies_, copies_);
    start.reach(lets_some_run ? earlier : copies_);
  }
  // A move is no instruction, so it waits for nothing.
  if (instruction.latency > 0 || instruction.results.empty()) end_.reach(start);
  if (instruction.op == Op::barrier || instruction.op == Op::fence) {
    end_.cycles += instruction.latency;
    if (instruction.has(flag::past_l1)) end_.misses += 1;
    start_stretch();
  }

  Moment done = start;
  if (wait == Wait::nothing) {
    done.cycles += instruction.latency;
  } else {
    (wait == Wait::hit ? done.hits : done.misses) += 1;
    for (int bytes = 0; bytes < instruction.bytes && instruction.op != Op::copy; bytes += 4) {
      in_flight_[next_register_] = done;
      next_register_ = (next_register_ + 1) % in_flight_.size();
    }
  }
  if (instruction.op == Op::copy) copies_.reach(done);
  for (const Index result : instruction.results) ready_[result] = done;
}

void Timeline::account(double instructions, double weight, Tally& tally) {
  stretch_instructions_ += instructions;
  end_.reach({stretch_.cycles + stretch_instructions_, stretch_.hits, stretch_.misses});
  tally[Count::chain_cycles] += weight * (end_.cycles - accounted_.cycles);
  tally[Count::hit_waits] += weight * (end_.hits - accounted_.hits);
  tally[Count::miss_waits] += weight * (end_.misses - accounted_.misses);
  accounted_ = end_;
}

}  // namespace roofcast::gpu
