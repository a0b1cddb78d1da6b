// The reader's arrays, addresses, loads and stores.

#include <fmt/format.h>
#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/GlobalVariable.h>
#include <llvm/IR/Instructions.h>

#include <cmath>

#include "analysis/front/ir/prepare.hpp"
#include "analysis/front/read/reader.hpp"

namespace roofcast::analysis {

/// `name` is for one that no variable holds. Arrays with the same key are one; by default each source has its own.
Value Reader::new_array(Ir source, Array array, const std::string& name, std::string key) {
  Memory::Object object{{name}};
  if (const Variable* variable = variables_.find(source)) object.variable = *variable;
  const auto* call = llvm::dyn_cast<llvm::Instruction>(source);
  if (const llvm::MDNode* named = call != nullptr ? call->getMetadata(name_metadata) : nullptr) {
    object.variable.name = llvm::cast<llvm::MDString>(named->getOperand(0))->getString();
  }
  auto* global = llvm::dyn_cast<llvm::GlobalVariable>(source);
  // A zero mostly stands for a value that other code sets, but none can set a function's own static variable.
  const bool is_functions = global != nullptr && (global->getName().starts_with("_ZZ") ||
                                                  (global->hasInternalLinkage() && global->getName().contains('.')));
  if (global != nullptr && global->hasInitializer() &&
      (!global->getInitializer()->isNullValue() || (is_functions && global->getValueType()->isIntegerTy())))
    object.initial = global->getInitializer();
  object.constant = global != nullptr && global->isConstant();
  const std::string& own = object.variable.name;
  if (global != nullptr && (global->getName() == own || global->getName() == fmt::format("_ZL{}{}", own.size(), own)))
    array.global = own;
  if (key.empty()) key = fmt::format("{}", fmt::ptr(source));
  return input(key, array_address(memory_.array(key, std::move(array), std::move(object))));
}

/// A global variable, or an array on the stack.
Value Reader::read_object(Ir object) {
  constexpr double most_local_bytes = 4096;
  Array array{.unaliased = true};
  if (const auto* local = llvm::dyn_cast<llvm::AllocaInst>(object)) {
    if (const auto bytes = local->getAllocationSize(layout_))
      array.declared_bytes = static_cast<double>(bytes->getKnownMinValue());
    if (!source_.bare && array.declared_bytes > 0 && array.declared_bytes <= most_local_bytes)
      array.space = Array::Space::local;
  } else if (llvm::Type* type = llvm::cast<llvm::GlobalVariable>(object)->getValueType(); type->isSized()) {
    array.declared_bytes = static_cast<double>(layout_.getTypeAllocSize(type).getKnownMinValue());
  }
  return new_array(object, std::move(array),
                   object->hasName() ? object->getName().split('.').first.str() : "temporary");
}

Value Reader::read_address(llvm::GEPOperator& address) {
  const std::vector<Value> x = operands_of(address);
  Value value = emit(
      nullptr,
      {.op = Op::free, .name = fmt::format("address {}", fmt::ptr(address.getSourceElementType())), .bytes = 8}, x);
  value.number = x[0].number;
  auto step = llvm::gep_type_begin(address);
  for (std::size_t i = 1; i < x.size(); ++i, ++step) {
    if (llvm::StructType* record = step.getStructTypeOrNull()) {
      const auto member = static_cast<unsigned>(x[i].number.constant_part());
      value.number += static_cast<double>(layout_.getStructLayout(record)->getElementOffset(member).getKnownMinValue());
    } else {
      const auto stride = static_cast<double>(step.getSequentialElementStride(layout_).getKnownMinValue());
      value.number += x[i].number * stride;
      const int array =
          step.getIndexedType()->isArrayTy() && !x[i].number.is_zero() ? split_address(x[0].number).first : none;
      if (array != none) kernel_.arrays[array].declared_strides.insert(stride);
    }
  }
  return value;
}

Value Reader::moved(const Value& address, const Value& index, double bytes) {
  Value value = emit(nullptr, {.op = Op::free, .name = std::to_string(index.number.hash())}, {address, index});
  value.number = address.number + index.number * bytes;
  return value;
}

Cell Reader::cell_at(const Value& address, llvm::Type* type) {
  const auto [array, offset] = memory_.locate(address.number);
  return {array, offset, static_cast<double>(layout_.getTypeStoreSize(type).getKnownMinValue()), type->isPointerTy()};
}

Value Reader::access(Op op, const std::vector<Value>& operands, llvm::Type* type) {
  Operation operation{.op = op};
  std::tie(operation.array, operation.offset) = memory_.locate(operands[0].number);
  operation.critical = is_within(&Construct::critical);
  operation.atomic = operation.critical || is_within(&Construct::atomic);
  reads_table_ = reads_table_ || memory_.object(operation.array).initial != nullptr ||
                 kernel_.arrays[operation.array].space == Array::Space::local;
  return emit(type, std::move(operation), operands);
}

Value Reader::read_load(const Value& address, llvm::Type* type) {
  const Cell cell = cell_at(address, type);
  const Memory::Object object = memory_.object(cell.array);
  llvm::Constant* initial = nullptr;
  const bool describes = type->isIntOrPtrTy() && memory_.field(cell).descriptor;
  if (object.initial != nullptr && !describes && cell.offset.constant().value_or(-1) >= 0 &&
      memory_.stored(cell) == nullptr) {
    const llvm::APInt offset(64, static_cast<std::uint64_t>(cell.offset.constant_part()));
    initial = llvm::ConstantFoldLoadFromConst(object.initial, type, offset, layout_);
  }
  // A table's entries are constants. A scalar's initial value is only the default of its parameter.
  const bool in_table = object.constant || kernel_.arrays[cell.array].declared_bytes != cell.bytes;
  if (initial != nullptr && (cell.pointer ? !initial->isNullValue() : in_table)) return value_of(initial);

  Value value = access(Op::load, {address}, type);
  if (!type->isIntOrPtrTy()) {
    value.varies = value.varies || loop_ != body || object.touched || memory_.field(cell).is_element;
    return value;
  }
  const auto* preset = llvm::dyn_cast_or_null<llvm::ConstantInt>(initial);
  const bool has_default = preset != nullptr && !preset->isNegative();
  const Memory::Content content = memory_.read(
      cell, guard_, has_default ? std::optional(preset->getValue().roundToDouble()) : std::nullopt, unrollings_ > 0);
  value.number = content.number;
  value.varies = !is_fixed(content.number) && (value.varies || loop_ != body || memory_.stored(cell) == nullptr);
  if (content.is_setting || describes)
    kernel_.operations[value.operation] = {.op = Op::input, .name = std::to_string(address.number.hash())};
  return value;
}

void Reader::read_store(const Value& address, const Value& value, llvm::Type* type) {
  const Cell cell = cell_at(address, type);
  const int operation = access(Op::store, {address, value}, type).operation;
  Memory::Object& object = memory_.object(cell.array);
  object.touched = true;
  if (!type->isIntOrPtrTy()) {
    if (!is_fixed(cell.offset) || memory_.field(cell).is_element || element_size(object.variable.object) != cell.bytes)
      object.initial = nullptr;
  } else if (!is_fixed(cell.offset)) {
    if (!cell.pointer) memory_.overwrite(cell.array, false);
  } else {
    std::optional<Expr> otherwise = value.number;
    if (guard_ != always() && !cell.pointer) {
      Guard when = guard_;
      for (const Literal literal : common_literals(kernel_.loops[loop_].guard)) when = given(when, literal);
      if (when != always())
        otherwise =
            conditions_.choose_number(when, value.number, memory_.read(cell, kernel_.loops[loop_].guard).number);
    }
    kernel_.operations[operation].varies = loop_;
    memory_.write(cell, value.number, guard_, otherwise ? *otherwise : unknown_number(operation));
  }
}

Value Reader::read_atomic(llvm::User& instruction) {
  const std::vector<Value> x = operands_of(instruction);
  llvm::Type* type = instruction.getOperand(1)->getType();
  Value old = access(Op::load, {x[0]}, type);
  const bool floating = type->isFloatingPointTy();
  const Value updated =
      emit(type, {.op = floating ? Op::add : Op::integer, .name = "add", .flops = floating ? 1. : 0.}, {old, x.back()});
  kernel_.operations[access(Op::store, {x[0], updated}, type).operation].atomic = true;
  old.varies = true;
  return old;
}

}  // namespace roofcast::analysis
