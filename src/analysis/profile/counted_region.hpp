#pragma once

#include <functional>
#include <map>
#include <tuple>

#include "analysis/front/read/observations.hpp"
#include "analysis/profile/runs.hpp"

namespace roofcast::analysis {

/// The runs of a program. Counts are taken to be a product with one factor for each size.
class Profile {
 public:
  /// `program` has a parameter for each size, and names the formulas.
  Profile(std::vector<CountedRun> runs, const Kernel& program);

  using Measure = std::function<std::optional<double>(const RunCounts&)>;
  /// Nothing if the largest run has no value. Other runs without one are left out.
  [[nodiscard]] std::optional<Expr> formula_of(const Measure& measure) const;
  /// The same, where no value is zero, and the formula is never negative and has a name.
  [[nodiscard]] Expr count_of(const Measure& measure) const;

  [[nodiscard]] const std::vector<CountedRun>& runs() const { return runs_; }

 private:
  std::vector<CountedRun> runs_;  ///< The largest first.
  const Kernel& program_;
  std::map<std::string, double> degrees_;  ///< The power of each size that all counts together grow like.
};

class CountedRegion : public Observations {
 public:
  CountedRegion(llvm::Function& region, const Profile& profile);

  /// LLVM's, and the words that it copies or fills.
  [[nodiscard]] Expr instructions() const;
  /// Whether it has called a function whose body is absent, and that may do real work.
  [[nodiscard]] bool calls_library() const;

  [[nodiscard]] std::optional<Expr> value_of(const llvm::Value& value) const override;
  [[nodiscard]] std::optional<double> address_of(const llvm::Value& pointer) const override;
  [[nodiscard]] std::optional<Expr> mean_of(const llvm::Value& call, unsigned place) const override;
  [[nodiscard]] std::optional<Spread> spread_of(const llvm::Value& access) const override;
  [[nodiscard]] Expr runs_of(const llvm::BasicBlock& block) const override;
  [[nodiscard]] std::optional<double> chance_of(const llvm::BranchInst& branch) const override;
  [[nodiscard]] std::optional<Turns> turns_of(const llvm::Loop& loop, bool tested_last) const override;

 private:
  /// All zero for what has no such probe, or was not reached.
  [[nodiscard]] Reading reading(const RunCounts& run, Probe::Kind kind, const llvm::Value& subject,
                                unsigned place = 0) const;
  [[nodiscard]] double count(const RunCounts& run, const llvm::BasicBlock& block) const;

  const llvm::Function& region_;
  const Profile& profile_;
  std::map<std::tuple<Probe::Kind, const llvm::Value*, unsigned>, std::uint64_t> keys_;
  mutable std::map<const llvm::Value*, std::optional<Expr>> values_;
};

}  // namespace roofcast::analysis
