#pragma once

#include "plan/library_call.hpp"
#include "price/evaluate.hpp"

// A library's operator: its counts, at the shares of the device's rates that the operator reaches, and then what it
// spends on elements and on dependent steps. docs/operators.md has the formula.

namespace roofcast::detail::ROOFCAST_ISA {

/// The work of an ideal kernel that takes as long for arithmetic and traffic as the library does.
inline Work issued_work(const Work& counts, const LibraryCall& call, const OperatorCosts& costs) {
  Work issued = counts;
  issued.precision = precision_run(call.family, counts.precision);
  const Product<double>& shape = counts.product;
  if (is_product(counts)) issued.flops = 2 * shape.m * shape.n * shape.k * max(shape.batch, 1.0);
  for (double* count : {&issued.flops, &issued.operations.multiply_adds, &issued.operations.simple,
                        &issued.operations.integer, &issued.operations.transcendentals}) {
    *count *= costs.arithmetic_slowdown;
  }
  for (double* bytes : {&issued.bytes, &issued.written_bytes, &issued.updated_bytes}) {
    *bytes *= call.passes * costs.traffic_slowdown;
  }
  return issued;
}

inline void price(const Query<double>& asked, const LibraryCall& call, Estimate<double>& estimate) {
  const OperatorRates& operators = *asked.device.operators;
  const ArithmeticRates& arithmetic = rates_in(asked.device, precision_run(call.family, asked.work.precision));
  // Only a GPU's matrix units need a convolution's channels padded, and its images turned round.
  const bool stays_unturned = call.family == Operator::conv2d && asked.device.kind == DeviceKind::gpu &&
                              arithmetic.datasheet_product_flop_s >= arithmetic.datasheet_flop_s;
  const OperatorCosts& costs = operators.costs[index_of(stays_unturned ? Operator::plain_conv2d : call.family)];
  Work counts = asked.work;
  if (stays_unturned && is_product(counts)) {
    Product<double>& shape = counts.product;
    const double flops = counts.flops * (1 - min(call.winograd, 1.0) * operators.winograd_saving);
    shape.k = max(flops / (2 * shape.m * shape.n * max(shape.batch, 1.0)), 1.0);
  }
  const Work issued = issued_work(counts, call, costs);
  forecast_counts(Query<double>{issued, asked.device, arithmetic, asked.options, asked.job_s}, estimate);

  // Waiting draws no power.
  Activity<double>& activity = estimate.activity;
  for (double* busy_s : {&activity.arithmetic_s, &activity.product_s, &activity.issue_s}) {
    *busy_s /= max(costs.arithmetic_slowdown, 1.0);
  }
  activity.memory_bytes /= costs.traffic_slowdown;
  for (double& bytes : activity.cache_bytes) bytes /= costs.traffic_slowdown;

  Terms& terms = estimate.terms;
  const double elements_s = stays_unturned ? 0 : call.elements * costs.element_s;
  const double steps_s = (stays_unturned ? min(call.steps, 1.0) : call.steps) * costs.step_s;
  const double running_s = overlap(1.0, estimate.time_s - terms[Term::launch], elements_s);
  terms[Term::launch] += costs.setup_s;
  terms[Term::issue] += elements_s;
  terms[Term::chain] += steps_s;
  estimate.time_s = terms[Term::launch] + steps_s + running_s;
  estimate.spread = asked.device.spread + operators.uncorrected_spread;
  if (asked.device.kind == DeviceKind::vector || asked.device.kind == DeviceKind::fpga) {
    estimate.note(Note::outside_validation);
  }

  const double work = work_trait(asked.work);
  const Correction* correction =
      operators.corrections[static_cast<std::size_t>(issued.precision)][index_of(call.family)];
  const auto bin = [&](std::size_t trait) { return bins::of(trait == 0 ? work : call.traits[trait]); };
  apply(Query<double>{asked.work, asked.device, arithmetic, asked.options},
        look_up(correction, issued.precision, work, correction != nullptr ? correction->traits() : 0, bin), estimate);
}

}  // namespace roofcast::detail::ROOFCAST_ISA
