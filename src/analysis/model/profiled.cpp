#include "analysis/model/profiled.hpp"

#include <algorithm>

#include "analysis/model/counting.hpp"

namespace roofcast::analysis {

std::optional<Expr> equivalent_calls(const Kernel& kernel, int nest) {
  if (!kernel.profiled_calls) return 1;
  int busiest = body;
  double most = 0;
  double all = 0;
  for (const int index : kernel.subtree(nest)) {
    const Loop& loop = kernel.loops[index];
    const auto works = [&](int x) { return kernel.operations[x].loop == index && kernel.operations[x].op > Op::free; };
    const double operations = static_cast<double>(std::ranges::count_if(kernel.operations_in(index), works)) *
                              kernel.typical(index == body ? *kernel.profiled_calls : loop.profiled_iterations);
    all += operations;
    if (loop.origin != nullptr && operations > most) {
      busiest = index;
      most = operations;
    }
  }
  if (all < kernel.least_operations) return std::nullopt;
  if (busiest == body) return kernel.profiled_calls;
  Expr in_one_call;
  for (int index = 1; index < kernel.loops.count(); ++index) {
    const Loop& copy = kernel.loops[index];
    if (copy.origin == kernel.loops[busiest].origin) in_one_call += total(kernel, 1, index, copy.guard);
  }
  return kernel.define("calls", "of the longest, that make up the profile's count",
                       per(kernel.loops[busiest].profiled_iterations, in_one_call));
}

}  // namespace roofcast::analysis
