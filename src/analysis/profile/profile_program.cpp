#include "analysis/profile/profile_program.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/IR/Module.h>

#include <algorithm>

#include "analysis/front/ir/names.hpp"
#include "analysis/front/read_kernel.hpp"
#include "analysis/profile/counted_region.hpp"
#include "analysis/writer.hpp"
#include "base/text.hpp"

namespace roofcast::analysis {
namespace {

/// Of the program's instructions. A region or a nest with less is left out.
constexpr double negligible_share = 2e-4;

/// The sizes that matter most: those asked for, or else the largest that were run.
Sizes main_sizes(const SourceRequest& request) {
  Sizes sizes = request.options.sizes;
  for (const auto& [name, values] : request.profile.sizes) sizes.try_emplace(name, std::ranges::max(values));
  return sizes;
}

/// It has the parameters and the notes of all regions, and no code.
Kernel program_frame(const SourceRequest& request, const SizedProgram& program) {
  Kernel frame;
  frame.files = {program.request.path};
  frame.name = written_name(program.module.function());
  frame.notes = program.module.source().notes;
  for (const auto& [name, value] : main_sizes(request)) {
    const std::vector<double>& values = request.profile.sizes.at(name);
    const std::string description = fmt::format("profiled at {}", fmt::join(values, ", "));
    if (name != "ranks" && frame.claim_name(name) != name) throw InputError({.key = name}, "is a reserved word");
    frame.arguments.push_back(size_parameter(name, description, value));
    if (program.depends_on_sizes && !request.options.sizes.contains(name))
      throw InputError({.key = "--for"},
                       fmt::format("the program is compiled for its sizes, so say which {} to forecast", name));
  }
  return frame;
}

double static_bytes(const llvm::Module& module) {
  double bytes = 0;
  for (const llvm::GlobalVariable& global : module.globals()) {
    if (!global.use_empty() && !global.isConstant() && global.getValueType()->isSized())
      bytes += static_cast<double>(module.getDataLayout().getTypeAllocSize(global.getValueType()).getKnownMinValue());
  }
  return bytes;
}

/// On a CPU, the system maps each page of the program when it is first used. One thread is taken to do that.
Nest first_touch(const Expr& bytes) {
  FormLeaf on_cpu{.work = {.repeats = 1, .work_items = 1},
                  .compiled = detail::BasicMachineLoops<Expr>{.first_touched_bytes = bytes}};
  return {"first touch of memory", {{.on = {"cpu"}, .leaves = {std::move(on_cpu)}}, {.leaves = {FormLeaf{}}}}};
}

/// A GPU's port leaves a nest without parallel loops to its host, which is not known. It is assumed to do three
/// operations in each of 3e9 cycles a second, to wait four cycles for a result, and to stream 12 GB/s.
void leave_to_host_if_serial(Nest& nest) {
  const auto is_spread = [](const Form& form) {
    return std::ranges::any_of(form.leaves, [](const FormLeaf& leaf) { return !leaf.phase.parallel.empty(); });
  };
  if (std::ranges::any_of(nest.forms, is_spread)) return;
  FormLeaf on_host{.work = {.repeats = 1}};
  for (const FormLeaf& leaf : nest.forms.back().leaves) {
    const Formulas& work = leaf.work;
    const Expr operations = work.flops + work.operations.integer + work.accesses.loads + work.accesses.stores;
    on_host.host_s += work.repeats * max(max(operations / 3, 4 * work.chain_length) / 3e9, work.bytes / 12e9);
  }
  std::erase_if(nest.forms, [](const Form& form) { return form.on == std::vector<std::string>{"gpu"}; });
  nest.forms.insert(nest.forms.end() - 1, {.on = {"gpu"}, .leaves = {std::move(on_host)}});
}

class ProgramAnalysis {
 public:
  explicit ProgramAnalysis(const SourceRequest& request)
      : program_(request, main_sizes(request)),
        frame_(program_frame(request, program_)),
        profile_(count_runs(request, program_), frame_),
        objects_(program_.request) {
    for (llvm::Function* function : program_.regions) {
      auto region = std::make_unique<CountedRegion>(*function, profile_);
      instructions_ += frame_.typical(region->instructions());
      regions_.emplace_back(function, std::move(region));
    }
  }

