#include "gpu_analysis/walk/block.hpp"

#include <cmath>
#include <utility>

#include "gpu_analysis/walk/accesses.hpp"
#include "gpu_analysis/walk/arithmetic.hpp"
#include "gpu_analysis/walk/data.hpp"
#include "gpu_analysis/walk/loop_sampler.hpp"
#include "roofcast/error.hpp"

namespace roofcast::gpu {
namespace {

// Efforts, in operations on one lane.
constexpr double instruction_effort = 12;
constexpr double access_effort = 5;
constexpr double most_effort = 3e9;

constexpr double access_instructions = 10;  // That take as long as one access of memory, roughly.

/// How often a basic block was issued, over the iterations that those walked stand for.
struct Visits {
  double warps = 0;
  double wide_warps = 0;
  double lanes = 0;
  double idle_warps = 0;  ///< Among `warps`, with no lane's predicate true.
};

class BlockWalk {
 public:
  BlockWalk(const Code& code, const Launch& launch, const Extent& block, double effort)
      : code_(code),
        launch_(launch),
        block_(block),
        allowance_(effort),
        lanes_(static_cast<Index>(volume(launch.block))),
        alive_(Mask::first(lanes_)),
        registers_(code.slots.size()),
        pending_(code.blocks.size()),
        waiting_(code.blocks.size()),
        visits_(code.blocks.size()),
        data_(code, launch),
        timeline_(code, launch.registers) {
    for (Index slot = 0; slot < code.slots.size(); ++slot) {
      registers_[slot].set_all(code.slots[slot].value);
      if (code.slots[slot].kind == Slot::special) set_special(code.slots[slot], registers_[slot]);
    }
    for (const Loop& loop : code.loops) {
      for (const Index test : loop.tests) gaps_.emplace(test, 0);
    }
  }

  BlockResult run() {
    send(0, alive_);
    run_blocks(0, code_.blocks.size(), none, 1);
    Tally& tally = result_.tally;
    tally[Count::wide_instructions] = tally[Count::instructions];
    for (Index index = 0; index < visits_.size(); ++index) {
      const BasicBlock& block = code_.blocks[index];
      const Visits& visits = visits_[index];
      if (visits.warps == 0) continue;
      tally.add(block.cost, visits.warps);
      tally.add(block.work, visits.lanes);
      tally[Count::wide_instructions] += visits.wide_warps * block.cost[Count::instructions];
      tally[Count::shared_wavefronts] += visits.idle_warps * block.cost[Count::memory_instructions];
      if (block.guessed) tally[Count::guessed_instructions] += visits.warps * block.cost[Count::instructions];
    }
    result_.reuse.finish();
    return std::move(result_);
  }

 private:
  void set_special(const Slot& slot, PerLane<Word>& value) const {
    const Index axis = slot.dimension;
    if (slot.which == Special::block) return value.set_all(static_cast<Word>(block_[axis]));
    if (slot.which == Special::block_size) return value.set_all(static_cast<Word>(launch_.block[axis]));
    if (slot.which == Special::grid_size) return value.set_all(static_cast<Word>(launch_.grid[axis]));
    if (slot.which == Special::clock) return;
    const auto below = static_cast<Word>((axis > 0 ? launch_.block[0] : 1) * (axis > 1 ? launch_.block[1] : 1));
    Word* lanes = value.spread(lanes_, false);
    for (Index lane = 0; lane < lanes_; ++lane) {
      const Word own = lane % warp_lanes;
      lanes[lane] = slot.which == Special::warp ? lane / warp_lanes : own;
      if (slot.which == Special::thread) lanes[lane] = lane / below % static_cast<Word>(launch_.block[axis]);
      if (slot.which >= Special::lanes_below)
        lanes[lane] = (Word{slot.which == Special::lanes_below ? 1U : 2U} << own) - 1;
    }
  }

