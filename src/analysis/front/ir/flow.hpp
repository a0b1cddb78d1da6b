#pragma once

#include <map>
#include <memory>
#include <vector>

namespace llvm {
class BasicBlock;
class DominatorTree;
class Function;
class Instruction;
class Loop;
class LoopInfo;
class PostDominatorTree;
}  // namespace llvm

namespace roofcast::analysis {

using Block = llvm::BasicBlock*;

/// Whether a test that can end the loop compares with a constant of at most this size.
[[nodiscard]] bool has_constant_bound(const llvm::Loop& loop, double most);

/// A function's blocks in the order in which they are read, and what LLVM knows about its loops and dominators.
class Flow {
 public:
  explicit Flow(llvm::Function& function);
  ~Flow();
  Flow(const Flow&) = delete;
  Flow& operator=(const Flow&) = delete;

  /// The blocks of a loop, or of the function for nullptr, each before those that it leads to. An inner loop has only
  /// its header among them.
  [[nodiscard]] const std::vector<Block>& blocks_of(const llvm::Loop* loop) const { return blocks_.at(loop); }
  /// The innermost loop that holds the block, or nullptr.
  [[nodiscard]] const llvm::Loop* loop_of(Block block) const;
  /// The last of blocks_of(loop) that is on every path to this one.
  [[nodiscard]] Block dominator_in(const llvm::Loop* loop, Block block) const;

  /// What one way of a branch runs before the ways meet again.
  struct Way {
    bool has_loop = false;
    bool has_call = false;
  };
  [[nodiscard]] Way way(Block branch, Block first) const;

 private:
  std::unique_ptr<llvm::DominatorTree> dominators_;
  std::unique_ptr<llvm::PostDominatorTree> post_dominators_;
  std::unique_ptr<llvm::LoopInfo> loops_;
  std::map<const llvm::Loop*, std::vector<Block>> blocks_;
};

}  // namespace roofcast::analysis
