// The reader's calls of BLAS, LAPACK, FFTW and MPI.

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/InstrTypes.h>

#include <algorithm>

#include "analysis/front/ir/library.hpp"
#include "analysis/front/read/reader.hpp"
#include "analysis/front/read/routines.hpp"
#include "base/text.hpp"

namespace roofcast::analysis {
namespace {

/// CblasRight, or Fortran's 'R'.
bool is_right_side(Ir argument) {
  constexpr std::uint64_t cblas_right = 142;
  llvm::StringRef text;
  if (const auto* number = llvm::dyn_cast<llvm::ConstantInt>(argument)) return number->getZExtValue() == cblas_right;
  return llvm::getConstantStringInfo(argument, text, false) && text.starts_with_insensitive("r");
}

/// Open MPI names an object after the type. MPICH's handles have the size in their second byte. 0 if it does not show.
double datatype_bytes(Ir type) {
  constexpr std::uint64_t mpich_builtin = 0x4c;
  if (const auto* handle = llvm::dyn_cast<llvm::ConstantInt>(type)) {
    return handle->getZExtValue() >> 24U == mpich_builtin ? static_cast<double>(handle->getZExtValue() >> 8U & 0xffU)
                                                          : 0;
  }
  const llvm::StringRef name = type->getName();
  if (!name.starts_with("ompi_mpi_")) return 0;
  const double part = name.contains("double") || name.contains("long") || name.contains("64")   ? 8
                      : name.contains("char") || name.contains("byte") || name.contains("int8") ? 1
                                                                                                : 4;
  return name.contains("complex") ? 2 * part : part;
}

}  // namespace

/// An integer argument, by value or by reference. One that is computed from data becomes a guess.
Expr Reader::size_argument(llvm::CallBase& call, unsigned place) {
  if (const auto mean = observed_ != nullptr ? observed_->mean_of(call, place) : std::nullopt) return max(0, *mean);
  Value value = value_of(call.getArgOperand(place));
  if (call.getArgOperand(place)->getType()->isPointerTy())
    value = read_load(value, llvm::Type::getInt32Ty(call.getContext()));
  return max(0, TripCounter(kernel_, parameters_, memory_, loop_, trials_ == 0).with_known_length(value.number));
}

Value Reader::record_call(llvm::CallBase& call, const std::string& callee, std::vector<LibraryCall> steps) {
  Value value = emit(call.getType(), {.op = Op::call, .name = callee}, operands_of(call));
  for (LibraryCall& step : steps) {
    step.operation = value.operation;
    if (trials_ == 0) kernel_.library_calls.push_back(std::move(step));
  }
  return value;
}

void Reader::use_in_library(Ir pointer, const Expr& bytes, bool changes) {
  const auto [array, offset] = memory_.locate(value_of(pointer).number);
  if (trials_ == 0 && !is_unknown(offset))
    kernel_.arrays[array].library_uses.push_back({offset + bytes, loop_, changes});
}

std::optional<Value> Reader::read_library_call(llvm::CallBase& call, const std::string& callee) {
  if (callee.starts_with("fftw")) return read_transform(call, callee);
  if (!mpi_name(callee).empty()) return read_message(call, callee);
  const std::optional<Routine> routine = find_routine(callee);
  if (!routine || call.arg_size() < routine->arguments.size()) return std::nullopt;
  const auto place_of = [&](char letter) { return routine->arguments.find(letter); };
  const auto argument = [&](char letter) { return call.getArgOperand(static_cast<unsigned>(place_of(letter))); };
  const auto size = [&](char letter) {
    return place_of(letter) != std::string::npos ? size_argument(call, static_cast<unsigned>(place_of(letter))) : 0;
  };
  RoutineWork work = work_of(
      *routine, {size('m'), size('n'), size('k'), place_of('s') == std::string::npos || !is_right_side(argument('s'))});
  const double element = element_bytes(routine->precision) * (routine->complex ? 2 : 1);
  for (const auto& [letter, elements] : {std::pair{'A', work.a}, {'B', work.b}, {'C', work.c}}) {
    if (place_of(letter) != std::string::npos) use_in_library(argument(letter), element * elements, letter == 'C');
  }
  return record_call(call, callee, std::move(work.steps));
}

std::optional<Value> Reader::read_transform(llvm::CallBase& call, const std::string& callee) {
  const std::string name = callee.substr(callee.find('_') + 1);
  if (is_among(name, "malloc alloc_*")) return new_array(&call, {.unaliased = true}, "allocated");
  if (is_among(name, "free destroy_plan cleanup* init_threads plan_with_nthreads import_* export_* forget_*"))
    return input(callee, 1);
  if (name.starts_with("execute")) {
    const auto plan = plans_.find(split_address(value_of(call.getArgOperand(0)).number).first);
    return plan != plans_.end() ? std::optional(record_call(call, callee, plan->second)) : std::nullopt;
  }
  if (!is_among(name, "plan_dft* plan_many_dft*") || call.arg_size() < 4) return std::nullopt;
  const bool many = name.starts_with("plan_many");
  const bool listed = !name.ends_with('d');  // plan_dft_2d has the lengths as arguments
  const double rank = listed ? size_argument(call, 0).constant().value_or(0) : name[name.size() - 2] - '0';
  if (rank < 1 || rank > 3) return std::nullopt;
  std::vector<Expr> lengths;
  Expr points = many ? size_argument(call, 2) : 1;
  for (unsigned i = 0; i < rank; ++i) {
    llvm::Type* type = llvm::Type::getInt32Ty(call.getContext());
    const Expr length = listed
                            ? read_load(moved(value_of(call.getArgOperand(1)), input("dimension", i), 4), type).number
                            : size_argument(call, i);
    if (is_unknown(length)) return std::nullopt;
    points *= lengths.emplace_back(length);
  }
  if (name.find("r2c") != std::string::npos || name.find("c2r") != std::string::npos) points = points / 2;
  const Precision precision = callee.starts_with("fftwf") ? Precision::fp32 : Precision::fp64;
  const unsigned source = many ? 3 : listed ? 2 : static_cast<unsigned>(rank);
  use_in_library(call.getArgOperand(source), 2 * element_bytes(precision) * points, false);
  use_in_library(call.getArgOperand(source + (many ? 4 : 1)), 2 * element_bytes(precision) * points, true);
  const Value plan = new_array(&call, {}, "plan");
  std::vector<LibraryCall>& steps = plans_[split_address(plan.number).first] = {};
  for (const Expr& length : lengths)
    steps.push_back({.name = "fft", .sizes = {{"n", length}, {"batch", per(points, length)}}, .precision = precision});
  return plan;
}

/// The code is read as the middle one of `ranks` ranks, which has all its neighbours. A message is charged to its
/// sender.
std::optional<Value> Reader::read_message(llvm::CallBase& call, const std::string& callee) {
  const std::string name = mpi_name(callee);
  const Value success = input("success", 0);
  if (is_among(name, "comm_size comm_rank") && call.arg_size() > 1) {
    const Cell cell = cell_at(value_of(call.getArgOperand(1)), llvm::Type::getInt32Ty(call.getContext()));
    const Expr number = name == "comm_size" ? parameters_.ranks() : floor(parameters_.ranks(), 2);
    memory_.write(cell, number, guard_, number);
    return success;
  }
  const Message* message = find_message(name);
  if (message == nullptr || (message->count > 0 && call.arg_size() < message->count + 2)) {
    const bool moves_data =
        is_among(name, "put get accumulate alltoall* scatter* reduce_* scan exscan neighbor* ineighbor* start*");
    return moves_data ? std::nullopt : std::optional(read_opaque_call(call, callee, false));
  }
  Expr bytes;
  if (message->count > 0) {
    double element = datatype_bytes(call.getArgOperand(message->count + 1));
    if (element == 0)
      element = element_size(memory_.variable(memory_.locate(value_of(call.getArgOperand(0)).number).first).object);
    bytes = size_argument(call, message->count) * (element > 0 ? element : 8);
  }
  const Expr times = not_negative(parameters_.ranks() - 2);
  record_call(
      call, callee,
      {{.kind = LibraryCall::Kind::message, .name = message->operation, .sizes = {{"bytes", bytes}}, .times = times}});
  return success;
}

}  // namespace roofcast::analysis
