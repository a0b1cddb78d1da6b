#include "price/compose.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <type_traits>

#include "price/engine.hpp"
#include "price/guesses.hpp"
#include "price/total.hpp"
#include "program/instance.hpp"

namespace roofcast {
namespace detail {
namespace {

bool evaluate_compiled(const AnyCompiled<Formulas>& formulas, const Sizes& sizes, Precision precision,
                       Compiled& demand) {
  return std::visit(
      [&](const auto& one) {
        if constexpr (std::is_same_v<decltype(one), const std::monostate&>) {
          demand = one;
          return true;
        } else {
          using Demand = decltype(one.in(precision).prototype);
          return one.evaluate(sizes.values.data(), precision, demand.emplace<Demand>());
        }
      },
      formulas);
}

// NOLINTBEGIN(misc-no-recursion): the reader bounds how deeply choices nest
/// Lowers one instance for one device.
class Lowering {
 public:
  Lowering(const Instance& instance, const GuessSetting& guesses, const Device& device, const Options& options)
      : instance_(instance),
        sizes_(instance.sizes()),
        device_(device),
        options_(options),
        target_(target_of(device, options)) {
    apply_guesses(*instance.program, guesses, sizes_);
  }

  /// Calls `visit(step)` for each step of the part that runs. The step may be changed.
  template <class Visit>
  void for_each_step(const Part& part, const Visit& visit) const {
    std::optional<std::size_t> paid = instance_.paid_group;
    Step step;
    walk(part, *this, [&](const Leaf& leaf) {
      if (!evaluate(leaf, step)) return;
      if (paid && paid == leaf.transfer_group) step.counts.to_device_bytes = step.counts.to_host_bytes = 0;
      paid = leaf.transfer_group;
      visit(step);
    });
  }

  /// A port is never slower than the code as written: it leaves alone what it would not speed up.
  const Part& operator()(const Forms& forms) const {
    const auto [asked, as_written] = forms_for(forms, target_);
    return &asked == &as_written || resident_seconds(asked) < resident_seconds(as_written) ? asked : as_written;
  }

 private:
  /// False if the leaf does not run. A formula can fail only at the end of a guess's range, as the usual sizes are
  /// checked.
  bool evaluate(const Leaf& leaf, Step& step) const {
    const Precision precision = instance_.precision;
    if (!leaf.counts.evaluate(sizes_.values.data(), precision, step.counts) || leaf.skips(step.counts)) return false;
    step.counts.precision = leaf.precision.value_or(precision);
    step.notes = leaf.notes;
    step.leaf = &leaf;
    step.host_s = 0;
    if (leaf.host_s && !leaf.host_s->evaluate(sizes_.values.data(), precision, step.host_s)) return false;
    return evaluate_compiled(leaf.compiled, sizes_, precision, step.compiled);
  }

  [[nodiscard]] double resident_seconds(const Part& part) const {
    Options resident = options_;
    resident.data = Residency::device;
    double time_s = 0;
    for_each_step(part, [&](const Step& step) { time_s += price(step, device_, resident).time_s; });
    return time_s;
  }

