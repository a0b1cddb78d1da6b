#pragma once

#include <string_view>
#include <variant>

#include "plan/compiled_kernel.hpp"
#include "plan/library_call.hpp"
#include "plan/machine_loops.hpp"
#include "plan/pipelines.hpp"
#include "roofcast/prediction.hpp"

namespace roofcast::detail {

struct Leaf;

/// `Of<Demand>` for a library's call, a demand that a compiler's output gives, or nothing. Each has a `price` function.
template <template <class> class Of>
using AnyCompiled = std::variant<std::monostate, Of<LibraryCall>, Of<CompiledKernel>, Of<MachineLoops>, Of<Pipelines>>;

template <class Demand>
using Itself = Demand;
using Compiled = AnyCompiled<Itself>;

/// The kind of device that a compiler's output is made for. Any other prices the leaf's counts.
constexpr DeviceKind made_for(const CompiledKernel& /*kernel*/) { return DeviceKind::gpu; }
constexpr DeviceKind made_for(const MachineLoops& /*loops*/) { return DeviceKind::cpu; }
constexpr DeviceKind made_for(const Pipelines& /*loops*/) { return DeviceKind::fpga; }

/// One leaf of a program, lowered for a device at given sizes.
struct Step {
  Work counts;
  Compiled compiled;
  Notes notes;
  const Leaf* leaf = nullptr;  ///< Null for a Work that was filled by hand.
  double host_s = 0;           ///< To issue one execution to an accelerator, which works meanwhile.

  /// Then the accelerator has nothing to do, and waits.
  [[nodiscard]] bool is_hosts_alone() const { return host_s > 0 && counts.flops == 0 && counts.bytes == 0; }
};

}  // namespace roofcast::detail
