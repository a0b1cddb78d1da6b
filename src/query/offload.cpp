#include "roofcast/offload.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "query/hot_spots.hpp"
#include "query/mix.hpp"

namespace roofcast {
namespace {

/// A host and an accelerator with the options that each is asked with.
class OffloadPair {
 public:
  OffloadPair(const Device& host, const Device& accelerator, const Options& options)
      : host_(&host), accelerator_(&accelerator), options_(options) {
    if (host.kind() != DeviceKind::cpu) {
      throw InputError(fmt::format("the host must be a CPU, and {} is none", quote(host.name())));
    }
    if (!accelerator.figure("host_link.bandwidth") && !accelerator.figure("host_link.sustained")) {
      throw InputError(fmt::format("nothing can be offloaded to {}: it has no host link", quote(accelerator.name())));
    }
  }

  [[nodiscard]] OffloadPair with_iterations(double iterations) const {
    OffloadPair other = *this;
    other.options_.iterations = iterations;
    return other;
  }

  [[nodiscard]] Prediction on_host(const detail::MixWork& work) const {
    return work.on(*host_, with(Residency::device));
  }
  [[nodiscard]] Prediction resident(const detail::MixWork& work) const {
    return work.on(*accelerator_, with(Residency::device));
  }
  [[nodiscard]] Prediction offloaded(const detail::MixWork& work) const {
    return work.on(*accelerator_, with(Residency::host));
  }

  [[nodiscard]] double speedup(const detail::MixWork& work) const { return speedup_of(on_host(work), offloaded(work)); }

  /// Zero where the accelerator's time is infinite or only a lower bound.
  static double speedup_of(const Prediction& host, const Prediction& accelerator) {
    return rankable(accelerator) && accelerator.time_s > 0 ? host.time_s / accelerator.time_s : 0;
  }

 private:
  [[nodiscard]] Options with(Residency data) const {
    Options options = options_;
    options.data = data;
    return options;
  }

