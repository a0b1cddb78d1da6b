#include "analysis/measure/port.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/measure/c_text.hpp"
#include "analysis/model/counting.hpp"
#include "analysis/model/phases.hpp"
#include "base/text.hpp"

namespace roofcast::analysis {
namespace {

/// Loops that lie directly inside each other, outermost first, and are spread together.
struct NestText {
  std::vector<LoopText> loops;
  std::size_t across_warp = 0;
  SetVariables variables;

  [[nodiscard]] Tokens body() const { return loops.back().body; }
};

class Porter {
 public:
  Porter(const Kernel& kernel, std::string_view text, Port port)
      : kernel_(kernel), text_(text), code_(text), port_(port) {}

  PortedFile port() && {
    for (const Phase& phase : find_phases(kernel_, is_for_gpu(port_) ? Way::gpu_port : Way::cpu_port)) spread(phase);
    if (result_.loops.empty()) {
      throw InputError({kernel_.files[0]},
                       fmt::format("{} has no loop that can be ported\n{}", kernel_.name, fmt::join(reasons_, "\n")));
    }
    if (is_for_gpu(port_)) prepare_other_code();
    std::size_t done = 0;
    for (const auto& [start, edit] : edits_) {
      if (start < done) continue;
      result_.text += std::string(text_.substr(done, start - done)) + edit.text;
      done = edit.end;
    }
    result_.text += text_.substr(done);
    return std::move(result_);
  }

 private:
  struct Edit {
    std::size_t end = 0;
    std::string text;
  };

  void put(std::size_t start, std::size_t end, const std::string& text) {
    Edit& edit = edits_[start];
    edit = {std::max(edit.end, end), edit.text + text};
  }

  void spread(const Phase& phase) {
    const Loop& root = kernel_.loops[phase.root];
    const auto leave = [&](const std::string& reason) {
      reasons_.push_back(fmt::format("{}: {}", kernel_.line_name(root.line), reason));
    };
    if (phase.parallel.empty()) return leave(phase.root == body ? "it has no loop" : root.obstacle);
    if (root.line >= lines_per_file) return leave("the loop is in another file");
    const std::optional<NestText> nest = read_nest(phase);
    if (!nest) return leave("the loop is not written as `for (i = FIRST; i < END; i += STEP)`");
    if (std::ssize(nest->variables.totals) < root.reductions)
      return leave("it sums into an array or a member; use a local variable");
    for (const auto& [name, operation] : nest->variables.totals) {
      if (std::string_view("+*&|^<>").find(operation) == std::string_view::npos)
        return leave(fmt::format("how it updates {} is not known as a reduction", name));
    }
    result_.loops.insert(phase.root);
    if (!nest->variables.totals.empty()) {
      const double terms = kernel_.typical(per(total(kernel_, 1, phase.item, always()), phase.repeats));
      result_.reordered_terms = std::max(result_.reordered_terms, terms);
    }
    if (!done_.insert(nest->loops[0].start).second) return;
    is_for_gpu(port_) ? write_kernel(*nest) : write_pragma(*nest);
  }

  [[nodiscard]] std::optional<NestText> read_nest(const Phase& phase) const {
    const Loop& root = kernel_.loops[phase.root];
    NestText nest;
    std::optional<LoopText> loop = code_.loop_on(root.line, root.name);
    std::vector<int> spread = phase.parallel;
    std::ranges::sort(spread, {}, [&](int index) { return kernel_.depth(index); });
    for (const int index : spread) {
      if (kernel_.loops[index].same_axis) continue;
      const auto bounds = [&](const LoopText& outer) {
        return code_.names({loop->start, loop->body.begin}).contains(outer.counter);
      };
      if (!loop || std::ranges::any_of(nest.loops, bounds)) break;
      if (nest.loops.empty() || !warp_found(phase, nest)) nest.across_warp = nest.loops.size();
      nest.loops.push_back(*loop);
      loop = code_.loop_within(*loop);
    }
    if (nest.loops.empty()) return std::nullopt;
    nest.variables = code_.set_in(nest.body());
    const std::set<std::string> declared = code_.declared_in(nest.body());
    for (const int index : phase.operations) {  // small arrays of the function's own
      const Operation& x = kernel_.operations[index];
      if (x.op != Op::store || kernel_.arrays[x.array].space != Array::Space::local) continue;
      const std::string& name = kernel_.arrays[x.array].name;
      if (kernel_.encloses(phase.root, x.loop) && !contains(x.offset, root.counter) && !declared.contains(name) &&
          code_.names(nest.body()).contains(name)) {
        nest.variables.scratch.insert(name);
      }
    }
    return nest;
  }

  [[nodiscard]] bool warp_found(const Phase& phase, const NestText& nest) const {
    return phase.parallel.back() != phase.item &&
           nest.loops[nest.across_warp].counter == kernel_.loops[phase.parallel.back()].name;
  }

  /// A directive that is OpenMP's for a CPU stays as it is.
  void write_pragma(const NestText& nest) {
    const std::size_t start = code_.start_of(nest.loops[0].start);
    const std::size_t gap = code_.end_of(nest.loops[0].start - 1);
    const std::string_view before = text_.substr(gap, start - gap);
    const auto has = [&](std::string_view words) { return before.find(words) != std::string_view::npos; };
    if (has("pragma omp") && has("for") && !has("target")) return;
    std::string clauses = nest.loops.size() > 1 ? fmt::format(" collapse({})", nest.loops.size()) : "";
    if (!nest.variables.scratch.empty())
      clauses += fmt::format(" lastprivate({})", fmt::join(nest.variables.scratch, ", "));
    for (const auto& [name, operation] : nest.variables.totals) {
      clauses += fmt::format(" reduction({} : {})",
                             operation == '<'   ? "min"
                             : operation == '>' ? "max"
                                                : std::string(1, operation),
                             name);
    }
    put(gap, start, fmt::format("\n#pragma omp parallel for{}\n  ", clauses));
    for_each_atomic(nest.body(), [&](std::size_t place) {
      put(code_.end_of(place - 1), code_.start_of(place), "\n#pragma omp atomic\n");
    });
  }

