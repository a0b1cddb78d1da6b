#include "hardware/correction.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace roofcast::detail {

RuleBlock::RuleBlock(std::span<const Rule> rules, std::size_t traits) : by_trait_(traits) {
  rules = rules.first(std::min(rules.size(), max_rules));
  for (std::size_t rule = 0; rule < rules.size(); ++rule) {
    const std::uint64_t bit = std::uint64_t{1} << rule;
    for (std::size_t precision = 0; precision < by_precision_.size(); ++precision) {
      if (rules[rule].precisions[precision]) by_precision_[precision] |= bit;
    }
    for (std::size_t trait = 0; trait < by_trait_.size(); ++trait) {
      const auto [begin, end] = rules[rule].ranges[trait];
      for (std::size_t bin = begin; bin < end; ++bin) by_trait_[trait][bin] |= bit;
    }
  }
  for (auto& products : products_) products[0] = 1;
  for (std::size_t rule = 0; rule < rules.size(); ++rule) {
    auto& products = products_[rule / 8];
    const std::size_t bit = std::size_t{1} << (rule % 8);
    const auto factor = static_cast<float>(rules[rule].factor);
    for (std::size_t lower = 0; lower < bit; ++lower) products[bit + lower] = products[lower] * factor;
  }
}

Correction::Correction(CorrectionRules stated)
    : stated_(std::move(stated)),
      per_least_work_(1 / std::max(stated_.least_work, 1.0)),
      first_(stated_.rules, trait_names(stated_.family).size()) {
  for (std::size_t start = RuleBlock::max_rules; start < stated_.rules.size(); start += RuleBlock::max_rules)
    further_.emplace_back(std::span(stated_.rules).subspan(start), traits());
}

Corrections merged(Corrections newer, const Corrections& older) {
  for (const auto& old : older) {
    Precisions left = old->stated().precisions;
    for (const auto& other : newer) {
      const CorrectionRules& stated = other->stated();
      if (stated.family == old->stated().family && stated.cores == old->stated().cores) left &= ~stated.precisions;
    }
    if (left.any()) newer.push_back(old);
  }
  return newer;
}

const Correction* choose_correction(const Corrections& all, Operator family, Precision precision, double cores) {
  const Correction* nearest = nullptr;
  double least_distance = HUGE_VAL;
  for (const auto& one : all) {
    const CorrectionRules& stated = one->stated();
    if (stated.family != family || !stated.precisions[static_cast<std::size_t>(precision)]) continue;
    const double measured = stated.cores.value_or(cores);
    const double distance = std::max(measured / cores, cores / measured);
    if ((measured > 1) == (cores > 1) && distance < least_distance) {
      least_distance = distance;
      nearest = one.get();
    }
  }
  return nearest;
}

}  // namespace roofcast::detail
