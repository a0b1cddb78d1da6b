#include "calibration/rule_fit.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace roofcast {
namespace {

using detail::Rule;
using CallIndices = std::vector<std::uint32_t>;

constexpr double least_calls_in_rule = 3;
constexpr std::size_t most_conditions = 5;
constexpr std::size_t beam_width = 4;

/// Precisions that run on like units are neighbours, so that a rule takes a range of them.
constexpr std::array<std::uint8_t, precision_names.size()> precision_rank{0, 1, 2, 4, 3, 5, 0, 1, 5, 6};

/// A rule in the making, whose last range is that of the precisions' ranks.
struct Box {
  std::array<Rule::Range, detail::max_traits + 1> ranges{};
  CallIndices calls;
  double gain = 0;
  double weight = 0;  ///< The logarithm of its factor.

  [[nodiscard]] bool holds(const TimedCall& call) const {
    for (std::size_t trait = 0; trait < detail::max_traits; ++trait) {
      if (!ranges[trait].holds(call.bins[trait])) return false;
    }
    return ranges.back().holds(precision_rank[static_cast<std::size_t>(call.precision)]);
  }
};

double absolute_quantile(std::vector<double> values, double share) {
  for (double& value : values) value = std::abs(value);
  const auto place = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
  std::nth_element(values.begin(), place, values.end());
  return *place;
}

/// Boosting with Huber's loss, in which all weights are fitted again after each new box.
class Booster {
 public:
  /// A rule's factor is drawn to 1 as by `prior_calls` calls without error.
  Booster(std::vector<TimedCall> calls, std::size_t traits, double prior_calls)
      : calls_(std::move(calls)), prior_calls_(prior_calls), axes_(traits + 1) {
    std::iota(axes_.begin(), axes_.end(), 0);
    axes_.back() = detail::max_traits;
    for (const TimedCall& call : calls_) left_.push_back(call.error);
    boxes_.emplace_back().calls.resize(calls_.size());
    std::iota(boxes_[0].calls.begin(), boxes_[0].calls.end(), 0);
    for (int round = 0; round < 4; ++round) reweigh();
  }

  [[nodiscard]] const std::vector<Box>& boxes() const { return boxes_; }

  void add_box() {
    pull_.clear();
    for (const double error : left_) pull_.push_back(std::clamp(error, -scale_, scale_));
    const double mean = std::accumulate(pull_.begin(), pull_.end(), 0.0) / static_cast<double>(pull_.size());
    for (double& pull : pull_) pull -= mean;
    Box best;
    std::vector<Box> beam{boxes_[0]};
    for (std::size_t depth = 0; depth < most_conditions && !beam.empty(); ++depth) {
      beam = narrowed(beam);
      constexpr double worth_a_condition = 1.05;
      if (!beam.empty() && beam[0].gain > worth_a_condition * best.gain) best = beam[0];
    }
    if (best.gain == 0) return;
    boxes_.push_back(std::move(best));
    reweigh();
  }

  [[nodiscard]] double error_left(const TimedCall& call) const {
    double error = call.error;
    for (const Box& box : boxes_) error -= box.holds(call) ? box.weight : 0;
    return error;
  }

 private:
  [[nodiscard]] std::uint8_t bin(std::uint32_t index, std::size_t axis) const {
    const TimedCall& call = calls_[index];
    return axis < detail::max_traits ? call.bins[axis] : precision_rank[static_cast<std::size_t>(call.precision)];
  }

  struct Cut {
    double gain = 0;
    const Box* of = nullptr;
    std::size_t axis = 0;
    Rule::Range range;
  };

  /// The best part below a bound, and the best above one. A bound lies midway between the calls that it parts.
  [[nodiscard]] std::array<Cut, 2> best_cuts(const Box& box, std::size_t axis) const {
    struct Tally {
      double pull = 0;
      double calls = 0;
    };
    std::array<Tally, detail::bins::count> by_bin{};
    Tally all{.calls = static_cast<double>(box.calls.size())};
    for (const std::uint32_t call : box.calls) {
      Tally& tally = by_bin[bin(call, axis)];
      tally.pull += pull_[call];
      all.pull += pull_[call];
      ++tally.calls;
    }
    std::array<Cut, 2> cuts{};
    const auto offer = [&](Cut& cut, Tally part, Rule::Range range) {
      const double outside = 1 - part.calls / static_cast<double>(calls_.size());
      const double gain = part.pull * part.pull / (part.calls * outside + 4 * prior_calls_);
      if (part.calls >= least_calls_in_rule && gain > cut.gain) cut = {gain, &box, axis, range};
    };
    Tally below;
    for (std::size_t next = 0, last = 0; next < by_bin.size(); ++next) {
      if (by_bin[next].calls == 0) continue;
      if (below.calls > 0) {
        const auto bound = static_cast<std::uint8_t>((last + next) / 2 + 1);
        offer(cuts[0], below, {box.ranges[axis].begin, bound});
        offer(cuts[1], {all.pull - below.pull, all.calls - below.calls}, {bound, box.ranges[axis].end});
      }
      below = {below.pull + by_bin[next].pull, below.calls + by_bin[next].calls};
      last = next;
    }
    return cuts;
  }

