// The reader's values, and its choice of how to read an instruction.

#include <fmt/format.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>

#include <cmath>

#include "analysis/front/ir/limits.hpp"
#include "analysis/front/read/reader.hpp"

namespace roofcast::analysis {

Value Reader::input(const std::string& name, const Expr& number) {
  return {kernel_.operations.add({.op = Op::input, .name = name}), number};
}

Value Reader::value_of(Ir ir) {
  if (const auto found = values_.find(ir);
      found != values_.end() && found->second.operation < kernel_.operations.count()) {
    return found->second;
  }
  if (llvm::isa<llvm::GlobalVariable>(ir)) return read_object(ir);
  if (auto* formula = llvm::dyn_cast<llvm::ConstantExpr>(ir)) return read_instruction(*formula, formula->getOpcode());
  const bool known =
      llvm::isa<llvm::Constant>(ir) && !llvm::isa<llvm::UndefValue>(ir);  // bare loop files set no scalars
  Value value{
      kernel_.operations.add({.op = known ? Op::constant : Op::input, .name = fmt::format("{}", fmt::ptr(ir))})};
  if (const auto* whole = llvm::dyn_cast<llvm::ConstantInt>(ir))
    value.number = whole->getValue().roundToDouble(whole->getBitWidth() > 1);
  if (llvm::isa<llvm::Function>(ir)) value.number = 1;
  (value.number.is_zero() ? value.no : value.yes) = always();
  return value;
}

/// The same, with `yes` and `no` for a truth value of which nothing else is known.
Value Reader::truth_of(Ir ir) {
  Value value = value_of(ir);
  if (!ir->getType()->isIntegerTy(1) || !value.yes.empty() || !value.no.empty()) return value;
  conditions_.test(value, site_of(ir), Condition::Kind::zero, value.number, false);
  return value;
}

std::vector<Value> Reader::operands_of(llvm::User& instruction) {
  auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  std::vector<Value> operands;
  for (Ir operand : call != nullptr ? call->args() : instruction.operands()) {
    if (!llvm::isa<llvm::MetadataAsValue, llvm::BasicBlock>(operand)) operands.push_back(truth_of(operand));
  }
  return operands;
}

Value Reader::emit(llvm::Type* type, Operation operation, const std::vector<Value>& operands) {
  if (++operations_read_ > most_operations)
    refuse_size(fmt::format("takes more than {} steps to read", most_operations));
  if (type != nullptr && type->isSized()) {
    type = type->getScalarType();
    operation.bytes = static_cast<double>(layout_.getTypeStoreSize(type).getKnownMinValue());
    operation.floating = type->isFloatingPointTy();
  }
  operation.line = line_;
  operation.loop = operation.home = loop_;
  operation.guard = operation.home_guard = guard_;
  Value value;
  for (const Value& operand : operands) {
    operation.operands.push_back(operand.operation);
    operation.varies =
        kernel_.deeper(operation.varies, kernel_.common_loop(kernel_.operations[operand.operation].varies, loop_));
    value.varies = value.varies || operand.varies;
    value.of_thread = value.of_thread || operand.of_thread;
  }
  if (operation.op == Op::counter || operation.op == Op::carried || operation.op == Op::call) {
    operation.varies = loop_;
    value.varies = value.varies || loop_ != body;
  }
  value.operation = kernel_.operations.add(std::move(operation));
  if (type != nullptr && type->isIntOrPtrTy()) value.number = unknown_number(value.operation);
  return value;
}

Expr Reader::unknown_number(int operation) {
  const int varies = kernel_.common_loop(kernel_.operations[operation].varies, loop_);
  return data_value(fmt::format("?{}", unknowns_++), none, varies == body ? 0 : kernel_.loops[varies].counter);
}

Value Reader::read_instruction(llvm::User& instruction, unsigned opcode) {
  using llvm::Instruction;
  llvm::Type* type = instruction.getType();
  switch (opcode) {
    case Instruction::FAdd:
    case Instruction::FSub:
      return read_floating(instruction, Op::add);
    case Instruction::FMul:
      return read_floating(instruction, Op::multiply);
    case Instruction::FDiv:
    case Instruction::FRem:
      return read_floating(instruction, Op::divide);
    case Instruction::ICmp:
    case Instruction::FCmp:
      return read_comparison(llvm::cast<llvm::CmpInst>(instruction));
    case Instruction::Select: {
      const std::vector<Value> x = operands_of(instruction);
      return merge(&instruction, {{both(guard_, x[0].yes), x[1]}, {both(guard_, x[0].no), x[2]}});
    }
    case Instruction::Alloca:
      return read_object(&instruction);
    case Instruction::GetElementPtr:
      return read_address(llvm::cast<llvm::GEPOperator>(instruction));
    case Instruction::Load:
      return read_load(value_of(instruction.getOperand(0)), type);
    case Instruction::Store: {
      const std::vector<Value> x = operands_of(instruction);
      read_store(x[1], x[0], instruction.getOperand(0)->getType());
      return {};
    }
    case Instruction::AtomicRMW:
    case Instruction::AtomicCmpXchg:
      return read_atomic(instruction);
    case Instruction::Call:
      return observed_ != nullptr ? read_observed_call(llvm::cast<llvm::CallBase>(instruction))
                                  : read_call(llvm::cast<llvm::CallBase>(instruction));
    case Instruction::ExtractValue:
      return read_part(instruction);
    case Instruction::Ret:
      return emit(nullptr, {.op = Op::free, .name = "return"}, operands_of(instruction));
    default:
      if (Instruction::isTerminator(opcode)) return {};
      if (!Instruction::isBinaryOp(opcode)) return read_cast(instruction, opcode);
      return type->isIntegerTy(1) ? read_logic(instruction, opcode) : read_integer(instruction, opcode);
  }
}

Value Reader::read_floating(llvm::User& instruction, Op op) {
  const auto* divisor = op == Op::divide ? llvm::dyn_cast<llvm::ConstantFP>(instruction.getOperand(1)) : nullptr;
  if (divisor != nullptr && divisor->getValueAPF().getExactInverse(nullptr)) op = Op::multiply;
  return emit(instruction.getType(),
              {.op = op, .name = std::to_string(llvm::Operator::getOpcode(&instruction)), .flops = 1},
              operands_of(instruction));
}

/// A member of a record that is returned in registers, or the result of arithmetic that is checked for overflow.
Value Reader::read_part(llvm::User& instruction) {
  auto& part = llvm::cast<llvm::ExtractValueInst>(instruction);
  if (Ir inserted = llvm::FindInsertedValue(part.getAggregateOperand(), part.getIndices())) return value_of(inserted);
  const Value whole = value_of(part.getAggregateOperand());
  const bool checked = llvm::isa<llvm::WithOverflowInst>(part.getAggregateOperand());
  if (checked) return part.getIndices()[0] == 0 ? whole : value_of(llvm::ConstantInt::getFalse(part.getContext()));
  return emit(part.getType(), {.op = Op::free, .name = fmt::format("part {}", part.getIndices()[0])}, {whole});
}

Value Reader::read_cast(llvm::User& instruction, unsigned opcode) {
  using llvm::Instruction;
  const std::vector<Value> x = operands_of(instruction);
  llvm::Type* type = instruction.getType();
  const bool converts = opcode >= Instruction::FPToUI && opcode <= Instruction::FPExt;
  const bool is_cast = Instruction::isCast(opcode) || opcode == Instruction::Freeze;
  const std::string name =
      fmt::format("cast {} {}", opcode, is_cast || opcode == Instruction::FNeg ? nullptr : fmt::ptr(&instruction));
  Value value = emit(type, {.op = converts ? Op::convert : Op::free, .name = name}, x);
  if (!is_cast || !type->isIntOrPtrTy() || !instruction.getOperand(0)->getType()->isIntOrPtrTy()) return value;
  const int operation = value.operation;
  const Expr unknown = value.number;
  value = x[0];
  value.operation = operation;
  if (instruction.getOperand(0)->getType()->isIntegerTy(1) && !type->isIntegerTy(1)) {
    const double one = opcode == Instruction::SExt ? -1 : 1;
    value.cases = {{x[0].yes, one}, {x[0].no, 0}};
    value.number = x[0].yes.empty()  ? 0
                   : x[0].no.empty() ? one
                                     : conditions_.choose_number(without_known(x[0].yes), one, 0).value_or(unknown);
  } else if (const auto known = value.number.constant(); known && *known < 0 && opcode == Instruction::ZExt) {
    value.number += std::exp2(instruction.getOperand(0)->getType()->getIntegerBitWidth());
  }
  return value;
}

}  // namespace roofcast::analysis
