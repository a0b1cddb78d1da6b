// The reader's calls: of the analyser's own markers, of libraries, and of functions whose bodies are elsewhere.

#include <fmt/format.h>
#include <llvm/IR/IntrinsicInst.h>

#include <algorithm>

#include "analysis/front/ir/library.hpp"
#include "analysis/front/ir/names.hpp"
#include "analysis/front/ir/prepare.hpp"
#include "analysis/front/read/reader.hpp"

namespace roofcast::analysis {

Value Reader::read_call(llvm::CallBase& call) {
  if (auto* bulk = llvm::dyn_cast<llvm::MemIntrinsic>(&call)) {
    const std::vector<Value> x = operands_of(call);
    read_copy(x[0], llvm::isa<llvm::MemTransferInst>(bulk) ? &x[1] : nullptr, x[2].number);
    return {};
  }
  if (call.isInlineAsm()) return emit(call.getType(), {.op = Op::free, .name = "assembly"}, operands_of(call));
  const auto* function = llvm::dyn_cast<llvm::Function>(call.getCalledOperand());
  if (function == nullptr) return read_opaque_call(call, "a call through a pointer", true);
  const std::string callee = plain_name(*function);
  if (auto value = read_marker(call, callee)) return *value;
  if (auto value = read_integer_function(call, callee)) return *value;
  if (auto value = read_maths(call, callee)) return *value;
  if (auto value = read_library_call(call, callee)) return *value;
  if (auto value = read_device_memory(call, callee)) return *value;
  switch (library_function(callee)) {
    case Library::allocates:
      return new_array(&call, {.unaliased = true, .allocated_in = loop_}, "allocated");
    case Library::thread_number: {
      Value number = input("thread number", 0);
      number.of_thread = true;
      return number;
    }
    case Library::thread_count: {
      Value count = input("thread count", 1);
      count.thread_count = true;
      return count;
    }
    case Library::sorts: {
      const std::vector<Value> x = operands_of(call);
      read_sort(x.at(0), callee == "qsort" ? moved(x[0], x.at(1), x.at(2).number.constant().value_or(8)) : x.at(1));
      return {};
    }
    case Library::ignored:
      if (callee == "posix_memalign")
        memory_.forget(cell_at(value_of(call.getArgOperand(0)), call.getArgOperand(0)->getType()));
      return input(callee, call.getType()->isIntegerTy() && callee != "posix_memalign" ? unknown_number(0) : 0);
    case Library::parses:
    case Library::input_output:
      return read_opaque_call(call, callee, false);
    default:
      return function->isIntrinsic() ? read_vector_intrinsic(call, callee) : read_opaque_call(call, callee, true);
  }
}

std::optional<Value> Reader::read_marker(llvm::CallBase& call, const std::string& callee) {
  if (callee == storage_marker) return read_storage(call);
  if (callee == size_marker) {
    const std::string name =
        llvm::cast<llvm::MDString>(call.getMetadata(name_metadata)->getOperand(0))->getString().str();
    const double preset = value_of(call.getArgOperand(0)).number.constant_part();
    return input(name, parameters_.argument(name, "read from the command line or from text",
                                            preset >= 0 ? std::optional(preset) : std::nullopt));
  }
  if (callee == begin_marker) {
    begin_construct(call);
  } else if (callee == map_marker) {
    read_mapping(call);
  } else if (callee != end_marker) {
    return std::nullopt;
  } else if (!constructs_.empty()) {
    constructs_.pop_back();
  }
  return Value{};
}

Value Reader::read_opaque_call(llvm::CallBase& call, const std::string& callee, bool is_missing) {
  const std::vector<Value> arguments = operands_of(call);
  // A variable whose address it gets is taken to be set by it, as by scanf, and so becomes a parameter.
  for (const Value& argument : arguments) {
    const auto [array, offset] = split_address(argument.number);
    const Memory::Stored* stored = array != none ? memory_.stored({array, offset}) : nullptr;
    if (stored != nullptr && (!is_missing || stored->number.is_zero())) memory_.forget({array, offset});
  }
  if (is_among(callee, "gettimeofday clock_gettime")) {  // the seconds and their fraction are no sizes
    const auto [array, offset] = split_address(arguments.at(callee == "gettimeofday" ? 0 : 1).number);
    for (const double member : {0, 8}) {
      const Expr time = unknown_number(input(callee).operation);
      if (array != none) memory_.write({array, offset + member, 8}, time, guard_, time);
    }
  }
  if (is_missing && trials_ == 0 && std::ranges::count(kernel_.missing, callee) == 0) {
    kernel_.missing.push_back(callee);
    const auto* function = llvm::dyn_cast<llvm::Function>(call.getCalledOperand());
    const char* reason = function == nullptr         ? "its target is not known"
                         : function->isDeclaration() ? "its body is in none of the files"
                         : function->isVarArg()      ? "it is variadic"
                                                     : "it is recursive with more than one call";
    kernel_.note(line_, fmt::format("the work of {} is left out, because {}", callee, reason));
  }
  Value value = emit(call.getType(), {.op = Op::call, .name = callee, .library_call = !is_missing}, arguments);
  if (!call.getType()->isPointerTy()) return value;
  Value array = new_array(&call, {}, callee);
  array.operation = value.operation;
  array.varies = value.varies;
  if (value.varies && !is_missing) array.number += value.number;  // as the result of fgets, which ends a loop
  return array;
}

}  // namespace roofcast::analysis