  void send(Index block, const Mask& lanes) {
    if (lanes.empty()) return;
    if (block == none) return alive_.remove(lanes);
    pending_[block].add(lanes);
    waiting_[block] = true;
  }

  Mask collect(Index block) {
    waiting_[block] = false;
    return std::exchange(pending_[block], {});
  }

  void run_blocks(Index first, Index end, Index loop, double weight) {
    for (Index block = first; block < end; ++block) {
      const Index inner = code_.blocks[block].loop;
      if (inner != loop) {
        run_loop(inner, weight);
        block = code_.loops[inner].end - 1;
      } else if (waiting_[block]) {
        run_block(block, weight);
      }
    }
  }

  void run_loop(Index index, double weight) {
    const Loop& loop = code_.loops[index];
    const auto end = waiting_.begin() + static_cast<std::ptrdiff_t>(loop.end);
    if (std::find(waiting_.begin() + static_cast<std::ptrdiff_t>(loop.first), end, true) == end) return;
    Reuse& reuse = result_.reuse;
    const Reuse::Time outer_start = std::exchange(reuse.loop_start, reuse.now());
    const double before = result_.effort;
    LoopSampler sampler({code_, launch_, registers_, gaps_, reuse}, index, allowance_ / std::pow(8, loop.depth));
    for (int walked = 0; walked == 0 || waiting_[loop.first]; ++walked) {
      if (result_.effort > most_effort) {
        const SourceLine& line = code_.lines[loop.line];
        throw InputError({.file = line.file, .line = line.line}, "these loops are nested too deeply to be sampled");
      }
      const double share = sampler.next(pending_[loop.first], result_.effort - before);
      if (share == LoopSampler::stop) {
        send(loop.way_out, collect(loop.first));
        break;
      }
      reuse.iteration_start = reuse.now();
      joined_ = walked % loop.unrolled != 0;
      run_blocks(loop.first, loop.end, index, weight * share);
    }
    if (sampler.guessed()) result_.guesses.loops.insert(code_.lines[loop.line].line);
    reuse.loop_start = outer_start;
    reuse.iteration_start = reuse.now();
  }

  [[nodiscard]] Mask where_true(const Instruction& guarded, const Mask& lanes) const {
    const PerLane<Word>& guard = registers_[guarded.guard];
    const Word wanted = guarded.guard_negated ? 0 : 1;
    if (guard.uniform()) return (guard[0] & 1U) == wanted ? lanes : Mask{};
    Mask chosen;
    lanes.for_each([&](Index lane) {
      if ((guard[lane] & 1U) == wanted) chosen.set(lane);
    });
    return chosen;
  }

  void run_block(Index index, double weight) {
    const BasicBlock& block = code_.blocks[index];
    const Active active(collect(index));
    if (!std::exchange(joined_, false) && !block.predicated) timeline_.start_stretch();
    for (Index at = block.first; at < block.end; ++at) {
      const Instruction& instruction = code_.instructions[at];
      Timeline::Wait wait = Timeline::Wait::nothing;
      if (instruction.evaluated || instruction.accesses_memory()) {
        wait = instruction.guard == none ? execute(at, active, weight)
                                         : execute(at, Active(where_true(instruction, active.mask)), weight);
      }
      timeline_.issue(instruction, wait);
    }
    result_.effort += instruction_effort * static_cast<double>(block.end - block.first + 4);
    timeline_.account(block.cost[Count::instructions], weight, result_.tally);
    visits_[index].lanes += weight * active.lanes;
    if (block.predicated) {
      visits_[index].idle_warps -= weight * active.warps;
    } else {
      issue(index, active, weight);
    }
    leave(index, active, weight);
  }

  void issue(Index block, const Active& active, double weight) {
    visits_[block].warps += weight * active.warps;
    visits_[block].wide_warps += weight * active.wide_warps;
    if (code_.blocks[block].predicated) visits_[block].idle_warps += weight * active.warps;
  }

