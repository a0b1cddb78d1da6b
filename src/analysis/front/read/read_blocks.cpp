// The reader's walk over blocks: branches, and values that meet where branches join.

#include <fmt/format.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Module.h>

#include <algorithm>

#include "analysis/front/compile/units.hpp"
#include "analysis/front/ir/names.hpp"
#include "analysis/front/read/precision.hpp"
#include "analysis/front/read/reader.hpp"

namespace roofcast::analysis {

Reader::Reader(const Module& module, llvm::Function& function, const SourceOptions& options)
    : function_(function),
      layout_(function_.getDataLayout()),
      source_(module.source()),
      options_(options),
      flow_(function_),
      variables_(function_),
      lines_(module, function, kernel_) {
  kernel_.fortran = is_fortran_file(kernel_.files.at(0));
  kernel_.name = written_name(function_);
  kernel_.sizes.insert(options.sizes.begin(), options.sizes.end());
  kernel_.notes = source_.notes;
  line_ = lines_.of_function();
  kernel_.loops.add({.name = kernel_.name, .line = line_, .counter = loop_counter(body)});
}

Kernel Reader::read() && {
  read_arguments();
  for (llvm::Argument& argument : function_.args()) {
    const unsigned number = argument.getArgNo();
    kernel_.inputs[std::to_string(number)] = {.offset = number, .value = values_[&argument].number};
  }
  Pass pass;
  read_region(pass, always());
  settle_extents(kernel_, memory_.shapes());
  conditions_.drop_idle_tests();
  conditions_.name_chances();
  if (options_.precision) {
    Pool<double> widths;
    for (int array = 0; array < kernel_.arrays.count(); ++array)
      widths.add(floating_size(memory_.variable(array).object));
    change_precision(kernel_, element_bytes(*options_.precision), std::move(widths));
  }
  return std::move(kernel_);
}

void Reader::read_arguments() {
  const bool is_main = function_.getName() == "main";
  for (llvm::Argument& argument : function_.args()) {
    const Variable* variable = variables_.find(&argument);
    const std::string name = argument.hasName() || variable == nullptr ? argument.getName().str() : variable->name;
    if (argument.getType()->isPointerTy()) {
      Array array{.unaliased = argument.hasNoAliasAttr()};
      if (variable != nullptr && is_scalar(*variable)) {  // Fortran passes it by reference
        array.space = Array::Space::local;
        if (floating_size(variable->object) == 0) parameters_.argument(name, "argument of " + kernel_.name);
      }
      values_[&argument] = new_array(&argument, std::move(array), name.substr(0, name.find('.')));
      continue;
    }
    Value& value = values_[&argument] = input(fmt::format("argument {}", argument.getArgNo()));
    if (!argument.getType()->isIntegerTy()) continue;
    const bool is_size = !is_main && !name.empty() && !argument.getName().contains(".coerce");
    value.number =
        is_size ? parameters_.argument(name, "argument of " + kernel_.name) : unknown_number(value.operation);
    take_observed(&argument, value);
  }
}

/// Flang does not mark where a loop starts, but the test in its header has that line.
int Reader::loop_line(const llvm::Loop& cycle) {
  const llvm::DebugLoc place =
      cycle.getLoopID() != nullptr ? cycle.getStartLoc() : cycle.getHeader()->getTerminator()->getDebugLoc();
  const int line = lines_.of_loop(place.get());
  return line > 0 ? line : line_;
}

Site Reader::site_of(Ir instruction) const {
  const auto* located = llvm::dyn_cast<llvm::Instruction>(instruction);
  if (located == nullptr || !located->getDebugLoc()) return {instruction, line_};
  return {instruction, line_, fmt::format("{}:{}", located->getDebugLoc().getLine(), located->getDebugLoc().getCol())};
}

void Reader::read_region(Pass& pass, const Guard& entry) {
  const std::vector<Block>& blocks = flow_.blocks_of(pass.loop);
  for (Block block : blocks) {
    const bool is_first = block == blocks.front();
    guard_ = is_first ? entry : entry_guard(block, pass);
    if (guard_.empty()) continue;
    pass.starts[block] = {guard_, pass.edges};
    if (const llvm::Loop* inner = flow_.loop_of(block); inner != pass.loop) {
      read_loop(*inner, pass);
      continue;
    }
    for (llvm::Instruction& instruction : *block) {
      if (const int line = lines_.of_instruction(instruction.getDebugLoc().get(), kernel_.loops[loop_].line))
        line_ = line;
      if (auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction); phi == nullptr) {
        Value value = read_instruction(instruction, instruction.getOpcode());
        take_observed(&instruction, value);
        if (!instruction.use_empty()) values_[&instruction] = std::move(value);
      } else if (!is_first) {
        std::vector<std::pair<Guard, Value>> choices;
        for (const Edge& edge : pass.incoming[block]) {
          Ir source = phi->getIncomingValueForBlock(edge.from);
          if (!llvm::isa<llvm::UndefValue>(source)) choices.emplace_back(edge.guard, truth_of(source));
        }
        take_observed(phi, values_[phi] = merge(phi, std::move(choices)));
      }
    }
    read_jump(block, pass);
  }
}

