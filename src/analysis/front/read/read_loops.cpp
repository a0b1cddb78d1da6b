// The reading of a loop after its trial: unrolled, or in terms of its counter.

#include <fmt/format.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Instructions.h>

#include <algorithm>
#include <cmath>

#include "analysis/front/read/reader.hpp"

namespace roofcast::analysis {

void Reader::read_loop(const llvm::Loop& cycle, Pass& outer) {
  const Guard entry = guard_;
  const int loops = kernel_.loops.count();
  std::vector<OpenConstruct> constructs = constructs_;
  while (!constructs.empty() && constructs.back().construct->one_loop && constructs.back().loop == loop_)
    constructs.pop_back();
  // The values that enter the loop are made first, so that they outlast the trial.
  for (llvm::PHINode& phi : cycle.getHeader()->phis())
    values_[&phi] = truth_of(phi.getIncomingValueForBlock(cycle.getLoopPreheader()));
  const int operations = kernel_.operations.count();
  const int conditions = kernel_.conditions.count();
  Trial trial = try_loop(cycle);
  const bool unrolled = trials_ == 0 && std::isfinite(trial.size);
  if (trials_ == 0) {
    kernel_.operations.resize(static_cast<std::size_t>(operations));
    kernel_.loops.resize(static_cast<std::size_t>(loops));
    conditions_.truncate(conditions);
  }
  if (!trial.repeats) {
    read_once(trial, outer);
    constructs_ = std::move(constructs);
    return;
  }
  if (trials_ == 0 && !trial.is_idle) {
    for (const auto& [test, outcome] : trial.tests) conditions_.decide(test, outcome);
    unrolled ? unroll(trial) : read_rolled(trial);
    for (const auto& test : trial.tests) conditions_.decide(test.first, std::nullopt);
  }
  guard_ = entry;
  constructs_ = std::move(constructs);
  finish_loop(trial, unrolled);
  if (trial.exit) follow({trial.exit->from, trial.exit->to, entry}, outer);
}

/// A loop that is always left in its first iteration.
void Reader::read_once(Trial& trial, Pass& outer) {
  for (std::size_t i = 0; i < trial.phis.size(); ++i) values_[trial.phis[i]] = trial.starts[i];
  Pass pass{.loop = trial.cycle};
  read_region(pass, trial.loop.guard);
  if (const auto exit = any_exit(*trial.cycle, trial.loop.guard); exit && pass.exits.empty()) follow(*exit, outer);
  for (const Edge& exit : pass.exits) follow(exit, outer);
}

void Reader::unroll(Trial& trial) {
  std::vector<Value> current = trial.starts;
  const std::vector<OpenConstruct> constructs = constructs_;
  ++unrollings_;
  for (int trips = static_cast<int>(trial.loop.trips.constant_part()); trips > 0 || !trial.tested_last; --trips) {
    for (std::size_t i = 0; i < current.size(); ++i) values_[trial.phis[i]] = current[i];
    if (trips <= 0) break;
    constructs_ = constructs;
    if (trial.loop.directive.parallel && !constructs_.empty())
      constructs_.back().loop = none;  // its directive is spent
    Pass pass{.loop = trial.cycle, .may_exit = false};
    read_region(pass, trial.loop.guard);
    for (std::size_t i = 0; i < current.size(); ++i) {
      current[i] = truth_of(trial.phis[i]->getIncomingValueForBlock(trial.cycle->getLoopLatch()));
    }
  }
  --unrollings_;
}

/// Without a formula, a pointer is one of some buffers that are swapped, or is chased from element to element.
Expr Reader::value_within(const Recurrence& variable, bool pointer, const Trial& trial, int operation) {
  if (variable.formula) return variable.base + *variable.formula;
  const auto is_next = [&](const Recurrence& other) {
    return variable.base + variable.next == other.base + other.unknown;
  };
  const bool swapped =
      pointer && (std::ranges::any_of(trial.variables, is_next) || !varies_with(variable.next, trial.loop.counter));
  if (swapped && variable.base.is_zero()) return variable.next;
  return variable.base + (swapped ? variable.start : (pointer ? variable.start : 0) + unknown_number(operation));
}

void Reader::read_rolled(Trial& trial) {
  const int parent = loop_;
  const int collapse_left = std::exchange(collapse_left_, std::max(trial.loop.collapse, collapse_left_) - 1);
  loop_ = kernel_.loops.add(trial.loop);
  guard_ = trial.loop.guard;
  line_ = trial.loop.line;
  if (trial.guessed) {
    kernel_.note(line_, fmt::format("how often the loop runs depends on data; set {} (default {})",
                                    trial.loop.trips.text(), trips_guess.usual));
  }
  std::vector<int> operations;
  for (std::size_t i = 0; i < trial.phis.size(); ++i) {
    const Recurrence& variable = trial.variables[i];
    llvm::PHINode* phi = trial.phis[i];
    const bool counts =
        variable.formula && (variable.steps || variable.last) &&
        !llvm::isa<llvm::PHINode, llvm::SelectInst>(phi->getIncomingValueForBlock(trial.cycle->getLoopLatch()));
    Value value =
        emit(phi->getType(), {.op = counts ? Op::counter : Op::carried, .name = variable.name}, {trial.starts[i]});
    if (phi->getType()->isIntOrPtrTy())
      value.number = value_within(variable, phi->getType()->isPointerTy(), trial, value.operation);
    operations.push_back(value.operation);
    values_[phi] = std::move(value);
  }
  for (std::size_t i = 0; i < trial.cells.size(); ++i) {
    const int operation = emit(nullptr, {.op = Op::counter}, {}).operation;
    const Expr number = value_within(trial.variables[trial.phis.size() + i], trial.cells[i].pointer, trial, operation);
    memory_.write(trial.cells[i], number, guard_, number);
  }
  Pass pass{.loop = trial.cycle, .may_exit = false};
  read_region(pass, trial.loop.guard);
  for (std::size_t i = 0; i < trial.phis.size(); ++i) {
    const int next = value_of(trial.phis[i]->getIncomingValueForBlock(trial.cycle->getLoopLatch())).operation;
    kernel_.operations[operations[i]].next = next;
  }
  loop_ = parent;
  collapse_left_ = collapse_left;
}

/// Gives the values and cells that the loop changes what they hold after it.
void Reader::finish_loop(const Trial& trial, bool unrolled) {
  const int after = input("after a loop").operation;
  kernel_.operations[after].varies = loop_;
  for (std::size_t i = 0; i < trial.cells.size() && !unrolled; ++i) {
    const Recurrence& variable = trial.variables[trial.phis.size() + i];
    const Expr number = trial.cell_results[i].value_or(value_within(
        {.base = variable.base, .start = variable.start, .next = variable.next}, trial.cells[i].pointer, trial, after));
    memory_.write(trial.cells[i], contains(number, trial.loop.counter) ? unknown_number(after) : number, guard_,
                  unknown_number(after) + variable.base);
  }
  if (!trial.exit) return;
  for (llvm::PHINode& phi : trial.exit->to->phis()) {
    Ir source = phi.getIncomingValueForBlock(trial.exit->from);
    const auto* made = llvm::dyn_cast<llvm::Instruction>(source);
    if (made == nullptr || !trial.cycle->contains(made)) continue;
    const bool was_read =
        trials_ > 0 ||
        (!trial.is_idle && (!unrolled || trial.loop.trips != 0 || llvm::is_contained(trial.phis, source)));
    Value value = was_read ? value_of(source) : input("unread");
    if (const auto result = trial.results.find(source); result != trial.results.end()) {
      value.number = result->second;
      value.varies = !is_fixed(value.number) || !source->getType()->isIntOrPtrTy();
    } else if (!unrolled || !was_read) {
      const auto [array, offset] = split_address(value.number);
      const auto own = std::ranges::find(trial.phis, source);
      const Expr start =
          own != trial.phis.end() ? trial.starts[static_cast<std::size_t>(own - trial.phis.begin())].number : 0;
      const bool swapped = array != none && (value.number == start || !contains(offset, trial.loop.counter));
      if (!swapped) value.number = (array != none ? array_address(array) : 0) + unknown_number(after);
      value.varies = true;
    }
    if (!unrolled) value.yes = value.no = {}, value.cases = {};
    values_[source] = std::move(value);
  }
}

}  // namespace roofcast::analysis
