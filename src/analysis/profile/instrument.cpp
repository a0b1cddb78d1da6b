// Adds the counting code. embedded/counters.c has the functions that it calls.

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "analysis/profile/probes.hpp"

namespace roofcast::analysis {
namespace {

class Instrumenter {
 public:
  explicit Instrumenter(llvm::Module& module)
      : module_(module),
        builder_(module.getContext()),
        wide_(builder_.getInt64Ty()),
        counts_(module.getOrInsertGlobal("roofcast_counts", wide_)),
        iterations_(module.getOrInsertGlobal("roofcast_iterations", wide_)) {}

  void add_region(llvm::Function& region, std::vector<std::uint64_t>& keys) {
    const std::vector<Probe> probes = probes_of(region);
    const llvm::DominatorTree dominators(region);
    const llvm::LoopInfo loops(dominators);
    region_ = keys.size();
    for (const Probe& probe : probes) {
      add(probe, keys.size());
      keys.push_back(probe.key);
    }
    for (llvm::BasicBlock& block : region) {
      builder_.SetInsertPoint(block.getTerminator());
      if (loops.isLoopHeader(&block)) count(iterations_, region_, builder_.getInt64(1));
      if (llvm::isa<llvm::ReturnInst>(block.getTerminator()) && block.getTerminatingMustTailCall() == nullptr)
        call("roofcast_leave", {builder_.getInt64(region_)});
    }
    // It was compiled for a CPU that has every intrinsic, and now runs on this one.
    for (const char* name : {"target-cpu", "target-features", "tune-cpu"}) region.removeFnAttr(name);
  }

 private:
  void count(llvm::Value* counters, std::uint64_t index, llvm::Value* step) {
    llvm::Value* place = builder_.CreateConstGEP1_64(wide_, counters, index);
    builder_.CreateStore(builder_.CreateAdd(builder_.CreateLoad(wide_, place), step), place);
  }

  void call(const char* name, const std::vector<llvm::Value*>& arguments) {
    llvm::FunctionType* type =
        llvm::FunctionType::get(builder_.getVoidTy(), std::vector(arguments.size(), wide_), false);
    builder_.CreateCall(module_.getOrInsertFunction(name, type), arguments);
  }

  void record(const char* name, std::uint64_t index, llvm::Value* value) {
    value = value->getType()->isPointerTy() ? builder_.CreatePtrToInt(value, wide_)
                                            : builder_.CreateSExtOrTrunc(value, wide_);
    call(name, {builder_.getInt64(region_), builder_.getInt64(index), value});
  }

  void add(const Probe& probe, std::uint64_t index) {
    auto* instruction = llvm::dyn_cast<llvm::Instruction>(probe.subject);
    if (instruction != nullptr) builder_.SetInsertPoint(instruction);
    switch (probe.kind) {
      case Probe::Kind::block:
        builder_.SetInsertPoint(llvm::cast<llvm::BasicBlock>(probe.subject)->getFirstInsertionPt());
        return count(counts_, index, builder_.getInt64(1));
      case Probe::Kind::branch:
        return count(counts_, index,
                     builder_.CreateZExt(llvm::cast<llvm::BranchInst>(instruction)->getCondition(), wide_));
      case Probe::Kind::value:
        builder_.SetInsertPoint(
            instruction != nullptr
                ? *instruction->getInsertionPointAfterDef()
                : llvm::cast<llvm::Argument>(probe.subject)->getParent()->getEntryBlock().getFirstInsertionPt());
        return record("roofcast_value", index, probe.subject);
      case Probe::Kind::access:
        return record("roofcast_access", index, llvm::getLoadStorePointerOperand(instruction));
      case Probe::Kind::argument:
        llvm::Value* size = llvm::cast<llvm::CallBase>(instruction)->getArgOperand(probe.place);
        if (size->getType()->isPointerTy()) size = builder_.CreateLoad(builder_.getInt32Ty(), size);
        if (size->getType()->isIntegerTy()) record("roofcast_value", index, size);
    }
  }

  llvm::Module& module_;
  llvm::IRBuilder<> builder_;
  llvm::Type* wide_;
  llvm::Constant* counts_;
  llvm::Constant* iterations_;
  std::uint64_t region_ = 0;  ///< A region has the number of its first probe.
};

}  // namespace

CountingProgram instrument(const llvm::Module& module) {
  const std::unique_ptr<llvm::Module> copy = llvm::CloneModule(module);
  std::vector<llvm::Function*> regions;
  for (llvm::Function& function : *copy) {
    if (!function.isDeclaration()) regions.push_back(&function);
  }
  CountingProgram program;
  Instrumenter instrumenter(*copy);
  for (llvm::Function* region : regions) instrumenter.add_region(*region, program.keys);
  llvm::StripDebugInfo(*copy);
  llvm::raw_string_ostream stream(program.bitcode);
  llvm::WriteBitcodeToFile(*copy, stream);
  return program;
}

}  // namespace roofcast::analysis