  void leave(Index index, const Active& active, double weight) {
    const BasicBlock& block = code_.blocks[index];
    const Instruction& last = code_.instructions[block.end - 1];
    joined_ = block.predicated;
    if (last.guard == none || (last.op != Op::branch && last.op != Op::exit)) return send(block.next, active.mask);
    Mask taken = where_true(last, active.mask);
    if (code_.slots[last.guard].guessed && !ends_loop(block)) taken = test_data(last, active, taken, weight);
    Mask others = active.mask;
    others.remove(taken);
    if (code_.slots[last.guard].guessed && !ends_loop(block)) doubt_skipped(block, active, Active(others), weight);
    for (const auto& [side, lanes] : {std::pair{block.taken, &taken}, std::pair{block.next, &others}}) {
      if (side != none && code_.blocks[side].predicated) {
        issue(side, active, weight);
        joined_ = true;
      }
      const Instruction* first = side == none ? nullptr : &code_.instructions[code_.blocks[side].first];
      const bool exits = side == block.taken && first != nullptr && first->op == Op::exit && first->guard == none;
      send(exits ? none : side, *lanes);
    }
  }

  /// Code that the made-up data leaves out is as much a guess as code that it runs.
  void doubt_skipped(const BasicBlock& test, const Active& active, const Active& entered, double weight) {
    for (Index index = test.next; index < std::min(test.taken, code_.blocks.size()); ++index) {
      result_.tally[Count::guessed_instructions] += weight * (active.warps - entered.warps) *
                                                    code_.blocks[index].cost[Count::memory_instructions] *
                                                    access_instructions;
    }
  }

  [[nodiscard]] bool ends_loop(const BasicBlock& block) const {
    if (block.loop == none) return false;
    const Loop& loop = code_.loops[block.loop];
    return std::min(block.taken, block.next) < loop.first || std::max(block.taken, block.next) >= loop.end;
  }

  /// The lanes that skip the code under a test on data: by the chance that was given, or as the made-up data has it.
  Mask test_data(const Instruction& branch, const Active& active, Mask taken, double weight) {
    const int line = code_.lines[branch.line].line;
    if (const auto given = launch_.guesses.chances.find(line); given != launch_.guesses.chances.end()) {
      taken = {};
      const Word seed = scrambled(++tests_ + scrambled(thread_number(0)));
      const bool varies = code_.slots[branch.guard].varies;
      active.mask.for_each([&](Index lane) {
        if (random_share(seed + (varies ? lane : 0)) >= given->second) taken.set(lane);
      });
    }
    GuessesMet::Test& test = result_.guesses.tests[line];
    test.lanes += weight * active.lanes;
    test.entered += weight * (active.lanes - Active(taken).lanes);
    return taken;
  }

  [[nodiscard]] Word thread_number(Index lane) const {
    const auto at = [](std::int64_t value) { return static_cast<Word>(value); };
    return ((at(block_[2]) * at(launch_.grid[1]) + at(block_[1])) * at(launch_.grid[0]) + at(block_[0])) * lanes_ +
           lane;
  }

  Timeline::Wait execute(Index at, const Active& active, double weight) {
    const Instruction& instruction = code_.instructions[at];
    Timeline::Wait wait = Timeline::Wait::nothing;
    if (active.lanes == 0) return wait;
    if (instruction.accesses_memory()) wait = count_access(code_, at, registers_, active, weight, result_);
    if (instruction.ends_loop) note_gap(instruction, active, gaps_.at(at));
    if (instruction.evaluated && instruction.op == Op::store) keep(instruction, active);
    // Backwards, so that a result that replaces the address comes last.
    for (Index result = instruction.results.size(); result-- > 0;) {
      if (code_.slots[instruction.results[result]].needed) evaluate(instruction, result, active);
    }
    return wait;
  }

