#include "analysis/profile/growth.hpp"

#include <algorithm>
#include <cmath>

namespace roofcast::analysis {
namespace {

constexpr double exact = 1e-9;
constexpr double noise = 0.03;  ///< A count that changes less than this, and by no exact law, is constant.

constexpr double doubt_for_each_degree = 0.3;  ///< By which an inexact law outgrows the program as a whole.

struct Law {
  Expr formula;
  double oddness = 0;  ///< Decides between laws that foresee about equally well.
};

/// Without the rounding errors of a fit.
double tidy(double number) {
  const double near = std::round(number * 4096) / 4096;
  return std::abs(near - number) <= 1e-8 * std::max(1e-3, std::abs(number)) + 1e-9 ? near : number;
}

double value_at(const Expr& formula, double size) {
  return evaluate(formula, [&](const Symbol& /*size*/) { return size; });
}

Expr whole_power(const Expr& base, int power) {
  Expr product = 1;
  for (int i = 0; i < std::abs(power); ++i) product *= base;
  return power > 0 ? product : 1 / product;
}

std::vector<Law> laws_through(const Expr& size, const Sample& a, const Sample& b) {
  std::vector<Law> laws;
  const double ratio = b.value / a.value;
  for (const int power : {1, 2, 3, 4, 5, 6, -1}) {
    if (!(ratio > 0) || (ratio > 1) != (power > 0) || a.value == 0) continue;
    const double root = std::pow(ratio, 1.0 / power);
    const double margin = tidy((b.size - root * a.size) / (root - 1));
    const bool is_whole = margin == std::round(margin);
    // Far from its zero, a power is a straight line or an exponential. Near its pole it is no count.
    if ((power != 1 && std::abs(margin) > a.size) || (power < 0 && margin < 0)) continue;
    const Expr base = power == 1 || (is_whole && power > 0) ? size + margin : grouped(size + margin);
    laws.push_back({tidy(b.value / std::pow(b.size + margin, power)) * whole_power(base, power),
                    is_whole && std::abs(margin) <= 8 ? 1e-3 * std::abs(margin)
                                                      : 0.01 + 0.02 * std::min(std::abs(margin) / a.size, 1.5)});
  }
  const Expr logarithm = log2(max(size, 1));
  const Expr square = size * size;
  for (const Expr& term : {size, square, square * size, logarithm, size * logarithm, square * logarithm,
                           square * size * logarithm, 1 / max(size, 1)}) {
    const double slope = (b.value - a.value) / (value_at(term, b.size) - value_at(term, a.size));
    const double rest = b.value - slope * value_at(term, b.size);
    const bool runs_out = slope * b.value < 0 && value_at(term, b.size) > value_at(term, a.size);
    const double degree = std::log(value_at(term, b.size) / value_at(term, a.size)) / std::log(b.size / a.size);
    laws.push_back({tidy(slope) * term + tidy(rest),
                    (runs_out ? 1 : 0.035) + 0.01 * std::max(degree, 0.0) * std::min(std::abs(rest / b.value), 1.0)});
  }
  if (ratio > 0 && a.value != 0) {
    const double power = std::log(ratio) / std::log(b.size / a.size);
    laws.push_back({b.value * exp2(power * (logarithm - std::log2(b.size))), 0.03});
  }
  return laws;
}

/// For a count that is ragged, as one of rounded logarithms or of random parts is.
void add_laws_through_one(const Expr& size, const Sample& last, std::vector<Law>& laws) {
  for (const int power : {1, 2, 3, 4}) {
    for (const Expr& term : {whole_power(size, power), whole_power(size, power) * log2(max(size, 1))})
      laws.push_back({last.value / value_at(term, last.size) * term, 0.05});
  }
}

/// The power of the size that it grows like, beyond the samples.
double degree_beyond(const Expr& formula, double size) {
  constexpr double span = 8;
  return std::log(std::abs(value_at(formula, span * size) / value_at(formula, size))) / std::log(span);
}

}  // namespace

Expr growth_of(const Expr& size, std::vector<Sample> samples, double usual_degree) {
  const Sample last = samples.back();
  samples.pop_back();
  if (samples.empty() || samples.back().value == last.value) return last.value;
  const Sample before = samples.back();
  samples.pop_back();
  const auto error_at = [&](const Expr& formula, const Sample& one) {
    const double scale =
        std::max(std::min(std::abs(one.value), std::abs(last.value - one.value)), 0.01 * std::abs(last.value));
    return std::min(std::abs(value_at(formula, one.size) - one.value) / std::max(scale, exact), 1.0);
  };
  const auto error_of = [&](const Expr& formula) {
    double error = error_at(formula, before);
    for (const Sample& one : samples) error = std::max(error, error_at(formula, one));
    return error;
  };
  const auto is_exact = [&](const Law& law) {
    return samples.empty() ? law.oddness < 0.01 : error_of(law.formula) < exact;
  };
  const auto doubt_of = [&](const Law& law) {
    if (is_exact(law)) return law.oddness - 2;
    const double excess = degree_beyond(law.formula, last.size) - usual_degree;
    return error_of(law.formula) + law.oddness + (excess > 0 ? doubt_for_each_degree * excess : 0);
  };
  std::vector<Law> laws = laws_through(size, before, last);
  add_laws_through_one(size, last, laws);
  const Law& best = *std::ranges::min_element(laws, {}, doubt_of);
  const bool is_flat = std::abs(last.value - before.value) < noise * std::abs(last.value);
  const bool turns = !samples.empty() && (last.value - before.value) * (before.value - samples.back().value) < 0;
  return (is_flat || turns) && !is_exact(best) ? last.value : best.formula;
}

}  // namespace roofcast::analysis
