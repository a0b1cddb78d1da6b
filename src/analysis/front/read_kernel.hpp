#pragma once

#include "analysis/front/ir/module.hpp"
#include "analysis/front/read/observations.hpp"

namespace roofcast::analysis {

/// Reads the module's function with its callees, as written. Nothing is run.
[[nodiscard]] Kernel read_kernel(Module& module, const SourceRequest& request);

/// Reads one region of a profiled program, without the regions that it calls. `program` has the parameters.
[[nodiscard]] Kernel read_region(const Module& module, llvm::Function& region, const Observations& observed,
                                 const Kernel& program);

}  // namespace roofcast::analysis
