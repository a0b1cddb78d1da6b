#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "analysis/front/ir/flow.hpp"
#include "analysis/front/ir/module.hpp"
#include "analysis/front/read/conditions.hpp"
#include "analysis/front/read/lines.hpp"
#include "analysis/front/read/observations.hpp"
#include "analysis/front/read/trip_counts.hpp"

namespace llvm {
class BranchInst;
class CallBase;
class CmpInst;
class DataLayout;
class GEPOperator;
class PHINode;
class Type;
class User;
}  // namespace llvm

namespace roofcast::analysis {

using Ir = llvm::Value*;

/// Executes a function on symbols instead of numbers, and records what it does as a Kernel.
///
/// A loop is read twice. A trial with unknowns for its variables shows how they step and when it ends. Then it is
/// read with those variables as formulas of its counter or, if it is short, unrolled as a compiler would.
class Reader {
 public:
  Reader(const Module& module, llvm::Function& function, const SourceOptions& options);
  /// Makes the function a region of this program.
  void use_profile(const Observations& observed, const Kernel& program);
  [[nodiscard]] Kernel read() &&;

 private:
  struct Edge {
    Block from = nullptr;
    Block to = nullptr;
    Guard guard;
    int serial = 0;
  };

  /// One reading of a loop's body or of the function's.
  struct Pass {
    const llvm::Loop* loop = nullptr;
    bool may_exit = true;
    Guard again;  ///< When the next iteration starts.
    std::vector<Edge> exits;
    std::map<Block, std::vector<Edge>> incoming;
    std::set<int> open_edges;                       ///< Those that lead to no block that has been read.
    std::map<Block, std::pair<Guard, int>> starts;  ///< Each block's guard, and the first edge that it may lead to.
    int edges = 0;
  };

  /// What the trial of a loop showed.
  struct Trial {
    const llvm::Loop* cycle = nullptr;
    Loop loop;
    std::vector<llvm::PHINode*> phis;
    std::vector<Value> starts;          ///< One for each phi.
    std::vector<Cell> cells;            ///< Its variables in memory.
    std::vector<Recurrence> variables;  ///< The phis, and then the cells.
    std::map<const void*, bool> tests;  ///< The tests that keep it going, and their outcome while they do.
    std::optional<Edge> exit;
    std::map<Ir, Expr> results;                     ///< The values that leave it, where they are known,
    std::vector<std::optional<Expr>> cell_results;  ///< and what it leaves in its cells.
    bool repeats = true;
    bool tested_last = false;
    bool guessed = false;
    bool is_idle = false;  ///< It only waits for input or reads options.
    double size = 0;       ///< Operations once unrolled; infinite if it is not.
  };

  /// A directive whose statement is being read.
  struct OpenConstruct {
    const Construct* construct = nullptr;
    int loop = body;  ///< Around it.
    Directive clauses;
    std::set<int> mapped;  ///< The arrays that it keeps on the device.
  };

  // read_blocks.cpp
  void read_arguments();
  void read_region(Pass& pass, const Guard& entry);
  Guard entry_guard(Block block, Pass& pass);
  void read_jump(Block block, Pass& pass);
  std::optional<bool> settled_way(llvm::BranchInst& branch, Value& condition, const Pass& pass);
  static void follow(Edge edge, Pass& pass);
  [[nodiscard]] Guard without_known(Guard guard) const;
  int loop_line(const llvm::Loop& cycle);
  [[nodiscard]] Site site_of(Ir instruction) const;

  // read_observed.cpp
  void take_observed(Ir ir, Value& value);
  std::optional<bool> observed_way(llvm::BranchInst& branch, Value& condition, bool leaves);
  void take_observed_trips(Trial& trial, bool tested_last, bool rests_on_guess);
  Value read_observed_call(llvm::CallBase& call);

  // read_joins.cpp
  Value merge(Ir instruction, std::vector<std::pair<Guard, Value>> choices);
  std::optional<Expr> merged_number(const std::vector<std::pair<Guard, Value>>& choices, bool pointer);

  // read_loops.cpp
  void read_loop(const llvm::Loop& cycle, Pass& outer);
  [[nodiscard]] static std::optional<Edge> any_exit(const llvm::Loop& cycle, const Guard& guard);
  void read_once(Trial& trial, Pass& outer);
  void unroll(Trial& trial);
  void read_rolled(Trial& trial);
  Expr value_within(const Recurrence& variable, bool pointer, const Trial& trial, int operation);
  void finish_loop(const Trial& trial, bool unrolled);

  // try_loops.cpp
  Trial try_loop(const llvm::Loop& cycle);
  bool try_iteration(Trial& trial, Pass& pass);
  void count_trips(Trial& trial, const Pass& pass, const Guard& entry);
  void find_results(Trial& trial);