  template <class Visit>
  void for_each_atomic(Tokens part, Visit visit) const {
    for (std::size_t i = part.begin; i < part.end; ++i) {
      const std::string_view gap = text_.substr(code_.end_of(i - 1), code_.start_of(i) - code_.end_of(i - 1));
      if (gap.find(" atomic", gap.find("pragma")) != std::string_view::npos) visit(i);
    }
  }

  void write_kernel(const NestText& nest) {
    std::vector<LoopText> loops(nest.loops.rbegin(), nest.loops.rend());
    const auto first = loops.end() - 1 - static_cast<std::ptrdiff_t>(nest.across_warp);
    std::rotate(loops.begin(), first, first + 1);
    std::vector<std::string> axes;
    std::string counters;
    for (const LoopText& loop : loops) {
      counters += fmt::format("\n    {} {} = roofcast_at[{}];", loop.type, loop.counter, axes.size());
      axes.push_back(fmt::format("roofcast::axis({}, {}, {})", loop.first, loop.end, loop.step));
    }
    const std::set<std::string> names = code_.names(nest.body());
    std::string parameters;
    std::string arguments;
    for (const auto& [key, input] : kernel_.inputs) {
      const Symbol* address = input.value.symbol();
      if (input.array != none || address == nullptr || address->role != Role::array) continue;
      const Array& array = kernel_.arrays[address->index];
      if (!array.unaliased || !names.contains(array.name)) continue;
      parameters += fmt::format(", decltype({0}) {0}", array.name);
      arguments += fmt::format(", roofcast::given({})", array.name);
    }
    int slot = 0;
    for (const auto& [name, operation] : nest.variables.totals) {
      parameters += fmt::format(", decltype({0})& {0}", name);
      arguments += fmt::format(", roofcast::total<'{}', {}>({})", operation, slot++, name);
    }
    put(code_.end_of(nest.loops[0].start - 1), code_.end_of(nest.body().begin - 1),
        fmt::format("\n  roofcast::for_each(roofcast::Space<{}>{{{{{}}}}}, [=] __device__(const long* roofcast_at{}) "
                    "mutable {{{}\n    do {{",
                    axes.size(), fmt::join(axes, ", "), parameters, counters));
    for_each_atomic(nest.body(), [&](std::size_t place) { write_atomic(place); });
    const std::size_t end = code_.end_of(nest.body().end - 1);
    put(end, end, fmt::format("\n    }} while (false);\n  }}{});", arguments));
    on_device_.insert(names.begin(), names.end());
  }

  void write_atomic(std::size_t start) {
    const std::size_t last = code_.statement_end(start) - 1;
    std::size_t change = start;
    while (change < last && !is_among(code_[change], "+= -= ++ --")) ++change;
    if (change == last) throw InputError({kernel_.files[0]}, "a port's atomic statements must use +=, -=, ++ or --");
    const std::string_view how = code_[change];
    const std::string term = fmt::format(", {}({}", how[0], how[1] == '=' ? "" : "1");
    put(code_.start_of(start), code_.start_of(start), "roofcast::atomic_add(");
    put(code_.start_of(change), code_.end_of(change), change == start ? "" : term);
    put(code_.start_of(last), code_.start_of(last), (change == start ? term : "") + "))");
  }

  /// All that `names` lead to through the bodies of functions.
  [[nodiscard]] std::set<std::string> reached(std::set<std::string> names,
                                              const std::vector<FunctionText>& functions) const {
    for (std::size_t known = 0; known != names.size();) {
      known = names.size();
      for (const FunctionText& function : functions) {
        if (names.contains(function.name)) names.merge(code_.names(function.body));
      }
    }
    return names;
  }

  /// What kernels call or read goes to the GPU too. C that is not needed is left out, since it may not be C++.
  void prepare_other_code() {
    const std::vector<FunctionText> functions = code_.functions();
    const std::set<std::string> on_device = reached(on_device_, functions);
    const std::set<std::string> needed = reached({kernel_.name}, functions);
    for (const FunctionText& function : functions) {
      const std::size_t start = code_.start_of(function.start);
      if (on_device.contains(function.name)) put(start, start, "__host__ __device__ ");
      if (kernel_.files[0].ends_with(".c") && !needed.contains(function.name))
        put(code_.end_of(function.start), code_.end_of(function.body.end - 1), "(...);");
    }
    std::set<std::size_t> marked;
    for (const Array& array : kernel_.arrays) {
      const auto place = on_device.contains(array.global) ? code_.declaration_of(array.global) : std::nullopt;
      if (place && marked.insert(*place).second)
        put(code_.start_of(*place), code_.start_of(*place), array.constant ? "__device__ " : "__managed__ ");
    }
  }

  const Kernel& kernel_;
  std::string_view text_;
  CText code_;
  Port port_;
  PortedFile result_;
  std::map<std::size_t, Edit> edits_;  ///< By the first character that each replaces.
  std::set<std::size_t> done_;
  std::set<std::string> on_device_;
  std::vector<std::string> reasons_;
};

}  // namespace

PortedFile port_file(const Kernel& kernel, std::string_view text, Port port) {
  return Porter(kernel, text, port).port();
}

}  // namespace roofcast::analysis
