// Where the reader takes what a profile has seen in place of what it would guess.

#include <fmt/format.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/IntrinsicInst.h>

#include "analysis/front/ir/names.hpp"
#include "analysis/front/read/reader.hpp"
#include "analysis/model/counting.hpp"

namespace roofcast::analysis {

void Reader::use_profile(const Observations& observed, const Kernel& program) {
  observed_ = &observed;
  kernel_.share_with(program);
  kernel_.arguments = program.arguments;
  kernel_.notes.clear();
  kernel_.profiled_calls = observed.runs_of(function_.getEntryBlock());
}

void Reader::take_observed(Ir ir, Value& value) {
  if (observed_ == nullptr) return;
  if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(ir) && trials_ == 0 && kernel_.operations.back().is_access()) {
    if (const auto spread = observed_->spread_of(*ir))
      kernel_.operations.back().spread = std::make_shared<Spread>(*spread);
  }
  if (value.operation == none || contains(value.number, Role::counter)) return;
  const int operation = value.operation;
  if (ir->getType()->isPointerTy()) {
    // Flang copies an array's descriptor for each use, which hides that it is the same array.
    const bool is_hidden = kernel_.fortran || split_address(value.number).first == none;
    const std::optional<double> address = is_hidden ? observed_->address_of(*ir) : std::nullopt;
    if (!address) return;
    value = new_array(ir, {.unaliased = kernel_.fortran}, "array", fmt::format("at {}", *address));
  } else if (const std::optional<Expr> number = observed_->value_of(*ir)) {
    value = {.operation = operation, .number = *number, .of_thread = value.of_thread};
  } else {
    return;
  }
  if (llvm::isa<llvm::LoadInst>(ir) && kernel_.operations[operation].op == Op::load)
    kernel_.operations[operation] = {.op = Op::input, .name = std::to_string(value.number.hash())};
}

/// A branch that has gone one way always does, unless it tests a size and that says otherwise. One that has gone both
/// ways gets its chance, unless it tests a loop's counter.
std::optional<bool> Reader::observed_way(llvm::BranchInst& branch, Value& condition, bool leaves) {
  const double chance = *observed_->chance_of(branch);
  const bool is_constant = condition.yes.empty() || condition.no.empty();
  const bool is_formula = !is_constant && !conditions_.is_on_data(condition.yes);
  if (chance == 0 || chance == 1) {
    const bool turns = is_formula && !condition.varies && kernel_.typical(share_of(kernel_, condition.yes)) != chance;
    return turns ? std::nullopt : std::optional(chance == 1);
  }
  if (!leaves && !(is_formula && condition.varies) && !(is_constant && unrollings_ > 0))
    conditions_.count(condition, site_of(&branch), chance);
  return std::nullopt;
}

void Reader::take_observed_trips(Trial& trial, bool tested_last, bool rests_on_guess) {
  const std::optional<Observations::Turns> turns = observed_->turns_of(*trial.cycle, tested_last);
  if (!turns) return;
  trial.loop.origin = trial.cycle;
  trial.loop.profiled_iterations = turns->total;
  if (!rests_on_guess && !trial.loop.trips.is_zero()) return;
  trial.loop.trips = turns->mean;
  trial.guessed = false;
  for (Recurrence& variable : trial.variables) variable.last.reset();
}

/// A callee with a body is a region of its own. The work of any other counts as often as it was called.
Value Reader::read_observed_call(llvm::CallBase& call) {
  const auto* function = llvm::dyn_cast<llvm::Function>(call.getCalledOperand());
  if (!call.isInlineAsm() && (function == nullptr || !function->isDeclaration()))
    return read_opaque_call(call, function != nullptr ? plain_name(*function) : "a function through a pointer", false);
  const int first_loop = kernel_.loops.count();
  const std::size_t first_step = kernel_.library_calls.size();
  Value value;
  if (const auto bytes = llvm::isa<llvm::MemIntrinsic>(call) ? observed_->mean_of(call, 2) : std::nullopt) {
    const std::vector<Value> x = operands_of(call);
    read_copy(x[0], llvm::isa<llvm::MemTransferInst>(call) ? &x[1] : nullptr, max(0, *bytes));
  } else {
    value = read_call(call);
  }
  if (trials_ > 0 || (first_loop == kernel_.loops.count() && first_step == kernel_.library_calls.size())) return value;
  const Expr calls = observed_->runs_of(*call.getParent());
  Expr iterations = calls;
  for (int index = first_loop; index < kernel_.loops.count(); ++index) {  // of a copy, or the two of a sort
    Loop& loop = kernel_.loops[index];
    loop.profiled_iterations = iterations *= loop.trips;
    if (index + 1 == kernel_.loops.count()) loop.origin = &call;
  }
  if (!counted_calls_.insert(&call).second) kernel_.library_calls.resize(first_step);  // it was unrolled
  for (std::size_t step = first_step; step < kernel_.library_calls.size(); ++step)
    kernel_.library_calls[step].profiled_calls = calls;
  return value;
}

}  // namespace roofcast::analysis
