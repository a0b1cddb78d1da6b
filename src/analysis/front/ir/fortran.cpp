// Makes Flang's code look like that of the same program in C.

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>
#include <llvm/Transforms/Utils/Local.h>

#include <map>

#include "analysis/front/ir/layout.hpp"
#include "analysis/front/ir/library.hpp"
#include "analysis/front/ir/prepare.hpp"

namespace roofcast::analysis {
namespace {

using MemberPath = std::vector<unsigned>;

bool is_descriptor_type(const llvm::Type* type) {
  const auto* record = llvm::dyn_cast<llvm::StructType>(type);
  return record != nullptr && record->isLiteral() && record->getNumElements() >= 7 &&
         record->getElementType(0)->isPointerTy() && record->getElementType(3)->isIntegerTy(8);
}

bool is_complex_type(const llvm::Type* type) {
  return type->isStructTy() && type->getStructNumElements() == 2 && type->getStructElementType(0)->isFloatingPointTy();
}

/// Visits the scalars of a descriptor or a complex number, but not the descriptor's version and flags.
void for_each_scalar(llvm::Type* type, const MemberPath& path,
                     const std::function<void(llvm::Type*, const MemberPath&)>& visit) {
  if (!type->isAggregateType()) {
    if (!type->isIntegerTy() || type->isIntegerTy(64)) visit(type, path);
    return;
  }
  for (unsigned i = 0; i < (type->isStructTy() ? type->getStructNumElements() : type->getArrayNumElements()); ++i) {
    MemberPath inner = path;
    inner.push_back(i);
    for_each_scalar(llvm::ExtractValueInst::getIndexedType(type, i), inner, visit);
  }
}

/// The descriptor or complex number that an instruction loads, stores or copies whole.
llvm::Type* moved_record(llvm::Instruction& instruction) {
  if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction)) {
    llvm::Type* type = llvm::getLoadStoreType(&instruction);
    return is_descriptor_type(type) || is_complex_type(type) ? type : nullptr;
  }
  if (!llvm::isa<llvm::MemCpyInst>(instruction)) return nullptr;
  for (const unsigned side : {0U, 1U}) {
    const auto* local = llvm::dyn_cast<llvm::AllocaInst>(instruction.getOperand(side));
    if (local != nullptr && is_descriptor_type(local->getAllocatedType())) return local->getAllocatedType();
  }
  return nullptr;
}

void move_by_members(llvm::Instruction& instruction, llvm::Type* record) {
  llvm::IRBuilder<> builder(&instruction);
  const bool loads = llvm::isa<llvm::LoadInst>(instruction);
  const bool stores = llvm::isa<llvm::StoreInst>(instruction);
  llvm::Value* whole = stores ? instruction.getOperand(0) : llvm::PoisonValue::get(record);
  for_each_scalar(record, {}, [&](llvm::Type* type, const MemberPath& path) {
    std::vector<llvm::Value*> indices{builder.getInt32(0)};
    for (const unsigned index : path) indices.push_back(builder.getInt32(index));
    const auto member = [&](unsigned operand) {
      return builder.CreateInBoundsGEP(record, instruction.getOperand(operand), indices);
    };
    llvm::Value* value =
        stores ? llvm::FindInsertedValue(whole, path) : builder.CreateLoad(type, member(loads ? 0 : 1));
    if (value == nullptr) value = builder.CreateExtractValue(whole, path);
    if (loads) whole = builder.CreateInsertValue(whole, value, path);
    if (!loads) builder.CreateStore(value, member(stores ? 1 : 0));
  });
  if (loads) instruction.replaceAllUsesWith(whole);
  instruction.eraseFromParent();
}

/// ALLOCATE sets the bounds of each dimension in turn, and then asks for the memory.
void replace_allocation(llvm::CallInst& call, llvm::StringRef step) {
  llvm::IRBuilder<> builder(&call);
  llvm::Type* wide = builder.getInt64Ty();
  const auto field = [&](std::int64_t offset) {
    return builder.CreatePtrAdd(call.getArgOperand(0), builder.getInt64(static_cast<std::uint64_t>(offset)));
  };
  const auto load = [&](std::int64_t offset) { return builder.CreateLoad(wide, field(offset)); };
  if (const auto* dimension =
          step == "SetBounds" ? llvm::dyn_cast<llvm::ConstantInt>(call.getArgOperand(1)) : nullptr) {
    const std::int64_t at = Descriptor::dimensions + Descriptor::dimension_bytes * dimension->getSExtValue();
    const std::int64_t before = at - Descriptor::dimension_bytes;
    builder.CreateStore(call.getArgOperand(2), field(at));
    builder.CreateStore(
        builder.CreateAdd(builder.CreateSub(call.getArgOperand(3), call.getArgOperand(2)), builder.getInt64(1)),
        field(at + Descriptor::extent));
    builder.CreateStore(dimension->isZero()
                            ? load(Descriptor::element_bytes)
                            : builder.CreateMul(load(before + Descriptor::extent), load(before + Descriptor::stride)),
                        field(at + Descriptor::stride));
  } else if (step == "Allocate") {
    const llvm::FunctionCallee allocate = call.getModule()->getOrInsertFunction("malloc", builder.getPtrTy(), wide);
    builder.CreateStore(builder.CreateCall(allocate, {builder.getInt64(0)}), call.getArgOperand(0));
  }
  if (!call.getType()->isVoidTy()) call.replaceAllUsesWith(llvm::Constant::getNullValue(call.getType()));
  call.eraseFromParent();
}

