#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "analysis/lower/calls.hpp"
#include "analysis/lower/cpu/objects.hpp"
#include "analysis/views/view.hpp"
#include "plan/machine_loops.hpp"
#include "plan/pipelines.hpp"

// What a function becomes on each kind of target, in the shape of a workload file's `forms`.

namespace roofcast::analysis {

struct FormLeaf {
  Phase phase;
  Formulas work;
  std::vector<std::string> remarks;
  std::variant<std::monostate, detail::BasicMachineLoops<Expr>, detail::BasicPipelines<Expr>> compiled;
  Expr host_s;
};

struct Form {
  std::vector<std::string> on;  ///< Kinds of device; all if empty.
  std::vector<std::string> architectures;
  std::optional<bool> port;
  bool ported = false;  ///< It is not the code as written.
  std::vector<FormLeaf> leaves;
};

/// An outermost loop of the function, or of a time loop. A target takes the first form that it matches.
struct Nest {
  std::string name;
  std::vector<Form> forms;
  int operation = 0;  ///< Its first.
};

struct LoweredKernel {
  Formulas memory;  ///< The fields that hold for all phases.
  std::vector<Nest> nests;
  std::vector<CallPhase> calls;
};

/// Runs the passes of model/ on a kernel as it was read, and the views on each of its phases.
[[nodiscard]] LoweredKernel lower_kernel(Kernel& kernel, cpu::Objects& objects);

}  // namespace roofcast::analysis
