#include "analysis/profile/regions.hpp"

#include <llvm/Analysis/InlineCost.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <map>
#include <set>

#include "analysis/front/ir/flow.hpp"
#include "analysis/front/ir/limits.hpp"
#include "analysis/front/ir/prepare.hpp"

namespace roofcast::analysis {
namespace {

// In LLVM's instructions.
constexpr unsigned longest_accessor = 60;
constexpr unsigned longest_region = 100'000;

constexpr double most_short_trips = 8;  ///< Below any size at which a program is profiled.

llvm::Function* callee_with_body(llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  llvm::Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
  return callee != nullptr && !callee->isDeclaration() ? callee : nullptr;
}

class RegionFormer {
 public:
  explicit RegionFormer(const std::vector<Construct>& constructs) : constructs_(constructs) {}

  /// Callees come first.
  void form(llvm::Function& function, int depth = 0) {
    if (!facts_.try_emplace(&function).second) return;
    if (depth > most_nested_calls) throw InputError("the program's calls are nested too deeply");
    function.removeFnAttr(llvm::Attribute::OptimizeNone);
    run_passes(function, "lower-invoke,unreachableblockelim,sroa");
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      if (llvm::Function* callee = callee_with_body(instruction)) form(*callee, depth + 1);
    }
    if (inline_chosen(function)) run_passes(function, "sroa,sroa");
    facts_[&function] = {llvm::isInlineViable(function).isSuccess(), !has_long_work(function),
                         function.getInstructionCount()};
  }

 private:
  struct Facts {
    bool inlinable = false;  ///< False until it is formed, so that a cycle of calls is cut.
    bool is_short = false;   ///< Neither it nor its callees have a directive or a loop that grows with a size.
    unsigned instructions = 0;
  };

  [[nodiscard]] const Construct* construct_at(const llvm::Instruction& instruction) const {
    const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    if (call == nullptr || call->getCalledOperand()->getName() != llvm::StringRef(begin_marker)) return nullptr;
    return &constructs_.at(llvm::cast<llvm::ConstantInt>(call->getArgOperand(0))->getZExtValue());
  }

  /// The loops that follow a directive which shares or vectorises them, and those that make tasks.
  [[nodiscard]] std::set<const llvm::Loop*> directed_loops(llvm::Function& function,
                                                           const llvm::LoopInfo& loops) const {
    std::set<const llvm::Loop*> directed;
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      const Construct* construct = construct_at(instruction);
      const llvm::Loop* around = loops.getLoopFor(instruction.getParent());
      if (construct != nullptr && construct->task) directed.insert(around);
      if (construct == nullptr || !(construct->shares || construct->simd)) continue;
      for (llvm::BasicBlock* block : llvm::depth_first(instruction.getParent())) {
        const llvm::Loop* loop = loops.getLoopFor(block);
        if (loop == nullptr || loop->getParentLoop() != around) continue;
        directed.insert(loop);
        break;
      }
    }
    return directed;
  }

  bool inline_chosen(llvm::Function& function) {
    const llvm::DominatorTree dominators(function);
    const llvm::LoopInfo loops(dominators);
    const std::set<const llvm::Loop*> directed = directed_loops(function, loops);
    std::vector<std::pair<llvm::CallBase*, bool>> calls;  // with whether its own callees come too
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      llvm::Function* callee = callee_with_body(instruction);
      if (callee == nullptr) continue;
      const llvm::Loop* loop = loops.getLoopFor(instruction.getParent());
      const Facts& facts = facts_[callee];
      bool whole = loop != nullptr && facts.is_short;
      for (; loop != nullptr; loop = loop->getParentLoop()) whole = whole || directed.contains(loop);
      if (whole || (facts.is_short && facts.instructions <= longest_accessor))
        calls.emplace_back(llvm::cast<llvm::CallBase>(&instruction), whole);
    }
    const bool changes = !calls.empty();
    for (unsigned size = function.getInstructionCount(); !calls.empty() && size < longest_region;) {
      const auto [call, whole] = calls.back();
      calls.pop_back();
      const Facts& facts = facts_[call->getCalledFunction()];
      llvm::InlineFunctionInfo inlined;
      if (!facts.inlinable || !llvm::InlineFunction(*call, inlined, false, nullptr, false).isSuccess()) continue;
      size += facts.instructions;
      for (llvm::CallBase* inner : inlined.InlinedCallSites) {
        llvm::Function* callee = callee_with_body(*inner);
        if (whole && callee != nullptr && !is_recursive(*callee)) calls.emplace_back(inner, true);
      }
    }
    return changes;
  }

  bool is_recursive(llvm::Function& function) {
    const auto [place, added] = recursive_.try_emplace(&function, false);
    std::set<llvm::Function*> seen;
    for (std::vector<llvm::Function*> waiting(added ? 1 : 0, &function); !waiting.empty() && !place->second;) {
      llvm::Function* next = waiting.back();
      waiting.pop_back();
      for (llvm::Instruction& instruction : llvm::instructions(*next)) {
        llvm::Function* callee = callee_with_body(instruction);
        if (callee != nullptr && seen.insert(callee).second) waiting.push_back(callee);
      }
      place->second = seen.contains(&function);
    }
    return place->second;
  }

  bool has_long_work(llvm::Function& function) {
    const llvm::DominatorTree dominators(function);
    const llvm::LoopInfo loops(dominators);
    const auto is_long = [](const llvm::Loop* loop) { return !has_constant_bound(*loop, most_short_trips); };
    return llvm::any_of(loops.getLoopsInPreorder(), is_long) ||
           llvm::any_of(llvm::instructions(function), [&](llvm::Instruction& instruction) {
             llvm::Function* callee = callee_with_body(instruction);
             return construct_at(instruction) != nullptr || (callee != nullptr && !facts_[callee].is_short);
           });
  }

  const std::vector<Construct>& constructs_;
  std::map<const llvm::Function*, Facts> facts_;
  std::map<const llvm::Function*, bool> recursive_;
};

}  // namespace

std::vector<llvm::Function*> form_regions(llvm::Module& module, const std::vector<Construct>& constructs) {
  RegionFormer former(constructs);
  for (llvm::Function& function : module) {
    if (!function.isDeclaration()) former.form(function);
  }
  for (std::size_t before = 0; before != module.size();) {
    before = module.size();
    for (llvm::Function& function : llvm::make_early_inc_range(module)) {
      const bool in_group = function.hasComdat() && function.getComdat()->getName() != function.getName();
      if (function.use_empty() && function.getName() != "main" && !in_group) function.eraseFromParent();
    }
  }
  std::vector<llvm::Function*> regions;
  for (llvm::Function& function : module) {
    if (function.hasAvailableExternallyLinkage()) function.deleteBody();
    if (function.isDeclaration()) continue;
    run_passes(function, "lower-switch,fix-irreducible,unreachableblockelim,loop-simplify,lcssa");
    regions.push_back(&function);
  }
  return regions;
}

}  // namespace roofcast::analysis