  const Device* host_;
  const Device* accelerator_;
  Options options_;
};

/// Narrows a step at one end of which `holds` is true, and returns the size nearest to the other end at which it is.
template <class Holds>
double edge_of(double inside, double outside, bool whole, Holds holds) {
  constexpr int halvings = 60;
  for (int step = 0; step < halvings; ++step) {
    const double middle = whole ? std::floor((inside + outside) / 2) : (inside + outside) / 2;
    if (middle == inside || middle == outside) {
      break;
    }
    (holds(middle) ? inside : outside) = middle;
  }
  return inside;
}

std::vector<double> offload_scan(const Range& range, bool whole) {
  constexpr double sizes_per_decade = 16;
  if (!(range.low > 0 && range.low <= range.high && std::isfinite(range.high / range.low))) {
    throw InputError("a range of sizes must start above zero and rise");
  }
  const double steps = std::max(std::ceil(sizes_per_decade * std::log10(range.high / range.low)), 1.0);
  std::vector<double> sizes;
  for (int step = 0; step < steps; ++step) {
    const double size = range.low * std::pow(range.high / range.low, step / steps);
    sizes.push_back(whole ? std::round(size) : size);
  }
  sizes.push_back(range.high);
  return sizes;
}

/// Seconds of the same scalar arithmetic on one core.
double scalar_sample_s(const Device& device) {
  return predict(Work{.flops = 1e10, .as_written = true, .work_items = 1, .scalar_share = 1}, device).time_s;
}

}  // namespace

OffloadPayoff offload_payoff(Mix mix, const Device& host, const Device& accelerator, const Options& options) {
  constexpr double most_iterations = 1e12;
  const OffloadPair pair(host, accelerator, options);
  const detail::MixWork work(mix);
  OffloadPayoff payoff{pair.on_host(work), pair.offloaded(work)};
  payoff.speedup = OffloadPair::speedup_of(payoff.on_host, payoff.offloaded);
  payoff.pays = payoff.speedup > 1;
  payoff.resident_speedup = OffloadPair::speedup_of(payoff.on_host, pair.resident(work));
  const auto pays_with = [&](double iterations) { return pair.with_iterations(iterations).speedup(work) > 1; };
  if (pays_with(most_iterations)) {
    payoff.break_even_iterations = edge_of(most_iterations, 0, true, pays_with);
  }
  return payoff;
}

OffloadPort offload_port(const Problem& problem, const Device& host, const Device& accelerator,
                         const Options& options) {
  const Prediction whole = OffloadPair(host, accelerator, options).offloaded(detail::MixWork({&problem, 1}));
  const double footprint_bytes = problem.workload.at(problem.arguments(), problem.precision).footprint_bytes;
  const std::vector<detail::HotSpot> on_host = detail::hot_spots(problem, host, options);
  std::map<std::string, std::optional<double>> ported_s;
  for (const detail::HotSpot& spot : detail::hot_spots(problem, accelerator, options)) {
    if (!spot.on_host) ported_s[spot.name] = spot.time_s;
  }
  // Control can come back to the host only as often as it has left it.
  double most_returns = 1;
  for (const detail::HotSpot& spot : on_host) {
    if (ported_s[spot.name].value_or(spot.time_s) < spot.time_s) most_returns = std::max(most_returns, spot.runs);
  }
  OffloadPort port{.copies_s = whole.terms[Term::transfer]};
  double host_s = 0;
  for (const detail::HotSpot& spot : on_host) {
    const double returns = std::clamp(spot.runs, 1.0, most_returns);
    const auto each = [&](double bytes) { return std::clamp(bytes / returns, 1.0, std::max(footprint_bytes, 1.0)); };
    Options copied = options;
    copied.data = Residency::host;
    const Work copy{.bytes = 1,
                    .to_device_bytes = each(spot.written_bytes),
                    .to_host_bytes = each(spot.bytes - spot.written_bytes)};
    OffloadRegion region{spot.name, spot.time_s, ported_s[spot.name],
                         returns * predict(copy, accelerator, copied).terms[Term::transfer]};
    if (spot.bytes == 0) region.copies_s = 0;
    region.moves = region.accelerator_s.value_or(HUGE_VAL) < region.host_s + region.copies_s;
    if (region.moves) {
      port.moved_s += region.accelerator_s.value_or(0);
    } else {
      port.staying_s += region.host_s;
      port.copies_s += region.copies_s;
    }
    host_s += spot.time_s;
    port.regions.push_back(std::move(region));
  }
  port.speedup = host_s / (port.moved_s + port.staying_s + port.copies_s);
  if (whole.feasible && port.speedup > 1) return port;
  for (OffloadRegion& region : port.regions) region.moves = false;
  return {.regions = std::move(port.regions), .staying_s = host_s};
}

OffloadSizes offload_sizes(Mix mix, const Range& range, const Device& host, const Device& accelerator,
                           const Options& options) {
  const OffloadPair pair(host, accelerator, options);
  std::vector<Problem> problems(mix.begin(), mix.end());
  const auto speedup_at = [&](double size) {
    detail::set_parameters(problems, range.parameters, size);
    return pair.speedup(detail::MixWork(problems));
  };
  const bool whole = range.low == std::floor(range.low) && range.high == std::floor(range.high);
  std::vector<double> sizes = offload_scan(range, whole);
  const auto first_above = [&](double speedup) -> std::optional<double> {
    const auto above = [&](double size) { return speedup_at(size) > speedup; };
    const auto found = std::ranges::find_if(sizes, above);
    if (found == sizes.end()) {
      return std::nullopt;
    }
    return found == sizes.begin() ? *found : edge_of(*found, *std::prev(found), whole, above);
  };

  OffloadSizes result;
  for (const double size : sizes) {
    const double speedup = speedup_at(size);
    result.best_speedup = std::isfinite(speedup) ? std::max(result.best_speedup, speedup) : result.best_speedup;
  }
  result.break_even = first_above(1);
  result.half_speedup = first_above(std::max(result.best_speedup / 2, 1.0));
  std::ranges::reverse(sizes);
  result.pays_up_to = first_above(1);
  return result;
}

ExecutionModes execution_modes(Mix mix, const OffloadProgram& program, const Device& host, const Device& accelerator,
                               const Options& options) {
  if (!(program.calls >= 1 && program.serial_s >= 0 && std::isfinite(program.calls + program.serial_s))) {
    throw InputError("a program needs one call or more, and a serial time that is not negative");
  }
  const OffloadPair pair(host, accelerator, options);
  const detail::MixWork work(mix);
  const double offloaded_s = pair.offloaded(work).time_s;
  ExecutionModes modes{program.calls * (pair.on_host(work).time_s + program.serial_s),
                       program.calls * (offloaded_s + program.serial_s)};
  if (accelerator.kind() == DeviceKind::vector && std::isfinite(offloaded_s)) {
    const double resident_s = pair.resident(work).time_s;
    const double slowdown = scalar_sample_s(accelerator) / scalar_sample_s(host);
    modes.native_s = offloaded_s + (program.calls - 1) * resident_s + program.calls * slowdown * program.serial_s;
    if (slowdown > 1) {
      modes.serial_limit_s = (offloaded_s - resident_s) * (1 - 1 / program.calls) / (slowdown - 1);
    }
  }
  return modes;
}

}  // namespace roofcast
