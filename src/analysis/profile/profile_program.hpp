#pragma once

#include "program/source_request.hpp"

namespace roofcast::analysis {

/// Runs the program at the request's small sizes, and analyses each region that matters with what the runs showed.
[[nodiscard]] SourceAnswer profiled_workload(const SourceRequest& request);

}  // namespace roofcast::analysis
