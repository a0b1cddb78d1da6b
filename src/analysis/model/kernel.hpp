#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "analysis/model/formulas.hpp"
#include "analysis/model/guard.hpp"
#include "roofcast/error.hpp"
#include "roofcast/precision.hpp"

// A function as a tree of loops around a data-flow graph. front/ builds it, model/ refines it and views/ reads it.

namespace roofcast::analysis {

/// A vector whose elements refer to each other by `int`.
template <class T>
class Pool : public std::vector<T> {
 public:
  T& operator[](int index) { return this->at(static_cast<std::size_t>(index)); }
  const T& operator[](int index) const { return this->at(static_cast<std::size_t>(index)); }
  [[nodiscard]] int count() const { return static_cast<int>(this->size()); }
  int add(T element) {
    this->push_back(std::move(element));
    return count() - 1;
  }
};

inline constexpr int none = -1;
/// Lines are numbered through all of Kernel::files, with so many for each.
inline constexpr int lines_per_file = 1'000'000;
/// The loop that stands for the function's body, and runs once.
inline constexpr int body = 0;

struct Array {
  enum class Space : std::uint8_t {
    memory,
    local,  ///< A small array on the stack: registers, or always in the first cache.
  };
  std::string name;
  Space space = Space::memory;
  bool unaliased = false;    ///< No other array overlaps it: it is `restrict`, or an object of its own.
  int allocated_in = none;   ///< The loop whose body takes it from the heap.
  std::string global;        ///< Its name, if it is a variable of the whole file.
  bool initialised = false;  ///< By its definition.
  bool constant = false;
  double element_bytes = 0;  ///< If its type is known.
  double declared_bytes = 0;
  std::set<double> declared_strides;  ///< Bytes between the rows of the array types through which it is indexed.
  bool row_pointers = false;          ///< Reached through a pointer for each row.
  double table_stride = 0;            ///< Bytes from one gathered element to the next.
  Expr table_bytes;                   ///< Over which its gathers and scatters spread.
  Expr random_share;                  ///< Of those, the part that lands far from the one before.

  /// If its elements bound loops, as the starts of a sparse matrix's rows do: the first, and the step to the next.
  std::optional<std::pair<Expr, Expr>> bounds;

  /// How far a library routine reaches into it.
  struct LibraryUse {
    Expr end;
    int loop = body;
    bool changes = false;
  };
  std::vector<LibraryUse> library_uses;

  /// A copy that a data clause makes each time that an operation runs.
  struct Copy {
    int operation = none;
    Expr to_device_bytes;
    Expr to_host_bytes;
  };
  std::vector<Copy> copies;
};

enum class Op : std::uint8_t {
  constant,
  input,    ///< An argument.
  counter,  ///< An induction variable.
  carried,  ///< Any other variable that one iteration leaves to the next.
  free,     ///< Costs nothing: a change of sign or of integer width, or forming an address.
  add,
  multiply,
  multiply_add,
  divide,
  root,
  maths,
  compare,  ///< Of floating-point numbers; also a minimum, a maximum or a rounding.
  select,
  integer,
  integer_divide,
  convert,
  load,
  store,
  call,  ///< To a function that is not known.
};

/// Where a profile saw the accesses of one load or store land.
struct Spread {
  Expr bytes;           ///< From the lowest address to the highest.
  double locality = 0;  ///< The share that land beside a recent one.
  double accesses = 0;  ///< In the largest run.
};

struct Operation {
  Op op = Op::constant;
  std::string name;           ///< Of the instruction or function; a constant's value.
  std::vector<int> operands;  ///< A load's is the address. A store's are the address and the value.
  double bytes = 0;           ///< Width of the number.
  bool floating = false;
  double flops = 0;                ///< As written.
  double weight = 1;               ///< A maths call in units of `exp`; an integer operation in 32-bit ones.
  std::optional<double> exponent;  ///< Of `pow`, if it is a constant.
  bool library_call = false;       ///< A CPU compiler keeps the call, and so the loop scalar, without -ffast-math.
  int line = 0;
  int loop = body;    ///< The innermost loop around it.
  int varies = body;  ///< The innermost loop in which its value changes.
  Guard guard = always();
  int next = none;  ///< Of a carried variable: its value at the end of an iteration.

