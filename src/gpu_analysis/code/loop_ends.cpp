#include <algorithm>
#include <set>

#include "gpu_analysis/code/code.hpp"

// What ends each loop: a counter, a bound that was read from memory, data, or another thread.

namespace roofcast::gpu {
namespace {

/// The instructions that a slot's value comes from, back to the loads and as far as `passes` allows.
template <class Passes>
std::set<Index> origins(const Code& code, std::vector<Index> open, Passes passes) {
  std::set<Index> found;
  while (!open.empty()) {
    const Index slot = open.back();
    open.pop_back();
    for (const Index writer : code.slots[slot].writers) {
      const Instruction& instruction = code.instructions[writer];
      if (!found.insert(writer).second || instruction.accesses_memory() || !passes(instruction)) continue;
      open.insert(open.end(), instruction.sources.begin(), instruction.sources.end());
    }
  }
  return found;
}

std::vector<Index> exit_guards(const Code& code, const Loop& loop) {
  std::vector<Index> guards;
  const auto leaves = [&](Index block) { return block < loop.first || block >= loop.end; };
  for (Index index = loop.first; index < loop.end; ++index) {
    const BasicBlock& block = code.blocks[index];
    const Instruction& last = code.instructions[block.end - 1];
    const bool branches = last.guard != none && (last.op == Op::branch || last.op == Op::exit);
    if (branches && (leaves(block.taken) || leaves(block.next))) guards.push_back(last.guard);
  }
  return guards;
}

/// A bound that is also an index starts a row, as in compressed rows. Another from the same array ends that row,
/// unless it is added to the start. All else is a length.
void classify_bounds(Code& code, const std::vector<Index>& loads) {
  const auto region = [&](Index load) { return code.slots[code.instructions[load].sources[0]].region; };
  const auto added_to = [&](const Instruction& load, Index start) {
    return std::ranges::any_of(code.slots[load.results[0]].readers, [&](Index reader) {
      const Instruction& sum = code.instructions[reader];
      return sum.op == Op::add && std::ranges::count(sum.sources, code.instructions[start].results[0]) > 0;
    });
  };
  const auto start = std::ranges::find_if(loads, [&](Index load) {
    return code.instructions[load].role == Role::index || code.instructions[load].role == Role::offset;
  });
  for (const Index index : loads) {
    Instruction& load = code.instructions[index];
    const bool in_rows = loads.size() > 1 && start != loads.end() &&
                         (index == *start || (region(index) == region(*start) && !added_to(load, *start)));
    if (load.role != Role::offset) load.role = in_rows ? Role::offset : Role::count;
  }
}

/// A compiler reads a bound anew in each iteration if a store might have changed it, as in `k < start[i + 1]`.
bool rereads_bound(const Code& code, Index index, const Loop& loop) {
  const Instruction& load = code.instructions[index];
  if (load.op != Op::load || load.type.is_real() || load.has(flag::in_order) || load.space == Space::shared ||
      load.space == Space::local)
    return false;
  const auto is_inside = [&](Index instruction) { return code.inside(instruction, loop); };
  const auto is_limit = [&](Index test) {
    const Instruction& compare = code.instructions[test];
    return compare.has(flag::less) != compare.has(flag::greater) &&
           origins(code, compare.sources, [](const Instruction&) { return true; }).contains(index);
  };
  return std::ranges::none_of(code.slots[load.sources[0]].writers, is_inside) &&
         std::ranges::any_of(loop.tests, is_limit);
}

void examine(Code& code, Loop& loop) {
  const std::vector<Index> guards = exit_guards(code, loop);
  const auto is_logic = [](const Instruction& step) {
    return step.type.kind == Type::predicate && step.op != Op::compare;
  };
  for (const Index index : origins(code, guards, is_logic)) {
    const Instruction& test = code.instructions[index];
    if (test.op == Op::compare && !test.source_type.is_real() && code.inside(index, loop)) loop.tests.push_back(index);
  }
  Index swap = none;
  bool ranks_data = false;
  for (const Index index : origins(code, guards, [](const Instruction&) { return true; })) {
    const Instruction& origin = code.instructions[index];
    if (!code.inside(index, loop) || rereads_bound(code, index, loop)) continue;
    loop.ends_on_data |= origin.accesses_memory() || origin.source_type.is_real();
    loop.waits |= origin.accesses_memory() && (origin.op == Op::atomic || origin.has(flag::in_order));
    ranks_data |= origin.op == Op::compare && origin.has(flag::less) != origin.has(flag::greater) &&
                  code.slots[origin.results[0]].guessed;
    if (origin.has(flag::swap_if) && !code.slots[origin.sources[0]].varies) swap = index;
  }
  if (swap != none && ranks_data) code.instructions[swap].flags |= flag::seldom;
  for (const Index test : loop.tests) {
    code.instructions[test].ends_loop = true;
    std::vector<Index> bounds;
    bool counted = true;
    const auto is_arithmetic = [](const Instruction& step) {
      return step.op != Op::compare && !step.source_type.is_real();
    };
    for (const Index index : origins(code, code.instructions[test].sources, is_arithmetic)) {
      const Instruction& origin = code.instructions[index];
      if (origin.op != Op::load || origin.role == Role::real || origin.role == Role::pointer) continue;
      counted = counted && (!code.inside(index, loop) || rereads_bound(code, index, loop));
      bounds.push_back(index);
    }
    if (counted) classify_bounds(code, bounds);
  }
  std::set<Index> carried;
  for (Index index = code.blocks[loop.first].first; index < code.blocks[loop.end - 1].end; ++index) {
    for (const Index result : code.instructions[index].results) {
      if (code.slots[result].needed && !code.slots[result].temporary) carried.insert(result);
    }
  }
  loop.carried.assign(carried.begin(), carried.end());
}

}  // namespace

void find_loop_ends(Code& code) {
  for (Loop& loop : code.loops) examine(code, loop);
  Index guessed_until = 0;
  for (Index index = 0; index < code.blocks.size(); ++index) {
    BasicBlock& block = code.blocks[index];
    block.guessed = index < guessed_until;
    const Index guard = code.instructions[block.end - 1].guard;
    if (block.taken == none || guard == none || !code.slots[guard].guessed) continue;
    guessed_until = std::max({guessed_until, block.taken, block.next});
  }
  for (const Loop& loop : code.loops) {
    const auto guessed = [&](Index guard) { return code.slots[guard].guessed; };
    if (loop.waits || std::ranges::none_of(exit_guards(code, loop), guessed)) continue;
    for (Index index = loop.first; index < loop.end; ++index) code.blocks[index].guessed = true;
  }
}

}  // namespace roofcast::gpu
