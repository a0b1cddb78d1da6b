#pragma once

#include <optional>

#include "analysis/model/kernel.hpp"

namespace llvm {
class BasicBlock;
class BranchInst;
class Loop;
class Value;
}  // namespace llvm

namespace roofcast::analysis {

/// What runs of a program showed about one of its functions, as formulas of its sizes. They replace the reader's
/// guesses. Values are those of the call with the most iterations; counts are totals over the run.
class Observations {
 public:
  Observations() = default;
  Observations(const Observations&) = delete;
  Observations& operator=(const Observations&) = delete;
  virtual ~Observations() = default;

  /// Of an integer that stays the same throughout a call.
  [[nodiscard]] virtual std::optional<Expr> value_of(const llvm::Value& value) const = 0;
  /// The same for a pointer. It only tells arrays apart.
  [[nodiscard]] virtual std::optional<double> address_of(const llvm::Value& pointer) const = 0;
  /// Of a size that a library is given.
  [[nodiscard]] virtual std::optional<Expr> mean_of(const llvm::Value& call, unsigned place) const = 0;
  [[nodiscard]] virtual std::optional<Spread> spread_of(const llvm::Value& access) const = 0;

  [[nodiscard]] virtual Expr runs_of(const llvm::BasicBlock& block) const = 0;
  /// That it goes its first way; exactly 0 or 1 if it never went the other. Nothing if it was never reached.
  [[nodiscard]] virtual std::optional<double> chance_of(const llvm::BranchInst& branch) const = 0;

  struct Turns {
    Expr mean;
    Expr total;
  };
  /// How often the body runs. With `tested_last`, that is once more than the loop jumps back.
  [[nodiscard]] virtual std::optional<Turns> turns_of(const llvm::Loop& loop, bool tested_last) const = 0;
};

}  // namespace roofcast::analysis