/// Where all the ways from a block have met again, its guard holds again, however many they were.
Guard Reader::entry_guard(Block block, Pass& pass) {
  const std::vector<Edge>& edges = pass.incoming[block];
  for (const Edge& edge : edges) pass.open_edges.erase(edge.serial);
  if (edges.size() <= 1) return edges.empty() ? Guard{} : edges.front().guard;
  const auto& [before, first_edge] = pass.starts.at(flow_.dominator_in(pass.loop, block));
  if (pass.open_edges.lower_bound(first_edge) == pass.open_edges.end()) return before;
  Guard guard;
  for (const Edge& edge : edges) guard = conditions_.shortened(either(guard, edge.guard));
  return guard;
}

void Reader::read_jump(Block block, Pass& pass) {
  auto* branch = llvm::dyn_cast<llvm::BranchInst>(block->getTerminator());
  if (branch == nullptr || branch->isUnconditional()) {
    if (llvm::succ_size(block) > 0) follow({block, *llvm::succ_begin(block), guard_}, pass);
    return;
  }
  Value condition = truth_of(branch->getCondition());
  if (const std::optional<bool> way = settled_way(*branch, condition, pass)) {
    follow({block, branch->getSuccessor(*way ? 0 : 1), guard_}, pass);
    return;
  }
  follow({block, branch->getSuccessor(0), conditions_.shortened(both(guard_, condition.yes))}, pass);
  follow({block, branch->getSuccessor(1), conditions_.shortened(both(guard_, condition.no))}, pass);
}

/// Whether a branch always goes one way. One on the arguments does if the sizes asked for decide it, or if its outcome
/// cannot be known and one way skips the work, as after `if (alpha == 0) return`.
std::optional<bool> Reader::settled_way(llvm::BranchInst& branch, Value& condition, const Pass& pass) {
  Block block = branch.getParent();
  const bool first_stays = pass.loop == nullptr || pass.loop->contains(branch.getSuccessor(0));
  const bool leaves = pass.loop != nullptr && pass.loop->isLoopExiting(block);
  if (leaves && !pass.may_exit) return first_stays;
  if (observed_ != nullptr && observed_->chance_of(branch)) return observed_way(branch, condition, leaves);
  if (condition.varies || condition.yes.empty() || condition.no.empty()) return std::nullopt;
  if (leaves && pass.loop->getExitingBlock() == block) return std::nullopt;
  const Flow::Way first = flow_.way(block, branch.getSuccessor(0));
  const Flow::Way second = flow_.way(block, branch.getSuccessor(1));
  if (!leaves && !first.has_loop && !second.has_loop && !first.has_call && !second.has_call) return std::nullopt;
  const Guard when = without_known(condition.yes);
  if (!conditions_.is_on_data(when)) return conditions_.outcome_at_sizes(when);
  if (!leaves && first.has_loop == second.has_loop) return std::nullopt;
  if (trials_ == 0 && kernel_.operations[condition.operation].op == Op::compare) {
    kernel_.note(line_, "the arguments are taken to be such that this test does not skip the loops");
  }
  return leaves ? first_stays : first.has_loop;
}

void Reader::follow(Edge edge, Pass& pass) {
  if (edge.guard.empty()) return;
  edge.serial = pass.edges++;
  pass.open_edges.insert(edge.serial);
  if (pass.loop != nullptr && edge.to == pass.loop->getHeader()) {
    pass.again = either(pass.again, edge.guard);
  } else if (pass.loop != nullptr && !pass.loop->contains(edge.to)) {
    pass.exits.push_back(std::move(edge));
  } else {
    pass.incoming[edge.to].push_back(std::move(edge));
  }
}

/// Without the literals that hold wherever reading stands.
Guard Reader::without_known(Guard guard) const {
  for (const Literal literal : common_literals(guard_)) guard = given(guard, literal);
  return guard;
}

}  // namespace roofcast::analysis
