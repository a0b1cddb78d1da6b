#include "analysis/profile/counted_region.hpp"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include <algorithm>
#include <cmath>

#include "analysis/front/ir/library.hpp"
#include "analysis/front/ir/names.hpp"
#include "analysis/profile/growth.hpp"

namespace roofcast::analysis {

Profile::Profile(std::vector<CountedRun> runs, const Kernel& program) : runs_(std::move(runs)), program_(program) {
  for (const CountedRun& run : runs_) {
    for (const auto& [name, size] : run.sizes) {
      const double ratio = runs_[0].sizes.at(name) / size;
      if (ratio > 1)
        degrees_[name] = std::max(1.0, std::log(runs_[0].counts.total() / run.counts.total()) / std::log(ratio));
    }
  }
}

std::optional<Expr> Profile::formula_of(const Measure& measure) const {
  const std::optional<double> largest = measure(runs_[0].counts);
  if (!largest) return std::nullopt;
  std::optional<Expr> product;
  for (const Expr& size : program_.arguments) {
    const double top = runs_[0].sizes.at(size.text());
    std::vector<Sample> samples;
    for (const CountedRun& run : runs_) {
      const double own = run.sizes.at(size.text());
      if (const auto value = own < top ? measure(run.counts) : std::nullopt) samples.push_back({own, *value});
    }
    samples.push_back({top, *largest});
    const Expr factor = growth_of(size, std::move(samples), degrees_.at(size.text()));
    if (!factor.constant() && *largest != 0)
      product = product ? grouped(*product) * grouped(factor) / *largest : factor;
  }
  return product.value_or(*largest);
}

Expr Profile::count_of(const Measure& measure) const {
  const auto positive = [&](const RunCounts& run) { return measure(run) > 0 ? measure(run) : std::nullopt; };
  return program_.define("counted", "from the profile", max(0, formula_of(positive).value_or(0)));
}

CountedRegion::CountedRegion(llvm::Function& region, const Profile& profile) : region_(region), profile_(profile) {
  for (const Probe& probe : probes_of(region)) keys_[{probe.kind, probe.subject, probe.place}] = probe.key;
}

Reading CountedRegion::reading(const RunCounts& run, Probe::Kind kind, const llvm::Value& subject,
                               unsigned place) const {
  const auto key = keys_.find({kind, &subject, place});
  const auto found = key != keys_.end() ? run.readings.find(key->second) : run.readings.end();
  return found != run.readings.end() ? found->second : Reading{};
}

double CountedRegion::count(const RunCounts& run, const llvm::BasicBlock& block) const {
  return reading(run, Probe::Kind::block, block).count;
}

Expr CountedRegion::instructions() const {
  std::map<const llvm::BasicBlock*, double> sizes;
  for (const llvm::BasicBlock& block : region_) sizes[&block] = static_cast<double>(block.size());
  return profile_.count_of([&](const RunCounts& run) {
    double sum = 0;
    for (const auto& [block, size] : sizes) sum += count(run, *block) * size;
    for (const auto& [probe, key] : keys_) {
      const auto& [kind, subject, place] = probe;
      if (llvm::isa<llvm::MemIntrinsic>(subject)) sum += reading(run, kind, *subject, place).sum / 8;
    }
    return sum;
  });
}

bool CountedRegion::calls_library() const {
  return llvm::any_of(llvm::instructions(region_), [&](const llvm::Instruction& instruction) {
    const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    const llvm::Function* callee = call != nullptr ? llvm::dyn_cast<llvm::Function>(call->getCalledOperand()) : nullptr;
    if (callee == nullptr || !callee->isDeclaration() || callee->isIntrinsic()) return false;
    if (count(profile_.runs()[0].counts, *instruction.getParent()) == 0) return false;
    const Library library = library_function(plain_name(*callee));
    return library == Library::sorts || (library == Library::unknown && !callee->getName().starts_with("roofcast_"));
  });
}

std::optional<Expr> CountedRegion::value_of(const llvm::Value& value) const {
  constexpr double largest_size = 0x1p44;  // beyond it lie addresses, hashes and seeds
  const auto [place, added] = values_.try_emplace(&value);
  if (!added) return place->second;
  bool varies = false;
  const auto formula = profile_.formula_of([&](const RunCounts& run) {
    const Reading seen = reading(run, Probe::Kind::value, value);
    varies = varies || seen.low != seen.high || std::abs(seen.low) > largest_size;
    return seen.count > 0 ? std::optional(seen.low) : std::nullopt;
  });
  if (formula && !varies) place->second = is_whole(*formula) ? *formula : floor(*formula + 0.5, 1);
  return place->second;
}

std::optional<double> CountedRegion::address_of(const llvm::Value& pointer) const {
  const Reading seen = reading(profile_.runs()[0].counts, Probe::Kind::value, pointer);
  return seen.low == seen.high && seen.low != 0 ? std::optional(seen.low) : std::nullopt;
}

std::optional<Expr> CountedRegion::mean_of(const llvm::Value& call, unsigned place) const {
  return profile_.formula_of([&](const RunCounts& run) {
    const Reading seen = reading(run, Probe::Kind::argument, call, place);
    return seen.count > 0 ? std::optional(seen.sum / seen.count) : std::nullopt;
  });
}

std::optional<Spread> CountedRegion::spread_of(const llvm::Value& access) const {
  const Reading largest = reading(profile_.runs()[0].counts, Probe::Kind::access, access);
  if (largest.count == 0) return std::nullopt;
  const Expr bytes = profile_.count_of([&](const RunCounts& run) {
    const Reading seen = reading(run, Probe::Kind::access, access);
    return seen.high - seen.low;
  });
  // In a small table, some accesses meet a recent one by chance, which they will not in a large one.
  constexpr double recent_bytes = 256 * 64;
  const double chance = std::min(recent_bytes / (largest.high - largest.low + 1), 0.5);
  const double locality = std::max(largest.sum / largest.count - chance, 0.0) / (1 - chance);
  return Spread{bytes, std::round(1000 * locality) / 1000, largest.count};
}

Expr CountedRegion::runs_of(const llvm::BasicBlock& block) const {
  return profile_.count_of([&](const RunCounts& run) { return count(run, block); });
}

std::optional<double> CountedRegion::chance_of(const llvm::BranchInst& branch) const {
  constexpr double seldom = 1e-6;
  const RunCounts& largest = profile_.runs()[0].counts;
  const double runs = count(largest, *branch.getParent());
  if (runs == 0) return std::nullopt;
  const double chance = reading(largest, Probe::Kind::branch, branch).count / runs;
  return chance == 0 || chance == 1 ? chance : std::clamp(chance, seldom, 1 - seldom);
}

std::optional<Observations::Turns> CountedRegion::turns_of(const llvm::Loop& loop, bool tested_last) const {
  const auto entries = [&](const RunCounts& run) { return count(run, *loop.getLoopPreheader()); };
  const auto turns = [&](const RunCounts& run) {
    return count(run, *loop.getHeader()) - (tested_last ? 0 : entries(run));
  };
  if (entries(profile_.runs()[0].counts) == 0) return std::nullopt;
  return Turns{profile_.count_of([&](const RunCounts& run) { return turns(run) / std::max(entries(run), 1.0); }),
               profile_.count_of(turns)};
}

}  // namespace roofcast::analysis
