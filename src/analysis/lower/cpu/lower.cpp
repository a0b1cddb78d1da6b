// From the cycles of machine iterations to formulas of the kernel's sizes.

#include "analysis/lower/cpu/lower.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace roofcast::analysis::cpu {
namespace {

class PhaseLowering {
 public:
  PhaseLowering(const PhaseView& view, const Build& build) : view_(view), kernel_(view.kernel), build_(build) {
    for (const int index : view.issued([](const Operation& x) { return x.op > Op::free; })) {
      const Operation& operation = kernel_.operations[index];
      if (!kernel_.encloses(view.phase.root, operation.loop)) continue;
      work_[operation.loop].push_back(&operation);
      for (const int loop : kernel_.loops_around(operation.loop)) {
        if (kernel_.encloses(view.phase.root, loop)) work_[loop];
      }
    }
  }

  std::optional<MachineFormulas> lower() {
    double found = 0;
    double lost = 0;
    for (const auto& [loop, operations] : work_) {
      const double weight = kernel_.typical(view_.over(static_cast<double>(operations.size()), loop));
      (loop != body && add_loop(loop, operations) ? found : lost) += weight;
    }
    if (found == 0 || lost > 0.1 * found) return {};
    if (const int around = kernel_.loops[view_.phase.root].parent; around != none && !ties_of(around).empty()) {
      const Tie& tie = ties_of(around).front();
      const auto nests = static_cast<double>(kernel_.children(around).size());
      const Expr times = view_.over(1 / (nests * tie.coverage.along), around);
      if (!tie.innermost) loops_.cycles += add_demand(tie.demand, times, around);
    }
    add_streams(view_, interchanged_, side_by_side_, loops_);
    return loops_;
  }

  [[nodiscard]] const std::vector<std::string>& remarks() const { return remarks_; }
  [[nodiscard]] const std::set<int>& interchanged() const { return interchanged_; }

 private:
  [[nodiscard]] const std::vector<Tie>& ties_of(int loop) const {
    static const std::vector<Tie> untied;
    const auto found = build_.ties.find(build_.source->original(loop));
    return found != build_.ties.end() ? found->second : untied;
  }

  void remark(int loop, const std::string& text) {
    remarks_.push_back(
        fmt::format("machine loop {} (line {}): {}", kernel_.loops[loop].name, kernel_.loops[loop].line, text));
  }

  [[nodiscard]] Expr entries_of(int loop) const {
    return view_.over(1, kernel_.loops[loop].parent, kernel_.loops[loop].guard);
  }

  /// False if there is no telling what became of the loop.
  bool add_loop(int loop, const std::vector<const Operation*>& operations) {
    for (const Tie& tie : ties_of(loop)) {
      if (tie.innermost) {
        add_innermost(loop, tie);
      } else {
        loops_.cycles += add_demand(tie.demand, view_.over(1 / tie.coverage.along, loop), loop);
      }
    }
    if (!ties_of(loop).empty() || operations.empty()) return true;
    const std::vector<int> around = kernel_.loops_around(loop);
    const auto host = std::ranges::find_if(around, [&](int x) { return !ties_of(x).empty(); });
    const bool only_moves = std::ranges::all_of(operations, &Operation::is_access);
    for (const Tie& tie : host != around.end() ? ties_of(*host) : std::vector<Tie>{}) {
      const auto is_there = [&](const Operation* x) { return tie.lines.contains(x->line); };
      if (std::ranges::any_of(operations, is_there) && !(only_moves && tie.moves_blocks)) {
        remark(loop, "unrolled into the loop around it");
        return true;
      }
    }
    if (only_moves) add_block_move(loop, operations);
    // Collapsed loops are one machine loop, which is tied to the innermost.
    return only_moves || std::ranges::any_of(kernel_.children(loop), [&](int x) { return !ties_of(x).empty(); });
  }

  /// Adds all but the cycles, which it returns.
  Expr add_demand(const Demand& demand, const Expr& times, int loop) {
    const Unaligned unaligned = demand.has_vectors() ? unaligned_shares(view_, loop, demand.vector_bytes) : Unaligned{};
    const double split_loads = unaligned.loads * demand.vector_load_bytes / cache_line_bytes;
    const double split_stores = unaligned.stores * demand.vector_store_bytes / cache_line_bytes;
    loops_.vector_bytes = std::max(loops_.vector_bytes.constant_part(), demand.vector_bytes);
    loops_.instructions += demand.slots * times;
    loops_.loads += demand.loads * times;
    loops_.split_loads += split_loads * times;
    loops_.stores += demand.stores * times;
    loops_.split_stores += split_stores * times;
    loops_.loaded_bytes += demand.loaded_bytes * times;
    loops_.stored_bytes += demand.stored_bytes * times;
    loops_.calls += demand.calls * times;
    loops_.atomics += demand.atomics * times;
    const bool divides = demand.divider_cycles >= demand.cycles();
    (divides                ? loops_.divider_cycles
     : demand.has_vectors() ? loops_.vector_cycles
                            : loops_.scalar_cycles) += demand.cycles() * times;
    return demand.cycles() * times;
  }

