#include "hardware/rates/operators.hpp"

#include "hardware/rates.hpp"

namespace roofcast::detail {

OperatorRates make_operator_rates(const FigureView& device, const Rates& common, const Corrections& corrections) {
  OperatorRates rates{.owned = corrections};
  const double cycle_s = common.cycle_s > 0 ? common.cycle_s : cost_of(device.estimate("clock"));
  for (std::size_t family = index_of(first_named_operator); family < operator_names.size(); ++family) {
    const FigureView stated = device.under("operator").under(operator_names[family]);
    const OperatorFigures typical = typical_operator(device.kind(), static_cast<Operator>(family));
    rates.costs[family] = {.setup_s = stated.get("setup", typical.setup) * cycle_s,
                           .step_s = stated.get("step", typical.step) * cycle_s,
                           .element_s = stated.get("element", typical.element) * cycle_s * common.per_core,
                           .arithmetic_slowdown = 1 / stated.get("arithmetic_share", typical.arithmetic_share),
                           .traffic_slowdown = 1 / stated.get("traffic_share", typical.traffic_share)};
  }
  for (const auto& correction : corrections) {
    const CorrectionRules& stated = correction->stated();
    for (std::size_t precision = 0; precision < precision_names.size(); ++precision) {
      if (!stated.precisions[precision]) continue;
      const Correction* chosen =
          choose_correction(corrections, stated.family, static_cast<Precision>(precision), common.cores);
      rates.corrections[precision][index_of(stated.family)] = chosen;
      rates.corrects_products[precision] |= chosen != nullptr && stated.family < Operator::fft;
    }
  }
  rates.awkward_slowdown = device.or_typical("library.awkward_length");
  if (device.kind() == DeviceKind::gpu) rates.winograd_saving = 1 - 1 / device.or_typical("library.winograd");
  const FigureView interval = device.under("interval");
  rates.uncorrected_spread = interval.or_typical("operator");
  rates.corrected_spread = interval.or_typical("corrected") + extrapolation_spread(device);
  return rates;
}

}  // namespace roofcast::detail
