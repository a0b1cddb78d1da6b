// The trial of a loop: one iteration with unknowns for its variables.

#include <fmt/format.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Instructions.h>

#include <algorithm>
#include <limits>

#include "analysis/front/ir/prepare.hpp"
#include "analysis/front/read/reader.hpp"

namespace roofcast::analysis {
namespace {

constexpr double most_unrolled_trips = 16;        ///< GCC's limit
constexpr double most_unrolled_table_trips = 32;  ///< where unrolling turns a table into constants, as in D3Q27
constexpr double most_unrolled_operations = 3000;
constexpr double never_unrolled = std::numeric_limits<double>::infinity();

/// Whether the loop's work comes before the test in this block, as in do ... while.
bool is_tested_last(const llvm::Loop& cycle, Block exiting) {
  Block latch = cycle.getLoopLatch();
  if (exiting == latch) return true;
  const auto works = [](const llvm::Instruction& x) {
    return x.mayWriteToMemory() || x.getType()->isFloatingPointTy();
  };
  if (latch->getSinglePredecessor() != exiting || llvm::any_of(*latch, works)) return false;
  return exiting == cycle.getHeader() ? llvm::any_of(*exiting, works) : true;
}

/// Whether libstdc++ runs it for an algorithm with a parallel execution policy.
bool is_parallel_algorithm(const llvm::Loop* cycle) {
  const llvm::DILocation* place = cycle != nullptr ? cycle->getStartLoc().get() : nullptr;
  while (place != nullptr && !place->getScope()->getSubprogram()->getName().starts_with("__parallel_"))
    place = place->getInlinedAt();
  return place != nullptr;
}

Recurrence recurrence_from(std::string name, const Expr& start, bool pointer) {
  const int array = pointer ? split_address(start).first : none;
  const Expr base = array != none ? array_address(array) : 0;
  return {.name = std::move(name), .base = base, .start = start - base};
}

}  // namespace

/// For a loop whose ways out all lie in a loop inside it, for which another way was taken.
std::optional<Reader::Edge> Reader::any_exit(const llvm::Loop& cycle, const Guard& guard) {
  llvm::SmallVector<llvm::Loop::Edge> ways;
  cycle.getExitEdges(ways);
  return ways.empty() ? std::nullopt : std::optional(Edge{ways.front().first, ways.front().second, guard});
}

Reader::Trial Reader::try_loop(const llvm::Loop& cycle) {
  const Guard entry = guard_;
  const int parent = loop_;
  Trial trial{.cycle = &cycle};
  trial.loop = {.parent = parent, .name = "loop", .line = loop_line(cycle), .guard = entry};
  trial.loop.counter = loop_counter(kernel_.loops.count());
  for (llvm::PHINode& phi : cycle.getHeader()->phis()) {
    trial.phis.push_back(&phi);
    trial.starts.push_back(values_.at(&phi));
  }
  apply_directives(trial.loop);
  if (is_parallel_algorithm(&cycle) && !is_parallel_algorithm(cycle.getParentLoop())) {
    trial.loop.collapse = 1;
    trial.loop.directive.parallel = true;
  }
  const bool directed = trial.loop.collapse > 0 || trial.loop.simd || collapse_left_ > 0;
  const auto has_vectors = [&](Block block) {
    return flow_.loop_of(block) == &cycle && block->getTerminator()->getMetadata(vector_metadata) != nullptr;
  };
  trial.loop.simd = trial.loop.simd || std::ranges::any_of(flow_.blocks_of(&cycle), has_vectors);

  const int index = loop_ = kernel_.loops.add(trial.loop);
  const int first_operation = kernel_.operations.count();
  const double size_before = unrolled_size_;
  const bool table_before = std::exchange(reads_table_, false);
  const Memory::State memory_before = memory_.state();
  Pass pass;
  while (!try_iteration(trial, pass)) {
    memory_.restore(memory_before);
    kernel_.loops.resize(static_cast<std::size_t>(index) + 1);
  }
  trial.repeats = !pass.again.empty();
  const int guesses = parameters_.guesses_made();
  if (trial.repeats) count_trips(trial, pass, entry);
  const bool rests_on_guess = parameters_.guesses_made() > guesses;
  if (trial.repeats && observed_ != nullptr)
    take_observed_trips(trial, trial.exit && is_tested_last(cycle, trial.exit->from), rests_on_guess);
  find_results(trial);
  memory_.restore(memory_before);
  kernel_.loops[index].trips = trial.loop.trips;
  loop_ = parent;
  guard_ = entry;

  const auto begin = kernel_.operations.begin() + first_operation;
  const auto any = [&](auto test) { return std::any_of(begin, kernel_.operations.end(), test); };
  trial.is_idle = trial.guessed && cycle.isInnermost() &&
                  any([](const Operation& x) { return x.op == Op::call && x.library_call; }) &&
                  !any([](const Operation& x) { return x.flops > 0 || (x.op == Op::call && !x.library_call); });
  const double trips = trial.loop.trips.constant().value_or(never_unrolled);
  trial.size = std::max(1.0, trips) * (kernel_.operations.count() - first_operation + unrolled_size_);
  // A compiler does not know what only a profile shows.
  const bool is_open =
      observed_ != nullptr && (rests_on_guess || !has_constant_bound(cycle, most_unrolled_table_trips));
  const bool stays = directed || is_open || parent == body || trial.loop.exits_early ||
                     trial.size > most_unrolled_operations ||
                     trips > (reads_table_ ? most_unrolled_table_trips : most_unrolled_trips);
  if (trial.loop.directive.parallel && trips == 1) {  // a loop over the threads, of which there is one
    for (Value& start : trial.starts) start.of_thread = true;
    trial.size = 0;
  } else if (stays && trial.repeats) {
    trial.size = never_unrolled;
  }
  unrolled_size_ = size_before + trial.size;
  reads_table_ = reads_table_ || table_before;
  return trial;
}

/// Fails if it finds more variables in memory, which need unknowns too.
bool Reader::try_iteration(Trial& trial, Pass& pass) {
  guard_ = trial.loop.guard;
  unrolled_size_ = 0;
  trial.variables.clear();
  trial.cells.clear();
  for (std::size_t i = 0; i < trial.phis.size(); ++i) {
    llvm::PHINode* phi = trial.phis[i];
    const Variable* named = variables_.find(phi);
    Recurrence& variable = trial.variables.emplace_back(
        recurrence_from(named != nullptr ? named->name : phi->getName().split('.').first.str(), trial.starts[i].number,
                        phi->getType()->isPointerTy()));
    Value& value = values_[phi] = emit(phi->getType(), {.op = Op::carried}, {trial.starts[i]});
    variable.unknown = unknown_number(value.operation);
    value.number = variable.base + variable.unknown;
  }
  const int carried = emit(nullptr, {.op = Op::carried}, {}).operation;
  std::map<std::string, Cell>& known = loop_cells_[trial.cycle];
  for (const auto& entry : known) {
    const Cell& cell = trial.cells.emplace_back(entry.second);
    Recurrence& variable = trial.variables.emplace_back(
        recurrence_from(memory_.field(cell).name, memory_.read(cell, guard_).number, cell.pointer));
    variable.unknown = unknown_number(carried);
    memory_.write(cell, variable.base + variable.unknown, guard_, variable.base + variable.unknown);
  }
  const int stores_before = memory_.stores_made();
  const std::vector<OpenConstruct> constructs = constructs_;
  pass = {.loop = trial.cycle};
  ++trials_;
  read_region(pass, trial.loop.guard);
  --trials_;
  constructs_ = constructs;
  guard_ = trial.loop.guard;

  for (const auto& [array, cells] : memory_.state()) {
    for (const auto& [offset, stored] : cells) {
      if (stored.serial > stores_before) known.try_emplace(fmt::format("{} {}", array, offset), stored.cell);
    }
  }
  for (std::size_t i = 0; i < trial.variables.size(); ++i) {
    Recurrence& variable = trial.variables[i];
    variable.next = unknown_number(carried);
    if (pass.again.empty()) continue;
    if (i >= trial.phis.size()) {
      variable.next = memory_.read(trial.cells[i - trial.phis.size()], pass.again).number - variable.base;
    } else if (trial.phis[i]->getType()->isIntOrPtrTy() && !trial.phis[i]->getType()->isIntegerTy(1)) {
      variable.next =
          value_of(trial.phis[i]->getIncomingValueForBlock(trial.cycle->getLoopLatch())).number - variable.base;
    }
  }
  return known.size() == trial.cells.size();
}

void Reader::count_trips(Trial& trial, const Pass& pass, const Guard& entry) {
  TripCounter counter(kernel_, parameters_, memory_, loop_, trials_ == 0);
  counter.solve(trial.variables);
  Loop& loop = trial.loop;
  const Path before = common_literals(entry);
  std::optional<Expr> trips;
  std::vector<const void*> bounds;
  for (const Literal literal : common_literals(pass.again)) {
    if (std::ranges::binary_search(before, literal)) continue;
    // A test from before the loop is the same in each iteration.
    if (conditions_.varies(literal.condition)) trial.tests[conditions_.instruction_of(literal)] = literal.holds;
    const auto exit = std::ranges::find_if(pass.exits, [&](const Edge& edge) {
      return std::ranges::binary_search(common_literals(edge.guard), Literal{literal.condition, !literal.holds});
    });
    const bool own_exit = exit != pass.exits.end() || pass.exits.size() == 1;
    const Edge* way_out = !own_exit ? nullptr : exit != pass.exits.end() ? &*exit : pass.exits.data();
    const auto bound =
        counter.trips_from(trial.variables, literal, own_exit && is_tested_last(*trial.cycle, way_out->from));
    loop.exits_early = loop.exits_early || !bound;
    if (!bound) continue;
    if (!trips && own_exit) trial.exit = *way_out;
    trips = trips ? min(*trips, *bound) : *bound;
    bounds.push_back(conditions_.instruction_of(literal));
    if (conditions_.is_of_thread(literal.condition)) share_by_hand(loop);
  }
  loop.name = kernel_.loops[loop_].name;
  if (!trial.exit && !pass.exits.empty()) trial.exit = pass.exits.front();
  if (!trial.exit) trial.exit = any_exit(*trial.cycle, entry);
  loop.exits_early = loop.exits_early || pass.exits.size() > trial.tests.size();
  trial.guessed = !trips;
  if (!trips) {
    loop.trips = parameters_.guess(trips_guess, "", loop.line,
                                   fmt::format("iterations of the loop on {}", kernel_.line_name(loop.line)));
    return;
  }
  trial.tested_last = trial.exit && is_tested_last(*trial.cycle, trial.exit->from);
  for (const void* bound : bounds) {  // in the last iteration it fails, and may skip some of the body
    if (trial.tested_last && !counter.has_averaged()) trial.tests.erase(bound);
  }
  for (Recurrence& variable : trial.variables) {
    if (variable.formula && !variable.last) variable.last = replace(*variable.formula, loop.counter, *trips);
  }
  loop.trips = trial.tested_last ? *trips + 1 : *trips;
  if (!loop.exits_early) return;
  const Expr share = parameters_.guess(
      completed_guess, "", loop.line,
      fmt::format("share of the loop on {} that runs before it is left", kernel_.line_name(loop.line)));
  if (trials_ == 0 && observed_ == nullptr) {
    kernel_.note(loop.line, fmt::format("the loop can end early; it runs to its bound unless {} is set", share.text()));
  }
  loop.trips *= share;
}

/// What the loop leaves in the values and cells that later code uses.
void Reader::find_results(Trial& trial) {
  const auto at_end = [&](Expr number) -> std::optional<Expr> {
    for (const Recurrence& variable : trial.variables) {
      if (variable.last && !trial.loop.exits_early && contains(number, variable.unknown)) {
        number = replace(number, variable.unknown, *variable.last);
      }
    }
    return contains(number, trial.loop.counter) ? std::nullopt : std::optional(number);
  };
  for (std::size_t i = trial.phis.size(); i < trial.variables.size(); ++i) {
    const Recurrence& variable = trial.variables[i];
    trial.cell_results.push_back(at_end(variable.base + (trial.tested_last ? variable.next : variable.unknown)));
  }
  if (!trial.exit) return;
  for (llvm::PHINode& phi : trial.exit->to->phis()) {
    Ir source = phi.getIncomingValueForBlock(trial.exit->from);
    if (const auto number = at_end(value_of(source).number)) trial.results[source] = *number;
  }
}

}  // namespace roofcast::analysis
