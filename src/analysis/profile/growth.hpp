#pragma once

#include <vector>

#include "analysis/model/formulas.hpp"

namespace roofcast::analysis {

struct Sample {
  double size = 0;
  double value = 0;
};

/// A formula of `size` for a count. The samples come by rising size. It passes through the last two, and is of the
/// kind that foresees the others best: a power of the size plus a margin, or a constant plus a power or a logarithm.
/// One that grows faster than the size to the power of `usual_degree` must fit well to be believed.
[[nodiscard]] Expr growth_of(const Expr& size, std::vector<Sample> samples, double usual_degree);

}  // namespace roofcast::analysis
