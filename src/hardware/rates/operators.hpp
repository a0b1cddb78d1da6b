#pragma once

#include <array>

#include "hardware/correction.hpp"
#include "hardware/rates/figure_view.hpp"

namespace roofcast::detail {

struct Rates;

/// What a library spends on one operator. See figures/operators.cpp for each.
struct OperatorCosts {
  double setup_s = 0;
  double step_s = 0;
  double element_s = 0;  ///< With all cores at work.
  double arithmetic_slowdown = 1;
  double traffic_slowdown = 1;
};

struct OperatorRates {
  std::array<OperatorCosts, operator_names.size()> costs;
  /// By precision, then by operator. Null where there is none.
  std::array<std::array<const Correction*, operator_names.size()>, precision_names.size()> corrections{};
  std::array<bool, precision_names.size()> corrects_products{};
  Corrections owned;
  double awkward_slowdown = 1;
  double winograd_saving = 0;  ///< As a share of the products.
  double uncorrected_spread = 0;
  double corrected_spread = 0;  ///< Beside the correction's own.
};

OperatorRates make_operator_rates(const FigureView& device, const Rates& common, const Corrections& corrections);

}  // namespace roofcast::detail