  /// The best boxes with one condition more, best first.
  [[nodiscard]] std::vector<Box> narrowed(const std::vector<Box>& beam) const {
    std::vector<Cut> cuts;
    for (const Box& box : beam) {
      for (const std::size_t axis : axes_) std::ranges::copy(best_cuts(box, axis), std::back_inserter(cuts));
    }
    std::stable_sort(cuts.begin(), cuts.end(), [](const Cut& a, const Cut& b) { return a.gain > b.gain; });
    std::vector<Box> next;
    for (const Cut& cut : cuts) {
      if (cut.gain == 0 || next.size() == beam_width) break;
      Box box{.ranges = cut.of->ranges, .gain = cut.gain};
      box.ranges[cut.axis] = cut.range;
      for (const std::uint32_t call : cut.of->calls) {
        if (cut.range.holds(bin(call, cut.axis))) box.calls.push_back(call);
      }
      if (std::ranges::count(next, box.calls, &Box::calls) == 0) next.push_back(std::move(box));
    }
    return next;
  }

  /// Coordinate descent on reweighted squares.
  void reweigh() {
    constexpr double least_scale = 0.02;
    scale_ = std::max(2.5 * absolute_quantile(left_, 0.5), least_scale);
    for (int sweep = 0; sweep < 3; ++sweep) {
      for (auto box = boxes_.rbegin(); box != boxes_.rend(); ++box) {
        double trust = &*box == boxes_.data() ? 0 : prior_calls_;
        double pull = -trust * box->weight;
        for (const std::uint32_t call : box->calls) {
          const double size = std::abs(left_[call]);
          const double share = size > scale_ ? scale_ / size : 1;
          pull += share * left_[call];
          trust += share;
        }
        box->weight += pull / trust;
        for (const std::uint32_t call : box->calls) left_[call] -= pull / trust;
      }
    }
  }

  std::vector<TimedCall> calls_;
  double prior_calls_;
  std::vector<std::size_t> axes_;
  std::vector<double> left_;  ///< Of each call's error.
  std::vector<double> pull_;  ///< The same, bounded.
  double scale_ = 1;          ///< Errors beyond it count by their size.
  std::vector<Box> boxes_;
};

Rule rule_of(const Box& box) {
  constexpr double thousandths = 1000;
  Rule rule{.factor = std::clamp(std::round(thousandths * std::exp(box.weight)) / thousandths, 0.001, 1000.0)};
  std::copy_n(box.ranges.begin(), rule.ranges.size(), rule.ranges.begin());
  for (std::size_t i = 0; i < precision_rank.size(); ++i)
    rule.precisions[i] = box.ranges.back().holds(precision_rank[i]);
  return rule;
}

/// For each number of rules from one, the error that is left of every call while it is set aside.
std::vector<std::vector<double>> cross_validated(std::span<const TimedCall> calls, std::size_t traits,
                                                 double prior_calls) {
  constexpr std::size_t folds = 5;
  // A further block of rules slows each query, so it takes many calls.
  const std::size_t blocks = std::max<std::size_t>(calls.size() / 500, 1);
  const std::size_t most_rules = std::min(blocks * detail::RuleBlock::max_rules, detail::Correction::max_rules);
  std::vector<std::vector<double>> errors(std::clamp<std::size_t>(calls.size() / 3, 1, most_rules));
  for (std::size_t fold = 0; fold < folds; ++fold) {
    std::vector<TimedCall> seen;
    std::vector<TimedCall> aside;
    for (std::size_t i = 0; i < calls.size(); ++i) (i % folds == fold ? aside : seen).push_back(calls[i]);
    Booster booster(std::move(seen), traits, prior_calls);
    for (std::vector<double>& left : errors) {
      for (const TimedCall& call : aside) left.push_back(booster.error_left(call));
      booster.add_box();
    }
  }
  return errors;
}

}  // namespace

FittedRules fit_rules(std::span<const TimedCall> calls, std::size_t traits) {
  constexpr double price_of_rule = 2e-4;  // As a share of the error.
  struct {
    double cost = HUGE_VAL;
    double prior_calls = 0;
    std::size_t further_rules = 0;
    std::vector<double> errors;
  } best;
  // A library with sharp habits needs little caution, and an erratic one much.
  for (const double prior_calls : {1.0, 12.0}) {
    std::size_t further = 0;
    for (const std::vector<double>& left : cross_validated(calls, traits, prior_calls)) {
      const double sum =
          std::accumulate(left.begin(), left.end(), 1e-3, [](double a, double b) { return a + std::abs(b); });
      const double cost = sum * (1 + price_of_rule * static_cast<double>(further));
      if (cost < best.cost) best = {cost, prior_calls, further, left};
      ++further;
    }
  }
  Booster booster({calls.begin(), calls.end()}, traits, best.prior_calls);
  for (std::size_t rule = 0; rule < best.further_rules; ++rule) booster.add_box();

  FittedRules fitted{.spread = std::round(1000 * std::expm1(absolute_quantile(best.errors, 0.8))) / 1000};
  for (const Box& box : booster.boxes()) fitted.rules.push_back(rule_of(box));
  return fitted;
}

}  // namespace roofcast
