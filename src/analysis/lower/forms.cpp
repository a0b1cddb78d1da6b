#include "analysis/lower/forms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analysis/lower/cpu/lower.hpp"
#include "analysis/lower/fpga.hpp"
#include "analysis/lower/shorten.hpp"
#include "analysis/lower/team.hpp"
#include "analysis/lower/vector_engine.hpp"
#include "analysis/model/passes.hpp"
#include "analysis/model/profiled.hpp"

namespace roofcast::analysis {
namespace {

using Phases = std::vector<Phase>;

std::map<int, Phases> phases_by_nest(const Kernel& kernel, Way way) {
  std::map<int, Phases> nests;
  for (Phase& phase : find_phases(kernel, way)) nests[phase.nest].push_back(std::move(phase));
  return nests;
}

bool are_alike(const Phases& a, const Phases& b) {
  return std::ranges::equal(a, b, [](const Phase& x, const Phase& y) { return x.is_like(y); });
}

std::vector<FormLeaf> leaves_of(Kernel& kernel, const Phases& phases, Precision precision, bool with_threads) {
  std::vector<FormLeaf> leaves;
  Phases earlier;
  for (const Phase& phase : phases) {
    const PhaseView view(kernel, phase);
    Formulas work{.precision = precision, .repeats = phase.repeats};
    add_operations(view, work);
    std::vector<std::string> remarks = add_vectors(view, work);
    add_traffic(view, earlier, work);
    if (with_threads) add_threads(view, work);
    shorten(view, work);
    leaves.push_back({phase, std::move(work), std::move(remarks)});
    earlier.push_back(phase);
  }
  return leaves;
}

/// A CPU runs the directives that the code has, and the rest on one core.
Form as_written(Kernel& kernel, const Phases& phases, const Form& port, bool like_port) {
  Form form{.on = {"cpu"}, .port = false};
  form.leaves = like_port ? port.leaves : leaves_of(kernel, phases, port.leaves.front().work.precision, false);
  bool limited = false;
  for (FormLeaf& leaf : form.leaves) {
    const PhaseView view(kernel, leaf.phase);
    leaf.work.threads = {.branch_probability = leaf.work.threads.branch_probability};
    limited = limited || limits_team(view);
    apply_team(view, leaf.work);
  }
  if (like_port && !limited) form.port.reset();  // no port does better
  return form;
}

/// 1 at the sizes where the iterations that these phases spread are proved independent, and else 0.
Expr independence_of(const Kernel& kernel, const Phases& phases, Expr holds = 1) {
  for (const Phase& phase : phases) {
    for (const int loop : phase.parallel) holds = min(holds, kernel.loops[loop].independent_if);
  }
  return holds;
}

/// At sizes where a port is not proved right, such as rows longer than their stride, the code runs as written.
void fall_back(Kernel& kernel, Form& port, const Expr& proved, const Phases& written) {
  if (proved == 1) return;
  const Expr holds = kernel.define("independent", "1 if the port's iterations are sure not to meet", proved);
  for (FormLeaf& leaf : port.leaves) leaf.work.repeats *= holds;
  for (FormLeaf& leaf : leaves_of(kernel, written, port.leaves.front().work.precision, true)) {
    leaf.work.repeats *= 1 - holds;
    leaf.phase.name += ", as written";
    port.leaves.push_back(std::move(leaf));
  }
}

/// For each architecture the code as written and its port; and then the counts, for any other CPU.
std::vector<Form> cpu_forms(Kernel& kernel, const Form& written, Form port, const std::vector<cpu::Build>& builds) {
  port.port = true;
  for (FormLeaf& leaf : port.leaves) leaf.work.threads = {};
  std::vector<Form> forms;
  for (const cpu::Build& build : builds) {
    forms.push_back(cpu::compiled_form(kernel, written, build));
    if (written.port) forms.push_back(cpu::compiled_form(kernel, port, build));
  }
  forms.push_back(written);
  return forms;
}

bool is_written_for_gpu(const Kernel& kernel, const Phases& phases) {
  return std::ranges::all_of(phases, [&](const Phase& phase) { return kernel.loops[phase.root].directive.target; });
}

/// Whether libraries do all of its work.
bool only_calls(const Kernel& kernel, const Phases& phases) {
  const auto works = [&](int index) {
    const Operation& x = kernel.operations[index];
    return x.flops > 0 ||
           (x.is_access() && x.issued && x.loop != body && kernel.arrays[x.array].space == Array::Space::memory);
  };
  const auto calls = [&](int index) { return kernel.operations[index].op == Op::call; };
  return std::ranges::all_of(phases, [&](const Phase& phase) {
    return std::ranges::none_of(phase.operations, works) &&
           std::ranges::any_of(kernel.operations_in(phase.root), calls);
  });
}

void repeat(Nest& nest, const Expr& calls) {
  if (calls == 1) return;
  for (Form& form : nest.forms) {
    for (FormLeaf& leaf : form.leaves) {
      leaf.work.repeats *= calls;
      if (form.on == std::vector<std::string>{"cpu"} && leaf.phase.parallel.empty())
        leaf.work.launches = 1 / max(1, leaf.work.repeats);
    }
  }
}

void add_notes(Kernel& kernel, const Phases& port) {
  for (const Phase& phase : port) {
    const Loop& loop = kernel.loops[phase.root];
    if (phase.root == body) {
      kernel.note(loop.line, kernel.name + " has no loop");
    } else if (phase.parallel.empty()) {
      kernel.note(loop.line, "the loop runs on one thread, because " + loop.obstacle);
    } else if (loop.collapse == 0) {
      kernel.note(loop.line, "the loop has no pragma, so a CPU runs it on one core; a port spreads its iterations");
    }
    for (const int index : phase.operations) {
      const Operation& x = kernel.operations[index];
      if ((x.flops == 0 && !x.is_access()) || is_counted_exactly(kernel, x.loop, x.guard)) continue;
      kernel.note(kernel.loops[x.loop].line, "the loop's iterations have no closed formula, and are estimated");
    }
  }
}

}  // namespace

LoweredKernel lower_kernel(Kernel& kernel, cpu::Objects& objects) {
  shape_loops(kernel);
  straighten_subscripts(kernel);
  merge_repeats(kernel);
  find_dependences(kernel, kernel.subtree(body));
  const std::vector<int> nests = find_nests(kernel);
  Kernel gpu_kernel = kernel;
  const std::set<int> rewritten = gather_independent_loops(gpu_kernel, nests);
  schedule_operations(kernel);
  if (!rewritten.empty()) schedule_operations(gpu_kernel);

  const std::map<int, Phases> written = phases_by_nest(kernel, Way::as_written);
  const std::map<int, Phases> ports = phases_by_nest(kernel, Way::cpu_port);
  const std::map<int, Phases> gpu_ports = phases_by_nest(kernel, Way::gpu_port);
  const std::map<int, Phases> rewritten_ports = phases_by_nest(rewritten.empty() ? kernel : gpu_kernel, Way::gpu_port);
  for (const auto& entry : ports) {
    for (const Phase& phase : entry.second) describe_tables(kernel, phase);
  }
  gpu_kernel.arrays = kernel.arrays;

  const std::vector<cpu::Build> builds =
      std::ranges::any_of(nests, [&](int nest) { return equivalent_calls(kernel, nest).has_value(); })
          ? cpu::build(kernel, objects)
          : std::vector<cpu::Build>{};
  const Hints hints = read_hints(kernel, objects.request().options.macros);
  LoweredKernel lowered;
  const Precision precision = precision_of(kernel);
  for (const int loop : nests) {
    const Phases& port = ports.at(loop);
    const std::optional<Expr> calls = equivalent_calls(kernel, loop);
    if (!calls || (!kernel.library_calls.empty() && only_calls(kernel, port))) continue;
    add_notes(kernel, port);
    const bool ported = !is_written_for_gpu(kernel, port);
    Form general{.ported = ported, .leaves = leaves_of(kernel, port, precision, true)};
    Nest nest{kernel.line_name(kernel.loops[loop].line)};
    const bool like_port = are_alike(written.at(loop), port);
    if (!like_port) fall_back(kernel, general, independence_of(kernel, port), written.at(loop));
    const Form on_cpu = as_written(kernel, written.at(loop), general, like_port);
    nest.forms = cpu_forms(kernel, on_cpu, general, builds);
    nest.forms.push_back(vector_engine_form(kernel, general, hints));
    nest.forms.push_back(fpga_form(kernel, on_cpu, hints));
    if (rewritten.contains(loop) || !are_alike(gpu_ports.at(loop), port)) {
      Kernel& own = rewritten.contains(loop) ? gpu_kernel : kernel;
      const Phases& phases = (rewritten.contains(loop) ? rewritten_ports : gpu_ports).at(loop);
      nest.forms.push_back({.on = {"gpu"}, .ported = ported, .leaves = leaves_of(own, phases, precision, true)});
      const Expr proved = independence_of(own, phases, independence_of(kernel, gpu_ports.at(loop)));
      fall_back(kernel, nest.forms.back(), proved, written.at(loop));
    }
    nest.forms.push_back(std::move(general));
    repeat(nest, *calls);
    if (!kernel.operations_in(loop).empty()) nest.operation = kernel.operations_in(loop).front();
    lowered.nests.push_back(std::move(nest));
  }
  if (hints.dataflow) overlap_nests(kernel, lowered.nests);
  lowered.calls = call_phases(kernel);
  lowered.memory = memory_of(kernel);
  lowered.memory.precision = precision;
  return lowered;
}

}  // namespace roofcast::analysis
