#include "analysis/lower/calls.hpp"

#include <fmt/format.h>

namespace roofcast::analysis {

std::vector<CallPhase> call_phases(const Kernel& kernel) {
  std::vector<CallPhase> phases;
  for (LibraryCall call : kernel.library_calls) {
    const Operation& operation = kernel.operations[call.operation];
    Expr volume = 1;
    for (auto& [name, size] : call.sizes) {
      if (contains(size, Role::counter)) volume *= size;
      size = at_middle(kernel, size);
    }
    // Where sizes change from call to call, their product decides the work.
    call.times *= call.profiled_calls
                      ? *call.profiled_calls
                      : per(total(kernel, volume, operation.loop, operation.guard), at_middle(kernel, volume));
    phases.push_back({fmt::format("{}, {}", kernel.line_name(operation.line), operation.name), std::move(call)});
  }
  return phases;
}

}  // namespace roofcast::analysis
