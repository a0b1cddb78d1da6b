#include "analysis/front/ir/flow.hpp"

#include <fmt/format.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>

#include <cmath>
#include <set>

#include "analysis/front/ir/limits.hpp"

namespace roofcast::analysis {
namespace {

/// Like LLVM's post-order, but with a branch's last way first, so that its reverse is the order of the source.
std::vector<Block> post_order_of(llvm::Function& function) {
  std::vector<Block> order;
  std::set<Block> seen{&function.getEntryBlock()};
  std::vector<std::pair<Block, unsigned>> stack{{&function.getEntryBlock(), 0}};
  while (!stack.empty()) {
    const llvm::Instruction* jump = stack.back().first->getTerminator();
    const unsigned visited = stack.back().second++;
    if (visited == jump->getNumSuccessors()) {
      order.push_back(stack.back().first);
      stack.pop_back();
    } else if (Block next = jump->getSuccessor(jump->getNumSuccessors() - 1 - visited); seen.insert(next).second) {
      stack.emplace_back(next, 0);
    }
  }
  return order;
}

}  // namespace

bool has_constant_bound(const llvm::Loop& loop, double most) {
  const auto is_small = [&](const llvm::Value* value) {
    const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(value);
    return constant != nullptr && std::abs(constant->getValue().signedRoundToDouble()) <= most;
  };
  // The counter starts at a constant too, so that a loop down to zero does not pass.
  const auto starts_small = [&](const llvm::Value* value) {
    while (llvm::isa<llvm::CastInst, llvm::BinaryOperator>(value)) value = llvm::cast<llvm::User>(value)->getOperand(0);
    const auto* phi = llvm::dyn_cast<llvm::PHINode>(value);
    return phi != nullptr && phi->getParent() == loop.getHeader() && llvm::any_of(phi->incoming_values(), is_small);
  };
  llvm::SmallVector<Block> exiting;
  loop.getExitingBlocks(exiting);
  return llvm::any_of(exiting, [&](Block block) {
    const auto* branch = llvm::dyn_cast<llvm::BranchInst>(block->getTerminator());
    const auto* test = branch != nullptr ? llvm::dyn_cast<llvm::ICmpInst>(branch->getCondition()) : nullptr;
    return test != nullptr && is_small(test->getOperand(1)) && starts_small(test->getOperand(0));
  });
}

Flow::Flow(llvm::Function& function)
    : dominators_(std::make_unique<llvm::DominatorTree>(function)),
      post_dominators_(std::make_unique<llvm::PostDominatorTree>(function)),
      loops_(std::make_unique<llvm::LoopInfo>(*dominators_)) {
  const std::vector<Block> order = post_order_of(function);
  for (Block block : llvm::reverse(order)) {
    const llvm::Loop* loop = loop_of(block);
    blocks_[loop].push_back(block);
    if (loop == nullptr || loop->getHeader() != block) continue;
    blocks_[loop->getParentLoop()].push_back(block);
    if (loop->getLoopDepth() > most_nested_loops)
      refuse_size(fmt::format("has loops nested more than {} deep", most_nested_loops));
    if (!loop->isLoopSimplifyForm()) throw Unreadable("has a loop of computed jumps, which cannot be analysed");
  }
}

Flow::~Flow() = default;

const llvm::Loop* Flow::loop_of(Block block) const { return loops_->getLoopFor(block); }

Block Flow::dominator_in(const llvm::Loop* loop, Block block) const {
  Block dominator = dominators_->getNode(block)->getIDom()->getBlock();
  for (const llvm::Loop* inner = loop_of(dominator); inner != loop && inner != nullptr;
       inner = inner->getParentLoop()) {
    dominator = inner->getHeader();
  }
  return dominator;
}

Flow::Way Flow::way(Block branch, Block first) const {
  const llvm::DomTreeNode* meeting = post_dominators_->getNode(branch)->getIDom();
  std::set<Block> seen{meeting != nullptr ? meeting->getBlock() : nullptr};
  Way way;
  for (std::vector<Block> waiting{first}; !waiting.empty() && !way.has_loop;) {
    Block block = waiting.back();
    waiting.pop_back();
    if (!seen.insert(block).second) continue;
    if (loops_->isLoopHeader(block)) {
      way.has_loop = !loop_of(block)->contains(branch);
      continue;
    }
    for (const llvm::Instruction& instruction : *block) {
      const auto* bulk = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction);
      way.has_loop = way.has_loop || (bulk != nullptr && !llvm::isa<llvm::Constant>(bulk->getLength()));
      way.has_call =
          way.has_call || (llvm::isa<llvm::CallBase>(instruction) && !llvm::isa<llvm::IntrinsicInst>(instruction));
    }
    llvm::append_range(waiting, llvm::successors(block));
  }
  return way;
}

}  // namespace roofcast::analysis
