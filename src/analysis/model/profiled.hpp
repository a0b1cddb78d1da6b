#pragma once

#include <optional>

#include "analysis/model/kernel.hpp"

namespace roofcast::analysis {

/// A region of a profiled program describes its longest call. This is how many such calls make up what the profile
/// counted of a nest: 1 without a profile, and nothing if the nest is too small to matter.
[[nodiscard]] std::optional<Expr> equivalent_calls(const Kernel& kernel, int nest);

}  // namespace roofcast::analysis