  int array = none;
  Expr offset;        ///< In bytes. straighten_subscripts() makes it what holds in the interior,
  Expr exact_offset;  ///< and keeps the edges here, for dependences.
  bool atomic = false;
  bool critical = false;   ///< In a critical section.
  bool irregular = false;  ///< A gather or a scatter.
  bool follows = false;    ///< Irregular, but beside an earlier one: another field of the same record.
  std::shared_ptr<const Spread> spread;

  int home = body;  ///< The loop in which compiled code executes it: `loop`, or one further out.
  Guard home_guard = always();
  bool issued = true;        ///< Neither folded, repeated, fused into another nor served by a register.
  bool fused = false;        ///< An add that takes in a multiply.
  bool addressing = false;   ///< Index arithmetic.
  bool accumulates = false;  ///< A load or store of an element that a loop keeps in a register.

  [[nodiscard]] bool is_access() const { return op == Op::load || op == Op::store; }
};

struct Condition {
  enum class Kind : std::uint8_t { not_negative, zero, chance };
  Kind kind = Kind::chance;
  Expr value;  ///< What is tested; for a test on data, the chance that it holds.
  int operation = none;
  bool as_written = true;  ///< False if the source tests the opposite.
};

/// What an OpenMP or OpenACC directive says about a loop.
struct Directive {
  enum class Schedule : std::uint8_t { even, dynamic, guided };
  bool parallel = false;     ///< A team shares its iterations.
  Expr threads;              ///< Of that team; 0 is all.
  Guard enabled = always();  ///< The `if` clause.
  Schedule schedule = Schedule::even;
  Expr chunk;  ///< Iterations dealt at a time; 0 if not stated.
  bool nowait = false;
  int region = none;    ///< Loops with the same number lie in one parallel region.
  bool target = false;  ///< It is written for an accelerator.
};

struct Loop {
  int parent = none;
  std::string name;
  int line = 0;
  Expr counter;
  Expr trips = 1;                   ///< May depend on the counters of the loops around it.
  Guard guard = always();           ///< Of the loop as a whole.
  std::optional<Expr> exact_trips;  ///< Where `trips` has become a mean, as of tiles.
  bool exits_early = false;
  const void* origin = nullptr;  ///< What a profile has counted, if anything. Unrolling makes several loops of one.
  Expr profiled_iterations;      ///< Of all those, in the whole run.

  Directive directive;
  int collapse = 0;           ///< How many loops, from this one inwards, a pragma or a launch makes parallel.
  bool simd = false;          ///< A pragma lets it vectorise and reorder sums.
  bool same_axis = false;     ///< It and its parent are the remainder and quotient of one loop in the source.
  bool only_repeats = false;  ///< A time loop: it runs the nests inside it again and again over the same data.
  int copy_of = none;         ///< The loop of the source, if a port has cut it into several.

  std::vector<std::pair<int, int>> carries;  ///< Operations whose value the second receives in the next iteration.
  std::string obstacle;                      ///< Why its iterations depend on each other, apart from reductions.
  Expr independent_if = 1;                   ///< 0 at the sizes for which the lack of an obstacle is not proved.
  int reductions = 0;
  bool ordered = false;  ///< It has a floating-point reduction.

  [[nodiscard]] const Expr& counted() const { return exact_trips ? *exact_trips : trips; }
};

/// A call whose work is that of a workload of the catalogue, or a message between ranks.
struct LibraryCall {
  enum class Kind : std::uint8_t { workload, message };
  Kind kind = Kind::workload;
  std::string name;  ///< Of the workload or the communication.
  std::vector<std::pair<std::string, Expr>> sizes;
  Precision precision = Precision::fp64;
  Expr times = 1;
  std::optional<Expr> profiled_calls;  ///< In the whole run.
  int operation = none;
};

/// What the caller supplies: an argument, or an integer or a pointer in an array.
struct Input {
  int array = none;  ///< `none` for an argument, whose number is then the offset.
  Expr offset;
  double bytes = 0;
  Expr value;  ///< A parameter, or a place in an array.
};

struct Kernel {
  std::string name;
  std::vector<std::string> files;  ///< Canonical paths. The function itself is in the first.
  std::vector<Expr> arguments;     ///< The parameters for the function's integer arguments.
  std::map<std::string, Input> inputs;
  Pool<Array> arrays;
  Pool<Loop> loops;
  Pool<Operation> operations;  ///< In program order.
  Pool<Condition> conditions;
  std::vector<LibraryCall> library_calls;
  std::vector<std::string> notes;
  std::map<std::string, double> typical_values;              ///< Of parameters that are not plain sizes.
  std::map<std::string, double> sizes;                       ///< The values asked for. The parameters stay symbols.
  std::map<std::string, std::pair<double, double>> guesses;  ///< The range of each parameter whose default is a guess.
  std::vector<std::string> missing;                          ///< Callees whose work is not known.
  bool fortran = false;
  bool bare = false;  ///< The file is declarations and loops with no function around them.
  /// Set if it is a region of a profiled program: its calls in the whole run. It then has no parameters of its own.
  std::optional<Expr> profiled_calls;
  double least_operations = 0;  ///< Of such a region's nest in the whole run, for it to be lowered.