  void add_block_move(int loop, const std::vector<const Operation*>& operations) {
    const double width = build_.core.move_bytes;
    Demand demand;
    for (const Operation* x : operations) {
      (x->op == Op::store ? demand.stored_bytes : demand.loaded_bytes) += x->bytes;
    }
    demand.loads = demand.loaded_bytes / width;
    demand.stores = demand.stored_bytes / width;
    demand.slots = demand.loads + demand.stores;
    demand.port_cycles = demand.stores;
    loops_.cycles += add_demand(demand, view_.over(1, loop), loop) + build_.core.move_call_cycles * entries_of(loop);
    remark(loop, "a block move");
  }

  /// The iterations that are left after steps of `along`, in the mean if the trips vary.
  static Expr left_over(const Expr& trips, const Expr& mean, double along) {
    if (along == 1) return 0;
    return contains(trips, Role::counter) || contains(trips, Role::data) ? min(mean, (along - 1) / 2)
                                                                         : mod(mean, along);
  }

  void add_innermost(int index, const Tie& tie) {
    const Loop& loop = kernel_.loops[index];
    const Coverage& coverage = tie.coverage;
    const int direction = coverage.interchanged ? loop.parent : index;
    if (coverage.interchanged) interchanged_.insert(index);
    if (tie.demand.has_vectors()) side_by_side_[index] = coverage.across;
    const Expr& trips = kernel_.loops[direction].trips;
    const Expr length =
        kernel_.define("length_" + loop.name, "mean iterations", per(view_.over(1, direction), entries_of(direction)));
    const Expr all = view_.over(1, index);
    const Expr entries = (coverage.interchanged ? per(all, length) : entries_of(index)) / coverage.across;
    Expr iterations = all / coverage.iterations();
    const Expr turns = length / coverage.along;

    Expr busy;
    double along = coverage.along;
    for (const auto& [smaller, demand] : tie.remainders) {
      const Expr elements = entries * (left_over(trips, length, along) - left_over(trips, length, smaller));
      busy += add_demand(demand, elements / smaller, index);
      iterations -= elements / coverage.along;
      along = smaller;
    }
    busy += add_demand(tie.demand, iterations, index) + entries * exit_cycles(trips, turns);
    const Expr waiting = chain_cycles(index, tie, turns) * all / coverage.iterations();
    loops_.chain_cycles += waiting;
    loops_.depth_cycles += depth_cycles(tie) * iterations;
    const bool never_waits = std::max(tie.waits.recurrence_cycles, depth_cycles(tie)) <= tie.demand.cycles();
    loops_.cycles += never_waits ? busy : max(busy, waiting);
    loops_.chased_loads += std::round(100 * tie.waits.chased_loads) / 100 * iterations * distant_share(index);
    if (!tie.demand.has_vectors()) add_branches(index, tie.waits, iterations);
    remark(index,
           fmt::format(
               "{} at a time{}{}; {:.3g} cycles to issue, {:.3g} on ports, {:.3g} dividing, {:.3g} in a recurrence",
               coverage.iterations(), tie.demand.has_vectors() ? " in vectors" : "",
               coverage.interchanged ? ", interchanged" : "", tie.demand.issue_cycles, tie.demand.port_cycles,
               tie.demand.divider_cycles, tie.waits.recurrence_cycles));
  }

  /// Of a loop's loads at computed places, the share that a profile saw land far from all recent ones.
  [[nodiscard]] double distant_share(int loop) const {
    std::optional<double> share;
    for (const int index : kernel_.operations_in(loop)) {
      const Operation& x = kernel_.operations[index];
      if (x.irregular && x.spread) share = std::max(share.value_or(0), 1 - x.spread->locality);
    }
    return share.value_or(1);
  }

  /// Whether an address comes from a variable that the loop advances only in some iterations, as a merge does.
  [[nodiscard]] bool follows_cursor(int address, int loop, int depth = 4) const {
    if (address == none || depth == 0 || kernel_.operations[address].loop != loop) return false;
    const Operation& x = kernel_.operations[address];
    return x.op == Op::carried ||
           std::ranges::any_of(x.operands, [&](int part) { return follows_cursor(part, loop, depth - 1); });
  }

