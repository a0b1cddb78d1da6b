#include "analysis/profile/probes.hpp"

#include <llvm/ADT/Hashing.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>

#include <map>
#include <set>

#include "analysis/front/read/routines.hpp"

namespace roofcast::analysis {
namespace {

using Kind = Probe::Kind;

bool is_wide_integer(const llvm::Type* type) {
  return type->isIntegerTy() && type->getIntegerBitWidth() > 1 && type->getIntegerBitWidth() <= 64;
}

/// A loop's variable that changes by adding to itself.
bool steps(const llvm::PHINode& phi) {
  return llvm::any_of(phi.incoming_values(), [&](const llvm::Value* value) {
    const auto* next = llvm::dyn_cast<llvm::Instruction>(value);
    return next != nullptr && llvm::is_contained(next->operands(), &phi) &&
           (llvm::isa<llvm::GetElementPtrInst>(next) || next->getOpcode() == llvm::Instruction::Add ||
            next->getOpcode() == llvm::Instruction::Sub);
  });
}

class ProbeFinder {
 public:
  explicit ProbeFinder(llvm::Function& region) : region_(region), dominators_(region), loops_(dominators_) {}

  std::vector<Probe> find() && {
    for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal<llvm::Function*>(&region_)) {
      add(Kind::block, block, block->getTerminator());
      for (llvm::Instruction& instruction : *block) examine(instruction);
    }
    for (llvm::Argument& argument : region_.args()) {
      if (is_wide_integer(argument.getType())) add(Kind::value, &argument, nullptr);
    }
    return std::move(probes_);
  }

 private:
  void add(Kind kind, llvm::Value* subject, const llvm::Instruction* located, unsigned place = 0) {
    llvm::hash_code site = llvm::hash_combine(region_.getName(), kind, located != nullptr ? located->getOpcode() : 0);
    for (const llvm::DILocation* at = located != nullptr ? located->getDebugLoc().get() : nullptr; at != nullptr;
         at = at->getInlinedAt()) {
      site = llvm::hash_combine(site, at->getLine(), at->getColumn());
    }
    probes_.push_back({kind, subject, place, llvm::hash_combine(site, earlier_[site]++)});
  }

  void trace(llvm::Instruction& instruction) {
    const auto has_operand_in = [&](const std::set<const llvm::Value*>& values) {
      return llvm::any_of(instruction.operands(), [&](const llvm::Value* x) { return values.contains(x); });
    };
    const auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction);
    const bool carried = phi != nullptr && loops_.isLoopHeader(phi->getParent());
    const bool called = llvm::isa<llvm::CallBase>(instruction) && loops_.getLoopFor(instruction.getParent()) != nullptr;
    if (!carried && !has_operand_in(moving_) && !called) return;
    if (carried || has_operand_in(moving_)) moving_.insert(&instruction);
    if ((carried && !steps(*phi)) || called || llvm::isa<llvm::LoadInst>(instruction) || has_operand_in(steered_))
      steered_.insert(&instruction);
  }

  /// Whether static analysis may have no formula for it, even if it has one for its operands.
  [[nodiscard]] bool is_source(const llvm::Instruction& instruction) const {
    const bool fetched = llvm::isa<llvm::LoadInst, llvm::ExtractValueInst>(instruction);
    if (!is_wide_integer(instruction.getType())) return fetched && instruction.getType()->isPointerTy();
    if (const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction))
      return !call->getCalledOperand()->getName().starts_with("omp_");
    if (llvm::isa<llvm::PHINode>(instruction)) {
      const llvm::Loop* loop = loops_.getLoopFor(instruction.getParent());
      return loop == nullptr || !loop->isInnermost();
    }
    return fetched || llvm::isa<llvm::FPToSIInst, llvm::FPToUIInst, llvm::SelectInst>(instruction) ||
           (instruction.getOpcode() == llvm::Instruction::Sub &&
            llvm::isa<llvm::PtrToIntInst>(instruction.getOperand(0)));
  }

  void examine(llvm::Instruction& instruction) {
    trace(instruction);
    const bool in_loop = loops_.getLoopFor(instruction.getParent()) != nullptr;
    if (is_source(instruction) && !(in_loop && moving_.contains(&instruction)) && !instruction.use_empty())
      add(Kind::value, &instruction, &instruction);
    if (steered_.contains(llvm::getLoadStorePointerOperand(&instruction)))
      add(Kind::access, &instruction, &instruction);
    if (const auto* branch = llvm::dyn_cast<llvm::BranchInst>(&instruction);
        branch != nullptr && branch->isConditional())
      add(Kind::branch, &instruction, &instruction);
    auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    if (call == nullptr) return;
    if (llvm::isa<llvm::MemIntrinsic>(call)) {
      if (!llvm::isa<llvm::Constant>(call->getArgOperand(2))) add(Kind::argument, call, call, 2);
      return;
    }
    for (const unsigned place : size_places(call->getCalledOperand()->getName())) {
      if (place < call->arg_size()) add(Kind::argument, call, call, place);
    }
  }

  llvm::Function& region_;
  llvm::DominatorTree dominators_;
  llvm::LoopInfo loops_;
  std::set<const llvm::Value*> moving_;   ///< They change with a loop's variables.
  std::set<const llvm::Value*> steered_;  ///< They may change with data.
  std::map<std::size_t, int> earlier_;
  std::vector<Probe> probes_;
};

}  // namespace

std::vector<Probe> probes_of(llvm::Function& region) { return ProbeFinder(region).find(); }

}  // namespace roofcast::analysis