  // read_directives.cpp
  void begin_construct(llvm::CallBase& call);
  void read_mapping(llvm::CallBase& call);
  std::optional<Value> read_device_memory(llvm::CallBase& call, const std::string& callee);
  [[nodiscard]] Directive team_clauses() const;
  void apply_directives(Loop& loop) const;
  void share_by_hand(Loop& loop) const;
  [[nodiscard]] bool is_within(bool Construct::*kind) const;

  // read_values.cpp
  Value value_of(Ir ir);
  Value truth_of(Ir ir);
  Value read_instruction(llvm::User& instruction, unsigned opcode);
  Value read_floating(llvm::User& instruction, Op op);
  Value read_cast(llvm::User& instruction, unsigned opcode);
  Value read_part(llvm::User& instruction);
  Value input(const std::string& name, const Expr& number = {});
  Value emit(llvm::Type* type, Operation operation, const std::vector<Value>& operands);
  std::vector<Value> operands_of(llvm::User& instruction);
  Expr unknown_number(int operation);

  // read_integers.cpp
  Value read_integer(llvm::User& instruction, unsigned opcode);
  Value read_logic(llvm::User& instruction, unsigned opcode);
  Value read_comparison(llvm::CmpInst& comparison);

  // read_memory.cpp
  Value new_array(Ir source, Array array, const std::string& name = "", std::string key = "");
  Value read_object(Ir object);
  Value read_address(llvm::GEPOperator& address);
  Value read_load(const Value& address, llvm::Type* type);
  void read_store(const Value& address, const Value& value, llvm::Type* type);
  Value access(Op op, const std::vector<Value>& operands, llvm::Type* type);
  Value read_atomic(llvm::User& instruction);
  Cell cell_at(const Value& address, llvm::Type* type);
  Value moved(const Value& address, const Value& index, double bytes);

  // read_bulk.cpp
  void read_copy(const Value& target, const Value* source, const Expr& bytes);
  void copy_cells(const Value& target, const Value* source, const Expr& bytes);
  void read_sort(const Value& first, const Value& last);
  Value read_storage(llvm::CallBase& call);
  Value open_loop(const std::string& name, const Expr& length, double step = 1);
  [[nodiscard]] llvm::Type* word_type(int array, const Expr& bytes) const;

  // read_calls.cpp
  Value read_call(llvm::CallBase& call);
  std::optional<Value> read_marker(llvm::CallBase& call, const std::string& callee);
  Value read_opaque_call(llvm::CallBase& call, const std::string& callee, bool is_missing);

  // read_libraries.cpp
  std::optional<Value> read_library_call(llvm::CallBase& call, const std::string& callee);
  std::optional<Value> read_transform(llvm::CallBase& call, const std::string& callee);
  std::optional<Value> read_message(llvm::CallBase& call, const std::string& callee);
  Value record_call(llvm::CallBase& call, const std::string& callee, std::vector<LibraryCall> steps);
  Expr size_argument(llvm::CallBase& call, unsigned place);
  void use_in_library(Ir pointer, const Expr& bytes, bool changes);

  // read_maths.cpp
  std::optional<Value> read_maths(llvm::CallBase& call, const std::string& callee);
  std::optional<Value> read_integer_function(llvm::CallBase& call, const std::string& callee);
  Value read_vector_intrinsic(llvm::CallBase& call, const std::string& callee);

  llvm::Function& function_;
  const llvm::DataLayout& layout_;
  const CompiledSource& source_;
  const SourceOptions& options_;
  const Observations* observed_ = nullptr;
  Flow flow_;
  Variables variables_;
  Kernel kernel_;
  Lines lines_;
  Parameters parameters_{kernel_};
  Conditions conditions_{kernel_, parameters_};
  Memory memory_{kernel_, parameters_};

  int loop_ = body;           ///< Where reading stands:
  Guard guard_ = always();    ///< the loop, the conditions
  int line_ = 0;              ///< and the line.
  int trials_ = 0;            ///< Trials under way.
  int unrollings_ = 0;        ///< Likewise.
  int collapse_left_ = 0;     ///< Loops that the directive further out still covers.
  double unrolled_size_ = 0;  ///< Operations that unrolling would add to the loop on trial.
  bool reads_table_ = false;  ///< Whether that loop indexes a constant or local array.
  int unknowns_ = 0;
  int regions_ = 0;
  int operations_read_ = 0;
  std::set<Ir> counted_calls_;  ///< Of libraries: those that have their count from the profile already.

  std::unordered_map<Ir, Value> values_;
  std::vector<OpenConstruct> constructs_;
  std::map<int, int> entered_;  ///< For each array, the `enter data` directives less the `exit data`.
  std::set<int> device_arrays_;
  std::map<int, std::vector<LibraryCall>> plans_;  ///< Of FFTW, by the object that stands for each.
  std::map<const llvm::Loop*, std::map<std::string, Cell>> loop_cells_;  ///< Which the trials so far have stored to.
};

}  // namespace roofcast::analysis