  /// An address may look computed in the machine code and yet advance evenly in the source.
  void add_branches(int index, const Waits& waits, const Expr& iterations) {
    const bool searches = std::ranges::any_of(kernel_.operations_in(index), [&](int inside) {
      const Operation& x = kernel_.operations[inside];
      return x.irregular || x.op == Op::call || (x.op == Op::load && follows_cursor(x.operands[0], index));
    });
    (searches ? loops_.random_branches : loops_.data_branches) += waits.random_branches * iterations;
    loops_.data_branches += waits.data_branches * iterations;
    // A compiler may give each side of a branch a loop of its own, so that the test on data becomes that loop's exit.
    const Loop& loop = kernel_.loops[index];
    if (!loop.exits_early && !contains(loop.trips, Role::data)) {
      (searches ? loops_.random_branches : loops_.data_branches) += 0.5 * waits.data_exits * iterations;
    }
  }

  /// A loop's end is foreseen if it always comes after the same few turns, and in part if they change slowly.
  [[nodiscard]] Expr exit_cycles(const Expr& trips, const Expr& turns) const {
    const Core& core = build_.core;
    if (contains(trips, Role::data)) return core.exit_cycles;
    const Expr beyond = turns / core.foreseen_turns;
    return core.exit_cycles * min(1, contains(trips, Role::counter) ? beyond + 0.25 : max(0, beyond - 1));
  }

  /// An iteration's own chain overlaps with those of the iterations that fit the window.
  [[nodiscard]] double depth_cycles(const Tie& tie) const {
    return tie.waits.depth_cycles / (1 + build_.core.window / std::max(1.0, tie.demand.slots));
  }

  /// For each machine iteration. The recurrences of successive runs of a short loop overlap, unless they are one.
  [[nodiscard]] Expr chain_cycles(int index, const Tie& tie, const Expr& turns) const {
    const int parent = kernel_.loops[index].parent;
    const double recurrence = tie.waits.recurrence_cycles;
    const double depth = depth_cycles(tie);
    const bool is_item = index == view_.phase.item && !view_.phase.parallel.empty();
    if (recurrence <= std::max(depth, tie.demand.cycles()) || parent == body || is_item ||
        kernel_.loops[parent].ordered || kernel_.loops[parent].reductions > 0) {
      return std::max(recurrence, depth);
    }
    const double between = ties_of(parent).empty() ? 0 : ties_of(parent).front().demand.slots;
    const Expr slots = turns * tie.demand.slots + between;
    return recurrence * per(slots, slots + build_.core.window);
  }

  const PhaseView& view_;
  Kernel& kernel_;
  const Build& build_;
  std::map<int, std::vector<const Operation*>> work_;  ///< The phase's loops, with what their own bodies issue.
  std::set<int> interchanged_;
  std::map<int, double> side_by_side_;
  std::vector<std::string> remarks_;
  MachineFormulas loops_;
};

/// Whether an earlier loop of the same parallel region has started the threads.
bool joins_team(const PhaseView& view) {
  const Pool<Loop>& loops = view.kernel.loops;
  const int region = loops[view.phase.root].directive.region;
  return region != none && std::any_of(loops.begin(), loops.begin() + view.phase.root, [&](const Loop& earlier) {
           return earlier.directive.region == region && view.kernel.typical(share_of(view.kernel, earlier.guard)) > 0;
         });
}

}  // namespace

Form compiled_form(Kernel& kernel, Form form, const Build& build) {
  form.on = {"cpu"};
  form.architectures = build.architectures;
  for (FormLeaf& leaf : form.leaves) {
    const PhaseView view(kernel, leaf.phase);
    PhaseLowering lowering(view, build);
    std::optional<MachineFormulas> loops = lowering.lower();
    if (!loops) {
      leaf.remarks = {"its loops were not found in the machine code, so it is forecast from its counts"};
      continue;
    }
    if (!leaf.phase.parallel.empty()) (joins_team(view) ? loops->barriers : loops->forks) = 1;
    add_first_touches(view, form.ported, *loops);
    if (!lowering.interchanged().empty()) leaf.work.reuse = reuse_if_interchanged(view, lowering.interchanged());
    leaf.remarks = lowering.remarks();
    leaf.compiled = *std::move(loops);
  }
  return form;
}

}  // namespace roofcast::analysis::cpu
