#include "analysis/model/phases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/model/counting.hpp"

namespace roofcast::analysis {
namespace {

/// A sum that is shorter than this is done sooner by one thread than by a kernel of its own.
constexpr double shortest_parallel_sum = 256;
constexpr std::size_t most_collapsed = 3;

bool has_pragma(const Kernel& kernel, int loop) {
  return std::ranges::any_of(kernel.subtree(loop), [&](int inner) { return kernel.loops[inner].collapse > 0; });
}

bool is_independent(const Loop& loop) { return loop.obstacle.empty() || loop.simd; }

/// Whether the only loop inside `outer` can join it in one space of parallel iterations.
bool can_join(const Kernel& kernel, int outer, int inner) {
  const Loop& loop = kernel.loops[inner];
  if (loop.collapse == 0 && !is_independent(loop)) return false;
  if (loop.reductions > kernel.loops[outer].reductions || (!loop.carries.empty() && loop.reductions == 0)) return false;
  return std::ranges::none_of(kernel.operations_in(outer), [&](int index) {
    const Operation& operation = kernel.operations[index];
    const bool uses_sum = loop.reductions > 0 && operation.op > Op::add && operation.op <= Op::compare;
    return operation.loop == outer && (operation.op == Op::store || uses_sum);
  });
}

std::vector<int> parallel_loops(const Kernel& kernel, int root, Way way) {
  const Loop& first = kernel.loops[root];
  std::vector<int> loops{root};
  for (int covered = first.collapse - 1; kernel.children(loops.back()).size() == 1; --covered) {
    const int next = kernel.children(loops.back()).front();
    const Loop& inner = kernel.loops[next];
    const bool wanted = first.directive.target
                            ? inner.collapse > 0
                            : way == Way::gpu_port || (first.collapse == 0 && loops.size() < most_collapsed);
    if (covered <= 0 && !inner.same_axis && !(wanted && can_join(kernel, loops.back(), next))) break;
    loops.push_back(next);
    covered = std::max(covered, inner.collapse);
  }
  return loops;
}

/// A port lays the loop with the most unit-stride accesses across the warp, unless a directive has chosen one.
void put_contiguous_last(const Kernel& kernel, std::vector<int>& loops) {
  const auto is_split = [&](int loop) { return kernel.loops[loop].same_axis; };
  const Loop& root = kernel.loops[loops.front()];
  if (root.directive.target || root.collapse >= std::ssize(loops) || std::ranges::any_of(loops, is_split)) return;
  const auto contiguous = [&](int loop) {
    return std::ranges::count_if(kernel.operations_in(loops.front()), [&](int index) {
      const Operation& x = kernel.operations[index];
      return x.is_access() && std::abs(kernel.stride(x.offset, loop).constant().value_or(0)) == x.bytes;
    });
  };
  const auto best = std::ranges::max_element(loops.rbegin(), loops.rend(), {}, contiguous).base();
  std::rotate(best - 1, best, loops.end());
}

/// A port leaves the parallel loops that a nest has, unless it can take them in.
bool is_spread(const Kernel& kernel, int index, Way way) {
  if (kernel.loops[index].collapse > 0) return true;
  if (way == Way::as_written || !is_independent(kernel.loops[index])) return false;
  return !has_pragma(kernel, index) || std::ranges::any_of(parallel_loops(kernel, index, way), [&](int x) {
    return kernel.loops[x].collapse > 0 && !kernel.loops[x].directive.target;
  });
}

bool has_parallel_inside(const Kernel& kernel, int index, Way way) {
  return std::ranges::any_of(kernel.subtree(index), [&](int inner) {
    const Loop& loop = kernel.loops[inner];
    if (loop.collapse > 0 || way == Way::as_written || !is_independent(loop)) return loop.collapse > 0;
    return loop.reductions == 0 || !kernel.children(inner).empty() ||
           kernel.typical(loop.trips) >= shortest_parallel_sum;
  });
}

/// Whether the loops inside have other lengths, or sweep other data, from one iteration to the next.
bool moves_inner_loops(const Kernel& kernel, int index) {
  const Expr& counter = kernel.loops[index].counter;
  const auto is_moved = [&](int operation) {
    const Expr& offset = kernel.operations[operation].offset;
    return contains(offset, counter) && kernel.innermost(offset) != index;
  };
  const auto is_resized = [&](int inner) { return contains(kernel.loops[inner].trips, counter); };
  return std::ranges::any_of(kernel.operations_in(index), is_moved) ||
         std::ranges::any_of(kernel.subtree(index), is_resized);
}

void collect_phases(const Kernel& kernel, int index, Way way, std::vector<Phase>& phases) {
  const Loop& loop = kernel.loops[index];
  const bool parallel = is_spread(kernel, index, way);
  if (loop.only_repeats || (!parallel && has_parallel_inside(kernel, index, way))) {
    for (const int child : kernel.children(index)) collect_phases(kernel, child, way, phases);
    return;
  }
  Phase phase{.name = kernel.line_name(loop.line), .root = index, .item = loop.parent};
  if (parallel) phase.parallel = parallel_loops(kernel, index, way);
  if (parallel) phase.item = phase.parallel.back();
  if (parallel && way == Way::gpu_port) put_contiguous_last(kernel, phase.parallel);
  phase.repeats = total(kernel, 1, loop.parent, loop.guard);
  for (phase.nest = index; !kernel.loops[kernel.loops[phase.nest].parent].only_repeats;) {
    phase.nest = kernel.loops[phase.nest].parent;
  }
  if (kernel.loops[phase.nest].copy_of != none) phase.nest = kernel.loops[phase.nest].copy_of;
  phases.push_back(std::move(phase));
}

/// Code between nests joins the next nest in the same loop, or else the last one.
void assign_operations(const Kernel& kernel, std::vector<Phase>& phases) {
  Pool<std::size_t> owners;
  owners.assign(kernel.loops.size(), phases.size());
  for (std::size_t i = 0; i < phases.size(); ++i) {
    for (const int loop : kernel.subtree(phases[i].root)) owners[loop] = i;
  }
  std::size_t reached = 0;
  for (int index = 0; index < kernel.operations.count(); ++index) {
    const int loop = kernel.operations[index].loop;
    if (owners[loop] < phases.size()) reached = owners[loop] + 1;
    const bool next = owners[loop] == phases.size() &&
                      (reached == 0 || (reached < phases.size() && kernel.encloses(loop, phases[reached].root)));
    phases[next ? reached : reached - 1].operations.push_back(index);
  }
}

/// Arithmetic that a phase has taken in from around it counts even at sizes at which its own nest never starts.
void keep_surrounding_work(const Kernel& kernel, Phase& phase) {
  const Loop& root = kernel.loops[phase.root];
  const bool surrounded = std::ranges::any_of(phase.operations, [&](int index) {
    const Operation& x = kernel.operations[index];
    const bool beside = x.loop == root.parent && implies(x.guard, root.guard);
    return x.flops > 0 && !beside && !kernel.encloses(phase.root, x.loop);
  });
  if (surrounded) phase.repeats = choose(phase.repeats, phase.repeats, 1);
}

/// From the access to it that a profile saw most often.
void describe_profiled_table(Kernel& kernel, const Phase& phase, int array) {
  Spread busiest{.bytes = kernel.arrays[array].table_bytes, .locality = 0.999};
  for (const int index : phase.operations) {
    const Operation& x = kernel.operations[index];
    if (x.irregular && x.array == array && x.spread && x.spread->accesses > busiest.accesses) busiest = *x.spread;
  }
  kernel.arrays[array].random_share = 1 - std::min(busiest.locality, 0.999);
  kernel.arrays[array].table_bytes = busiest.bytes + kernel.arrays[array].table_stride;
}

}  // namespace

void describe_tables(Kernel& kernel, const Phase& phase) {
  for (const int index : phase.operations) {
    const Operation& access = kernel.operations[index];
    if (!access.irregular) continue;
    Array& array = kernel.arrays[access.array];
    if (!array.random_share.is_zero()) continue;
    if (kernel.profiled_calls) {
      describe_profiled_table(kernel, phase, access.array);
      continue;
    }
    array.random_share =
        1 - share_parameter(
                kernel.claim_name(array.name + "_locality"),
                fmt::format("share of the indirect accesses to {} that land beside a recent one", array.name), 0);
    if (!array.table_bytes.is_zero()) continue;
    const int loop = phase.parallel.empty() ? phase.root : phase.item;
    const Expr items = per(total(kernel, 1, loop, kernel.loops[loop].guard), phase.repeats);
    const Expr given = size_parameter(kernel.claim_name(array.name + "_elements"),
                                      fmt::format("elements of {}; 0 means one for each iteration of the loop on {}",
                                                  array.name, kernel.line_name(kernel.loops[phase.root].line)),
                                      0);
    array.table_bytes =
        kernel.define(array.name + "_bytes", "size of " + array.name, choose(given, given, items) * array.table_stride);
  }
}

std::vector<int> find_nests(Kernel& kernel, int around) {
  kernel.loops[around].only_repeats = true;
  std::vector<int> nests;
  for (const int index : kernel.children(around)) {
    const Loop& loop = kernel.loops[index];
    const bool repeats = loop.collapse == 0 && !is_independent(loop) && !moves_inner_loops(kernel, index) &&
                         has_parallel_inside(kernel, index, Way::cpu_port);
    std::ranges::copy(repeats ? find_nests(kernel, index) : std::vector{index}, std::back_inserter(nests));
  }
  return nests.empty() ? std::vector{body} : nests;
}

std::vector<Phase> find_phases(const Kernel& kernel, Way way) {
  std::vector<Phase> phases;
  for (const int loop : kernel.children(body)) collect_phases(kernel, loop, way, phases);
  if (phases.empty()) phases.push_back({.name = kernel.name});
  assign_operations(kernel, phases);
  std::map<std::string, int> uses;
  for (Phase& phase : phases) {
    if (const int use = ++uses[phase.name]; use > 1) phase.name += fmt::format(" ({})", use);
    keep_surrounding_work(kernel, phase);
  }
  return phases;
}

}  // namespace roofcast::analysis