  [[nodiscard]] int depth(int loop) const;
  /// Whether `inner` is `outer` or lies inside it.
  [[nodiscard]] bool encloses(int outer, int inner) const;
  [[nodiscard]] int common_loop(int a, int b) const;
  [[nodiscard]] int deeper(int a, int b) const { return depth(a) >= depth(b) ? a : b; }
  /// From `loop` outwards, without `stop` and beyond.
  [[nodiscard]] std::vector<int> loops_around(int loop, int stop = body) const;
  /// Makes the next three answer for the loops and operations as they now are.
  void index_loops();
  [[nodiscard]] const std::vector<int>& children(int loop) const { return children_[loop]; }
  /// `loop` and those inside it, each before its children.
  [[nodiscard]] std::vector<int> subtree(int loop) const;
  [[nodiscard]] const std::vector<int>& operations_in(int loop) const { return operations_in_[loop]; }
  /// The innermost loop whose counter occurs, or `body`.
  [[nodiscard]] int innermost(const Expr& expr) const;
  /// Whether a store may overwrite what another access touches in a different array.
  [[nodiscard]] bool may_alias(const Operation& a, const Operation& b) const;

  /// By how much `expr` changes from one iteration of `loop` to the next.
  [[nodiscard]] Expr stride(const Expr& expr, int loop) const;
  /// The value at the sizes asked for, or else at ordinary ones, with each loop `progress` of its way through. It
  /// chooses among estimates; no count and no verdict on a dependence rests on it.
  [[nodiscard]] double typical(const Expr& expr, double progress = 0.5) const;
  /// The least and greatest values while these loops, given from the inside out, run.
  [[nodiscard]] std::pair<Expr, Expr> range(const Expr& expr, const std::vector<int>& running) const;

  /// Applies a change to every trip count, subscript and condition inside a loop.
  void rewrite(int loop, const std::function<Expr(const Expr&)>& change);
  /// The file's name without its folder, and the line in it.
  [[nodiscard]] Location place_of(int line) const;
  /// "line 12" in the first file, and "solver.c:12" in another.
  [[nodiscard]] std::string line_name(int line) const;
  void note(int line, const std::string& text);

  /// A valid name for a parameter or a definition that is like `wanted` and not yet in use.
  std::string claim_name(const std::string& wanted) const;
  /// Gives a count a name of its own. An estimate that falls below zero counts as zero.
  Expr label(const std::string& wanted, const std::string& description, const Expr& value) const {
    return value.is_zero() ? value : definition(claim_name(wanted), description, max(0, value));
  }
  /// Names a count, unless it is short, has a name or depends on a counter.
  Expr define(const std::string& wanted, const std::string& description, const Expr& value) const;

  /// The answer to a question about a loop, which is worked out only once.
  const Expr& remembered(const std::string& question, int loop, const Guard& guard,
                         const std::function<Expr()>& work_out) const;

  /// What a kernel has in common with the copies that ports make, and with other regions of its program.
  struct Shared {
    std::set<std::string> fixed;  ///< Parameters on whose value in `sizes` a decision or a count rests.
    double enumerated = 0;        ///< The work that sum_at_sizes() has done.
    std::map<std::string, int> name_uses;
    std::map<std::size_t, Expr> definitions;
  };
  [[nodiscard]] Shared& shared() const { return *shared_; }
  void share_with(const Kernel& other) { shared_ = other.shared_; }

 private:
  std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
  Pool<std::vector<int>> children_;
  Pool<std::vector<int>> operations_in_;
  mutable std::map<std::tuple<int, Guard, std::string>, Expr> answers_;
};

}  // namespace roofcast::analysis
