// What OpenMP and OpenACC directives say about the loops that the reader meets.

#include <llvm/IR/Constants.h>
#include <llvm/IR/InstrTypes.h>

#include <algorithm>
#include <limits>

#include "analysis/front/read/reader.hpp"
#include "base/text.hpp"

namespace roofcast::analysis {

bool Reader::is_within(bool Construct::*kind) const {
  return std::ranges::any_of(constructs_, [&](const OpenConstruct& open) { return open.construct->*kind; });
}

/// Those of the innermost construct, which has taken over the ones of its team.
Directive Reader::team_clauses() const { return constructs_.empty() ? Directive{} : constructs_.back().clauses; }

void Reader::begin_construct(llvm::CallBase& call) {
  const Construct& construct =
      source_.constructs.at(llvm::cast<llvm::ConstantInt>(call.getArgOperand(0))->getZExtValue());
  const std::vector<Value> arguments = operands_of(call);
  const auto stated = [&](const Value& value) {
    return is_fixed(value.number) && !value.thread_count ? value.number : 0;
  };
  Directive clauses = team_clauses();
  if (construct.team) {
    if (!is_within(&Construct::team)) clauses.region = regions_++;
    // In a profile's runs, a number that the program works out is that of their one thread.
    clauses.threads =
        observed_ == nullptr || llvm::isa<llvm::Constant>(call.getArgOperand(1)) ? stated(arguments[1]) : 0;
    Value enabled = arguments[2];
    if (enabled.yes.empty() && enabled.no.empty())
      conditions_.test(enabled, site_of(&call), Condition::Kind::zero, enabled.number, false);
    clauses.enabled = conditions_.is_on_data(enabled.yes) ? always() : without_known(enabled.yes);
  }
  clauses.schedule = static_cast<Directive::Schedule>(construct.schedule);
  clauses.chunk = stated(arguments[3]);
  clauses.nowait = construct.nowait;
  clauses.target = clauses.target || construct.target;
  constructs_.push_back({&construct, loop_, clauses});

  if (construct.task && !construct.depends && loop_ != body) {  // the loop that makes the tasks is the parallel one
    Loop& loop = kernel_.loops[loop_];
    loop.directive = clauses;
    loop.directive.parallel = true;
    loop.directive.schedule = Directive::Schedule::dynamic;
    loop.collapse = std::max(loop.collapse, 1);
    unrolled_size_ = std::numeric_limits<double>::infinity();
  } else if ((construct.task || construct.sections) && trials_ == 0) {
    kernel_.note(line_, construct.task ? "these tasks are taken to run one after another"
                                       : "these sections are taken to run one after another");
  }
}

/// Only `update` copies an array that is on the device already.
void Reader::read_mapping(llvm::CallBase& call) {
  const std::vector<Value> x = operands_of(call);
  const Mapping mapping = Mapping::from_code(static_cast<int>(x[0].number.constant_part()));
  const int array = split_address(x[1].number).first;
  const int operation = emit(nullptr, {.op = Op::call, .name = "a data clause", .library_call = true}, x).operation;
  if (trials_ > 0 || array == none || constructs_.empty()) return;
  int& entered = entered_[array];
  if (mapping.kind == Mapping::Kind::exit) entered = std::max(0, entered - 1);
  const bool present = entered > 0 || std::ranges::any_of(constructs_, [&](const OpenConstruct& open) {
                         return open.mapped.contains(array);
                       });
  const Expr bytes = present && mapping.kind != Mapping::Kind::update
                         ? 0
                         : TripCounter(kernel_, parameters_, memory_, loop_, true).with_known_length(x[2].number);
  kernel_.arrays[array].copies.push_back({operation, mapping.to_device ? bytes : 0, mapping.to_host ? bytes : 0});
  if (mapping.kind == Mapping::Kind::enter) ++entered;
  if (mapping.kind == Mapping::Kind::region) constructs_.back().mapped.insert(array);
}

/// The calls of CUDA's and HIP's runtimes that allocate or copy. Nothing for any other.
std::optional<Value> Reader::read_device_memory(llvm::CallBase& call, const std::string& callee) {
  constexpr double to_device = 1;  // of cudaMemcpyKind
  constexpr double to_host = 2;
  const bool allocates = is_among(callee, "cudaMalloc hipMalloc") && call.arg_size() == 2;
  const bool copies = is_among(callee, "cudaMemcpy cudaMemcpyAsync hipMemcpy hipMemcpyAsync") && call.arg_size() >= 4;
  if (!allocates && !copies) return std::nullopt;
  const std::vector<Value> x = operands_of(call);
  if (allocates) {
    const Value block = new_array(&call, {.unaliased = true}, "device_array");
    device_arrays_.insert(split_address(block.number).first);
    read_store(x[0], block, call.getArgOperand(0)->getType());
    return input(callee, 0);
  }
  const int to = memory_.locate(x[0].number).first;
  const int from = memory_.locate(x[1].number).first;
  const bool goes = x[3].number == to_device ||
                    (device_arrays_.contains(to) && !device_arrays_.contains(from) && x[3].number.constant_part() > 3);
  const bool returns = x[3].number == to_host || (device_arrays_.contains(from) && !device_arrays_.contains(to) &&
                                                  x[3].number.constant_part() > 3);
  if (goes || returns) {
    const int operation = emit(nullptr, {.op = Op::call, .name = callee, .library_call = true}, x).operation;
    const Expr bytes = TripCounter(kernel_, parameters_, memory_, loop_, true).with_known_length(x[2].number);
    if (trials_ == 0)
      kernel_.arrays[goes ? to : from].copies.push_back({operation, goes ? bytes : 0, goes ? 0 : bytes});
  } else {
    read_copy(x[0], &x[1], x[2].number);
  }
  return input(callee, 0);
}

void Reader::apply_directives(Loop& loop) const {
  loop.simd = collapse_left_ > 0 && kernel_.loops[loop.parent].simd;
  if (constructs_.empty() || constructs_.back().loop != loop.parent) return;
  const Construct& construct = *constructs_.back().construct;
  loop.simd = loop.simd || construct.simd;
  if (!construct.shares) return;
  loop.collapse = construct.collapse;
  loop.directive = team_clauses();
  loop.directive.parallel = true;
}

/// Code that divides a range among its threads is read as one thread that takes it all, in a parallel loop.
void Reader::share_by_hand(Loop& loop) const {
  const std::vector<int> around = kernel_.loops_around(loop.parent);
  if (loop.directive.parallel ||
      std::ranges::any_of(around, [&](int outer) { return kernel_.loops[outer].directive.parallel; }))
    return;
  loop.collapse = 1;
  loop.directive = team_clauses();
  loop.directive.parallel = true;
}

}  // namespace roofcast::analysis