  void note_gap(const Instruction& test, const Active& active, PerLane<std::int64_t>& gaps) const {
    const PerLane<Word>& a = registers_[test.sources[0]];
    const PerLane<Word>& b = registers_[test.sources[1]];
    const bool ordered = test.has(flag::less) != test.has(flag::greater);
    const auto gap = [&](Index lane) {
      if (!ordered)
        return static_cast<std::int64_t>(extended(a[lane] - b[lane], {Type::signed_integer, test.source_type.bytes}));
      return static_cast<std::int64_t>(extended(a[lane], test.source_type) - extended(b[lane], test.source_type));
    };
    if (a.uniform() && b.uniform()) return gaps.set_all(gap(0));
    std::int64_t* lanes = gaps.spread(lanes_, true);
    active.mask.for_each([&](Index lane) { lanes[lane] = gap(lane); });
  }

  void keep(const Instruction& store, const Active& active) {
    const auto bytes = static_cast<Word>(store.type.bytes);
    for (Index value = 1; value < store.sources.size(); ++value) {
      active.mask.for_each([&](Index lane) {
        const Word address = address_of(store, registers_, lane) + (value - 1) * bytes;
        data_.store(address, lane, registers_[store.sources[value]][lane], store.type.bytes);
      });
    }
  }

  /// A swap succeeds, and a counter hands each thread its own number.
  Word loaded(const Instruction& access, Index result, Index lane) {
    if (access.has(flag::swap_if)) return registers_[access.sources[1]][lane];
    const Word address = address_of(access, registers_, lane);
    if (access.op == Op::atomic && !access.type.is_real())
      return address >> region_shift == shared_window ? lane : thread_number(lane);
    return data_.load(access, address + result * static_cast<Word>(access.type.bytes), lane);
  }

  void evaluate(const Instruction& instruction, Index result, const Active& active) {
    const Index slot = instruction.results[result];
    const bool by_lane = (instruction.op >= Op::shuffle && instruction.op <= Op::succeed) ||
                         (instruction.accesses_memory() && code_.slots[slot].varies);
    const bool uniform = !by_lane && std::ranges::all_of(instruction.sources,
                                                         [&](Index source) { return registers_[source].uniform(); });
    const Index begin = uniform ? 0 : active.begin;
    const Index end = uniform ? 1 : active.end;
    if (instruction.op == Op::argument) {
      scratch_[0] = extended(launch_.inputs[instruction.target], instruction.type);
    } else if (!instruction.accesses_memory()) {
      compute(instruction, result, registers_, active, begin, end, scratch_.data());
    } else if (uniform) {
      scratch_[0] = loaded(instruction, result, 0);
    } else {
      active.mask.for_each([&](Index lane) { scratch_[lane] = loaded(instruction, result, lane); });
      result_.effort += access_effort * active.lanes;
    }
    result_.effort += static_cast<double>(end - begin);

    const bool others_lose = code_.slots[slot].temporary || active.mask == alive_;
    if (uniform && others_lose) return registers_[slot].set_all(scratch_[0]);
    Word* lanes = registers_[slot].spread(lanes_, !others_lose);
    if (others_lose) {
      std::copy(scratch_.data() + begin, scratch_.data() + end, lanes + begin);
    } else {
      active.mask.for_each([&](Index lane) { lanes[lane] = scratch_[uniform ? 0 : lane]; });
    }
  }

  const Code& code_;
  const Launch& launch_;
  Extent block_;
  double allowance_;
  Index lanes_;
  Mask alive_;
  Registers registers_;
  std::array<Word, most_lanes> scratch_{};
  std::vector<Mask> pending_;  ///< The lanes that have reached each block.
  std::vector<bool> waiting_;
  std::vector<Visits> visits_;
  Gaps gaps_;
  Data data_;
  Timeline timeline_;
  bool joined_ = false;  ///< No branch is left between the last block and the next.
  Word tests_ = 0;
  BlockResult result_;
};

}  // namespace

BlockResult walk_block(const Code& code, const Launch& launch, const Extent& block, double effort) {
  return BlockWalk(code, launch, block, effort).run();
}

}  // namespace roofcast::gpu