  SourceAnswer run() {
    for (const auto& [function, region] : regions_) {
      const double share = frame_.typical(region->instructions()) / instructions_;
      if (share >= negligible_share || region->calls_library()) add_region(*function, *region, share);
    }
    Formulas& memory = lowered_.memory;
    memory.footprint_bytes = memory.working_set_bytes = memory.to_device_bytes =
        static_bytes(program_.module.ir()) + profile_.count_of([](const RunCounts& run) { return run.heap_bytes; });
    memory.largest_array_bytes = min(memory.largest_array_bytes, memory.footprint_bytes);
    lowered_.nests.insert(lowered_.nests.begin(), first_touch(memory.footprint_bytes));
    if (program_.depends_on_sizes) {
      for (const Expr& size : frame_.arguments) {
        frame_.sizes[size.text()] = frame_.typical(size);
        frame_.shared().fixed.insert(size.text());
      }
    }
    SourceAnswer answer{workload_text(frame_, lowered_)};
    answer.files.assign(program_.module.source().files.begin(), program_.module.source().files.end());
    return answer;
  }

 private:
  void add_region(llvm::Function& function, const CountedRegion& region, double share) {
    const std::string name = plain_name(function);
    try {
      Kernel kernel = read_region(program_.module, function, region, frame_);
      kernel.least_operations = negligible_share * instructions_ / 10;
      LoweredKernel lowered = lower_kernel(kernel, objects_);
      append(lowered, name);
      if (share > largest_share_) lowered_.memory.precision = lowered.memory.precision;
      largest_share_ = std::max(largest_share_, share);
      for (const std::string& callee : kernel.missing) {
        if (std::ranges::count(frame_.missing, callee) == 0) frame_.missing.push_back(callee);
      }
      for (const std::string& note : kernel.notes) {
        const bool matters = share > 0.05 || note.find("is left out") != std::string::npos;
        if (matters && std::ranges::count(frame_.notes, note) == 0) frame_.notes.push_back(note);
      }
    } catch (const InputError& error) {
      frame_.missing.push_back(name);
      frame_.notes.push_back(fmt::format("the work of {} is left out, about {:.2g} % of the instructions: {}", name,
                                         100 * share, split_lines(error.what()).front()));
    }
  }

  void append(LoweredKernel& region, const std::string& name) {
    int end = operations_;
    for (Nest& nest : region.nests) {
      nest.name += ", " + name;
      leave_to_host_if_serial(nest);
      end = std::max(end, nest.operation += operations_);
      lowered_.nests.push_back(std::move(nest));
    }
    for (CallPhase& phase : region.calls) {
      end = std::max(end, phase.call.operation += operations_);
      lowered_.calls.push_back(std::move(phase));
    }
    operations_ = end + 1;
    Expr& largest = lowered_.memory.largest_array_bytes;
    if (frame_.typical(region.memory.largest_array_bytes) > frame_.typical(largest))
      largest = region.memory.largest_array_bytes;
  }

  SizedProgram program_;
  Kernel frame_;
  Profile profile_;
  cpu::Objects objects_;
  std::vector<std::pair<llvm::Function*, std::unique_ptr<CountedRegion>>> regions_;
  double instructions_ = 0;  ///< At the sizes that matter most.
  double largest_share_ = 0;
  int operations_ = 0;
  LoweredKernel lowered_;
};

}  // namespace

SourceAnswer profiled_workload(const SourceRequest& request) { return ProgramAnalysis(request).run(); }

}  // namespace roofcast::analysis