void simplify_function(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    llvm::StringRef step = call != nullptr ? call->getCalledOperand()->getName() : "";
    if (llvm::Type* record = moved_record(instruction)) {
      move_by_members(instruction, record);
    } else if ((step.consume_front("_FortranAAllocatable") || step.consume_front("_FortranAPointer")) &&
               is_among(step, "SetBounds Allocate Deallocate*")) {
      replace_allocation(*call, step);
    }
  }
  run_passes(function, "unreachableblockelim,sroa");
  llvm::SmallVector<llvm::WeakTrackingVH> unused;  // most of each descriptor
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (instruction.use_empty() && !instruction.getType()->isFloatingPointTy()) unused.emplace_back(&instruction);
  }
  llvm::RecursivelyDeleteTriviallyDeadInstructionsPermissive(unused);
}

/// Gives each variable of a COMMON block a global of its own, named after its place so that other files find it.
void split_common_block(llvm::GlobalVariable& block) {
  llvm::SmallVector<llvm::DIGlobalVariableExpression*> members;
  block.getDebugInfo(members);
  if (members.empty() || !llvm::isa<llvm::DICommonBlock>(members.front()->getVariable()->getScope())) return;
  std::map<std::int64_t, llvm::DIGlobalVariable*> variables;
  for (const llvm::DIGlobalVariableExpression* member : members) {
    std::int64_t offset = 0;
    if (member->getExpression()->extractIfOffset(offset)) variables.try_emplace(offset, member->getVariable());
  }
  llvm::Module& module = *block.getParent();
  llvm::IRBuilder<> builder(module.getContext());
  const auto size =
      static_cast<std::int64_t>(module.getDataLayout().getTypeAllocSize(block.getValueType()).getFixedValue());
  const auto address_of = [&](std::int64_t offset) -> llvm::Value* {
    const auto after = variables.upper_bound(offset);
    if (after == variables.begin())
      return builder.CreatePtrAdd(&block, builder.getInt64(static_cast<std::uint64_t>(offset)));
    const auto [start, variable] = *std::prev(after);
    const std::string name = block.getName().str() + "." + std::to_string(start);
    llvm::GlobalVariable* own = module.getNamedGlobal(name);
    if (own == nullptr) {
      const auto bytes = static_cast<std::uint64_t>((after != variables.end() ? after->first : size) - start);
      own = llvm::cast<llvm::GlobalVariable>(
          module.getOrInsertGlobal(name, llvm::ArrayType::get(builder.getInt8Ty(), bytes)));
      own->setInitializer(llvm::Constant::getNullValue(own->getValueType()));
      own->addDebugInfo(llvm::DIGlobalVariableExpression::get(module.getContext(), variable,
                                                              llvm::DIExpression::get(module.getContext(), {})));
    }
    return offset == start ? own
                           : builder.CreatePtrAdd(own, builder.getInt64(static_cast<std::uint64_t>(offset - start)));
  };
  for (llvm::User* user : std::vector<llvm::User*>(block.user_begin(), block.user_end())) {
    llvm::APInt offset(64, 0);
    auto* place = llvm::dyn_cast<llvm::GEPOperator>(user);
    if (place != nullptr && place->accumulateConstantOffset(module.getDataLayout(), offset)) {
      if (llvm::Value* own = address_of(offset.getSExtValue()); own != place) place->replaceAllUsesWith(own);
    } else if (llvm::isa<llvm::Instruction>(user)) {
      user->replaceUsesOfWith(&block, address_of(0));
    }
  }
}

}  // namespace

void simplify_fortran(llvm::Module& module) {
  std::vector<llvm::GlobalVariable*> globals;
  for (llvm::GlobalVariable& global : module.globals()) globals.push_back(&global);
  for (llvm::GlobalVariable* global : globals) split_common_block(*global);
  for (llvm::Function& function : module) {
    if (!function.isDeclaration()) simplify_function(function);
  }
}

}  // namespace roofcast::analysis
