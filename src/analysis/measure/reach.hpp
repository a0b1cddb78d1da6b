#pragma once

#include <functional>

#include "analysis/model/kernel.hpp"

namespace roofcast::analysis {

using formula::Range;

/// The least and greatest values of a formula while all loops run, by interval arithmetic. `leaf` gives those of
/// parameters and data.
[[nodiscard]] Range reach_of(const Kernel& kernel, const Expr& expr, const std::function<Range(const Symbol&)>& leaf);

}  // namespace roofcast::analysis