  const Instance& instance_;
  Sizes sizes_;
  const Device& device_;
  const Options& options_;
  Target target_;
};
// NOLINTEND(misc-no-recursion)

template <class Visit>
void for_each_step(const Work& work, const GuessSetting& guesses, const Device& device, const Options& options,
                   const Visit& visit) {
  const Instance* instance = instance_of(work);
  if (instance == nullptr) {
    Step step{work};
    step.counts.origin = {};
    // Changing a field does not make a missing callee's work known.
    if (work.origin && !(*work.origin).program->missing.empty()) step.notes.add(Note::missing_work);
    visit(step);
    return;
  }
  const double times = (work.repeats > 0 ? work.repeats : 1) / instance->repeats;
  Lowering(*instance, guesses, device, options).for_each_step(*instance->part, [&](Step& step) {
    if (times != 1) step.counts.repeats = (step.counts.repeats > 0 ? step.counts.repeats : 1) * times;
    visit(step);
  });
}

double host_seconds(const Step& step, const Options& options) {
  return step.host_s * (step.counts.repeats > 0 ? step.counts.repeats : 1) * options.iterations;
}

/// Maps the time and the ends of its interval. The device stays clocked up while it waits.
template <class Map>
void lengthen(Prediction& prediction, const Device& device, Map map) {
  prediction.energy_j += device.rates().power.active_w * (map(prediction.time_s) - prediction.time_s);
  for (double* time_s : {&prediction.time_s, &prediction.time_low_s, &prediction.time_high_s}) *time_s = map(*time_s);
  prediction.flops_per_s = prediction.flops / prediction.time_s;
  prediction.edp_js = prediction.energy_j * prediction.time_s;
}

/// See Query::job_s.
Prediction price_in_job(const Step& step, const Device& device, const Options& options, double job_s) {
  const Engine& engine = chosen_engine();
  Prediction prediction = with_rates(device, options, [&](const Rates& rates) {
    return step.compiled.index() == 0 ? engine.predict(step.counts, rates, options, job_s)
                                      : engine.predict_compiled(step.counts, step.compiled, rates, options, job_s);
  });
  prediction.notes.bits |= step.notes.bits;
  if (step.is_hosts_alone() && prediction.feasible) {
    const double host_s = host_seconds(step, options);
    prediction.limit = Term::scalar;
    prediction.terms[Term::scalar] += host_s;
    lengthen(prediction, device, [&](double device_s) { return device_s + host_s; });
  }
  return prediction;
}

bool states_transfers(const Work& counts) { return counts.to_device_bytes + counts.to_host_bytes > 0; }

/// The slower of the host and the device sets the pace. Where they are about equal, each waits for the other at times.
Prediction paced_by_host(Prediction whole, double host_s, const Device& device) {
  if (host_s == 0 || device.kind() == DeviceKind::cpu || !whole.feasible) return whole;
  const auto paced = [&](double device_s) { return std::sqrt(std::hypot(device_s * device_s, host_s * host_s)); };
  if (host_s > whole.time_s) whole.limit = Term::launch;
  whole.terms[Term::launch] += paced(whole.time_s) - whole.time_s;
  lengthen(whole, device, paced);
  return whole;
}

/// Data stays on the device between steps. So the steps that state their host traffic pay for it; if none does, the one
/// with the most bytes pays for its own. `steps(visit)` calls `visit` with each.
template <class Steps>
Prediction compose(const Steps& steps, const Device& device, const Options& options) {
  bool any_states_transfers = false;
  double most_bytes = 0;
  if (options.data == Residency::host) {
    steps([&](const Step& step) {
      any_states_transfers = any_states_transfers || states_transfers(step.counts);
      most_bytes = std::max(most_bytes, step.counts.bytes);
    });
  }
  bool exceeds_limit = false;
  const auto in_job_of = [&](double job_s) {
    double host_s = 0;
    Total total;
    Options own = options;
    bool is_paid = false;
    steps([&](const Step& step) {
      const bool pays =
          any_states_transfers ? states_transfers(step.counts) : !is_paid && step.counts.bytes == most_bytes;
      is_paid = is_paid || pays;
      own.data = pays ? options.data : Residency::device;
      const Prediction part = price_in_job(step, device, own, job_s);
      const double kernel_s = part.time_s - part.terms[Term::transfer];
      exceeds_limit = exceeds_limit || part.notes.has(Note::power_limited) ||
                      part.energy_j > device.rates().power.limit_w * kernel_s;
      total.add(part);
      if (!step.is_hosts_alone()) host_s += host_seconds(step, options);
    });
    return paced_by_host(total.prediction(), options.model == Model::forecast ? host_s : 0, device);
  };
  // How much the power limit slows each step depends on the length of all of them at full speed.
  const Prediction burst = in_job_of(std::numeric_limits<double>::min());
  const double job_s = burst.time_s - burst.terms[Term::transfer];
  const PowerRates& power = device.rates().power;
  return exceeds_limit && !power.capped && !options.sustained && job_s > power.window_s ? in_job_of(job_s) : burst;
}

}  // namespace

Target target_of(const Device& device, const Options& options) noexcept {
  return {device.kind(), device.architecture(), options.port};
}

std::vector<Step> lower(const Work& work, const Device& device, const Options& options) {
  std::vector<Step> steps;
  for_each_step(work, {}, device, options, [&](const Step& step) { steps.push_back(step); });
  return steps;
}

void apply_remedy(const Remedy& remedy, const Work& work, Step& step) {
  const Instance& instance = *work.origin;
  Compiled changed;
  if (evaluate_compiled(remedy.compiled, instance.sizes(), instance.precision, changed)) step.compiled = changed;
}

Prediction price(const Step& step, const Device& device, const Options& options) noexcept {
  return price_in_job(step, device, options, 0);
}

Prediction price(std::span<const Step> steps, const Device& device, const Options& options) noexcept {
  return compose([&](const auto& visit) { std::ranges::for_each(steps, visit); }, device, options);
}

}  // namespace detail

Prediction predict(std::span<const Work> phases, const Device& device, const Options& options) noexcept {
  if (phases.size() == 1 && !phases[0].origin) return predict(phases[0], device, options);
  const auto with_guesses = [&](const detail::GuessSetting& guesses) {
    const auto steps = [&](const auto& visit) {
      for (const Work& work : phases) detail::for_each_step(work, guesses, device, options, visit);
    };
    return detail::compose(steps, device, options);
  };
  Prediction prediction = with_guesses({});
  std::size_t guesses = 0;
  for (const Work& work : phases) {
    if (!work.origin) continue;
    const detail::Program& program = *(*work.origin).program;
    if (!program.missing.empty()) prediction.notes.add(Note::missing_work);
    if (has_open_guess(program, (*work.origin).defaulted)) guesses = std::max(guesses, program.guesses.size());
  }
  // The published models give no interval.
  if (guesses > 0 && options.model == Model::forecast) {
    detail::widen_by_guesses(prediction, guesses, [&](const auto& setting) { return with_guesses(setting).time_s; });
  }
  return prediction;
}

}  // namespace roofcast
