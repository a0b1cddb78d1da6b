#pragma once

#include <array>
#include <bit>
#include <bitset>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "hardware/operators.hpp"
#include "roofcast/device.hpp"
#include "roofcast/precision.hpp"

// The measured habits of a library, as factors over the analytic forecast of one operator.

namespace roofcast::detail {

using Precisions = std::bitset<precision_names.size()>;

/// Traits are told apart at 1, 1.5, 2, 3, 4, 6, ...: by a double's exponent and the bit after it.
namespace bins {
inline constexpr std::uint8_t count = 96;
inline constexpr unsigned shift = 51;
inline constexpr double lowest = 0.75;  ///< Bin 0 holds all below 1.
inline constexpr std::uint64_t first = std::bit_cast<std::uint64_t>(lowest) >> shift;

constexpr double start(std::uint8_t bin) noexcept { return std::bit_cast<double>((first + bin) << shift); }
inline constexpr double highest = start(count - 1);

constexpr std::uint8_t of(double trait) noexcept {
  const double bounded = trait > lowest ? (trait < highest ? trait : highest) : lowest;
  return static_cast<std::uint8_t>((std::bit_cast<std::uint64_t>(bounded) >> shift) - first);
}
}  // namespace bins

/// Calls whose traits all lie in these ranges take `factor` times as long.
struct Rule {
  /// The bins from `begin` up to, not including, `end`.
  struct Range {
    std::uint8_t begin = 0;
    std::uint8_t end = bins::count;

    [[nodiscard]] bool holds(std::uint8_t bin) const noexcept { return bin >= begin && bin < end; }
  };

  double factor = 1;
  Precisions precisions = Precisions().set();
  std::array<Range, max_traits> ranges{};
};

/// As a device file states it.
struct CorrectionRules {
  Operator family = Operator::gemm;
  Precisions precisions;
  std::optional<double> cores;  ///< Of a CPU, that it was measured on.
  std::string source;
  double spread = 0;      ///< Of what it leaves unexplained; see Rates::spread.
  double least_work = 0;  ///< Below this, nothing was measured, and the correction fades.
  std::vector<Rule> rules;
};

/// Up to 64 rules, each one bit. A table for each trait says which rules a value allows, and one for each byte of those
/// bits holds the product of their factors. So a call costs about twenty loads, and no branch.
class RuleBlock {
 public:
  static constexpr std::size_t max_rules = 64;

  RuleBlock(std::span<const Rule> rules, std::size_t traits);

  template <class Bin>
  [[nodiscard]] double factor(Precision precision, std::size_t traits, Bin bin) const noexcept {
    std::uint64_t holding = by_precision_[static_cast<std::size_t>(precision)];
    for (std::size_t i = 0; i < traits; ++i) holding &= by_trait_[i][bin(i)];
    const auto of_byte = [&](unsigned byte) { return products_[byte][(holding >> (8 * byte)) & 0xFFU]; };
    return static_cast<double>(((of_byte(0) * of_byte(1)) * (of_byte(2) * of_byte(3))) *
                               ((of_byte(4) * of_byte(5)) * (of_byte(6) * of_byte(7))));
  }

  [[nodiscard]] std::size_t traits() const noexcept { return by_trait_.size(); }

 private:
  std::array<std::uint64_t, precision_names.size()> by_precision_{};
  std::vector<std::array<std::uint64_t, bins::count>> by_trait_;
  std::array<std::array<float, 256>, max_rules / 8> products_{};
};

class Correction {
 public:
  static constexpr std::size_t max_rules = 4 * RuleBlock::max_rules;

  explicit Correction(CorrectionRules stated);

  [[nodiscard]] const CorrectionRules& stated() const noexcept { return stated_; }
  [[nodiscard]] double per_least_work() const noexcept { return per_least_work_; }

  /// `bin(i)` gives the bin of each of the operator's `traits`.
  template <class Bin>
  [[nodiscard]] double factor(Precision precision, std::size_t traits, Bin bin) const noexcept {
    double product = first_.factor(precision, traits, bin);
    for (const RuleBlock& block : further_) product *= block.factor(precision, traits, bin);
    return product;
  }

  [[nodiscard]] std::size_t traits() const noexcept { return first_.traits(); }

 private:
  CorrectionRules stated_;
  double per_least_work_;
  RuleBlock first_;
  std::vector<RuleBlock> further_;
};

/// Those of `newer` first, so that they hold where both apply. Those of `older` that they leave no use for are dropped.
[[nodiscard]] Corrections merged(Corrections newer, const Corrections& older);

/// The first for this call among those whose cores are nearest; null if there is none. What was measured on one core
/// says nothing of several, nor the reverse.
[[nodiscard]] const Correction* choose_correction(const Corrections& all, Operator family, Precision precision,
                                                  double cores);

}  // namespace roofcast::detail
