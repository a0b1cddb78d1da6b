#include "analysis/profile/runs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/IR/Module.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "analysis/embedded.hpp"
#include "analysis/front/compile/toolchain.hpp"
#include "analysis/front/compile/units.hpp"
#include "analysis/profile/regions.hpp"
#include "base/text.hpp"
#include "expr/formula_parser.hpp"

namespace roofcast::analysis {
namespace {

namespace fs = std::filesystem;

/// Nothing unless it is a formula of the sizes.
std::optional<double> value_of_formula(std::string_view text, const Sizes& sizes) {
  formula::Graph graph;
  bool names_size = false;
  const auto resolve = [&](std::string_view name, int /*depth*/) {
    const auto found = sizes.find(name);
    if (found == sizes.end()) throw InputError("not a size");
    names_size = true;
    return graph.constant(found->second);
  };
  try {
    const formula::Step step = graph[formula::parse(text, {}, resolve, graph)];
    return names_size && step.op == formula::Op::constant ? std::optional(step.value()) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::string filled_in(std::string text, const Sizes& sizes) {
  for (std::size_t open = text.find('{'); open != std::string::npos; open = text.find('{', open + 1)) {
    const std::size_t close = text.find_first_of("{}\n", open + 1);
    if (close == std::string::npos || text[close] != '}') continue;
    if (const auto value = value_of_formula(std::string_view(text).substr(open + 1, close - open - 1), sizes))
      text.replace(open, close - open + 1, fmt::format("{:.15g}", *value));
  }
  return text;
}

void copy_inputs(const ProfileOptions& options, const Sizes& sizes, const TemporaryFolder& folder) {
  for (const std::string& input : options.inputs) {
    const fs::path from = canonical_path(filled_in(input, sizes));
    if (!fs::exists(from)) throw InputError({input}, "does not exist");
    const std::string name = from.filename();
    fs::copy(from, folder.path(name), fs::copy_options::recursive | fs::copy_options::overwrite_existing);
    if (fs::is_directory(from)) continue;
    std::ifstream file(from);
    const std::string bytes{std::istreambuf_iterator<char>(file), {}};
    if (bytes.find('\0') == std::string::npos) folder.write(name, filled_in(bytes, sizes));
  }
}

SourceRequest request_at(const SourceRequest& asked, const Sizes& sizes, const TemporaryFolder& inputs) {
  copy_inputs(asked.profile, sizes, inputs);
  SourceRequest request = asked;
  SourceOptions& options = request.options;
  for (std::string* text : {&request.path, &options.cflags}) *text = filled_in(*text, sizes);
  for (auto* texts : {&options.macros, &options.include_folders, &options.more_files}) {
    for (std::string& text : *texts) text = filled_in(text, sizes);
  }
  options.sizes.clear();
  options.include_folders.insert(options.include_folders.begin(), inputs.path());
  return request;
}

std::string sizes_text(const Sizes& sizes) {
  std::vector<std::string> words;
  for (const auto& [name, value] : sizes) words.push_back(fmt::format("{}={}", name, value));
  return fmt::format("{}", fmt::join(words, " "));
}

std::string last_lines(const std::string& text) {
  constexpr std::size_t most_bytes = 1500;
  return std::string(trim(text.size() > most_bytes ? text.substr(text.size() - most_bytes) : text));
}

struct Outcome {
  RunCounts counts;
  ProcessResult process;
};

class Executable {
 public:
  explicit Executable(const SizedProgram& program) : profile_(program.request.profile) {
    const llvm::Module& module = program.module.ir();
    CountingProgram counting = instrument(module);
    keys_ = std::move(counting.keys);
    const std::vector<SourceRequest> units = units_of(program.request);
    const std::string clang = llvm_program(ROOFCAST_CLANG);
    // A program that never asks for a thread's number cannot share its work by hand, and so may believe in many.
    const auto calls = [&](const char* name) { return module.getFunction(name) != nullptr; };
    const int most_threads = calls("omp_get_thread_num") || calls("omp_get_thread_num_") ? 1 : 2;
    std::string runtime(embedded_text("counters.c"));
    for (const llvm::Function& function : module) {
      const std::string name = function.getName().str();
      const bool answered =
          runtime.find(fmt::format(" {},", name.substr(0, name.find_last_not_of('_') + 1))) != std::string::npos;
      if (function.isDeclaration() && is_among(name, "omp_*") && !answered)
        runtime += fmt::format("long {}(void) {{ return 0; }}\n", name);
    }
    const auto build = [&](const std::string& compiler, const Flags& flags) {
      const ProcessResult result = run_program(compiler, flags);
      if (result.status == 0) return;
      throw InputError({program.request.path},
                       "cannot be built with counters; --ldflags names its libraries\n" + last_lines(result.errors));
    };
    const Flags native{"-w", "-c", "-fPIC", host_flag()};
    build(clang, native + Flags{"-O2", fmt::format("-DPROBES={}", keys_.size()),
                                fmt::format("-DMOST_THREADS={}", most_threads), folder_.write("counters.c", runtime),
                                "-o", folder_.path("counters.o")});
    build(clang, native + Flags{"-O0", folder_.write("program.bc", counting.bitcode), "-o", folder_.path("program.o")});
    const auto fortran = std::ranges::find_if(units, is_fortran_file, &SourceRequest::path);
    Flags link = Flags{folder_.path("counters.o"), folder_.path("program.o"), "-o", folder_.path("program")} +
                 shell_words(profile_.link_flags) + Flags{"-lstdc++", "-lm", "-pthread"};
    if (llvm::any_of(module, [](const llvm::Function& x) {
          return x.isDeclaration() && x.getName().starts_with_insensitive("mpi_init");
        }))
      link +=
          mpi_flags("mpicxx", "-L -l -Wl,") + (fortran != units.end() ? mpi_flags("mpif90", "-L -l -Wl,") : Flags{});
    build(fortran != units.end() ? flang_program(fortran->path) : clang, link);
  }

  /// Of several ranks, the one that does most stands for all.
  [[nodiscard]] Outcome run(const Sizes& sizes) const {
    const TemporaryFolder work;
    const TemporaryFolder counts;
    copy_inputs(profile_, sizes, work);
    Flags command{
        "-c",
        R"sh(cd "$0" && export ROOFCAST_COUNTS="$1" && shift && { ulimit -s "$(ulimit -Hs)"; exec "$@" </dev/null; })sh",
        work.path(), counts.path()};
    if (sizes.contains("ranks")) command += {"mpiexec", "-n", number_text(sizes.at("ranks"))};
    Outcome outcome{.process = run_program("/bin/sh", command + Flags{folder_.path("program")} +
                                                          shell_words(filled_in(profile_.arguments, sizes)))};
    for (const fs::directory_entry& file : fs::directory_iterator(counts.path())) {
      RunCounts rank = read_counts(file.path());
      if (rank.total() > outcome.counts.total()) outcome.counts = std::move(rank);
    }
    return outcome;
  }

 private:
  [[nodiscard]] RunCounts read_counts(const fs::path& path) const {
    RunCounts counts;
    std::ifstream file(path);
    file >> counts.heap_bytes;
    Reading reading;
    for (std::size_t index = 0; file >> index >> reading.count >> reading.sum >> reading.low >> reading.high;)
      counts.readings[keys_.at(index)] = reading;
    return counts;
  }

  ProfileOptions profile_;
  TemporaryFolder folder_;
  std::vector<std::uint64_t> keys_;
};

/// Some programs return a checksum's verdict, so any status is accepted that all runs share.
void check_outcomes(const std::vector<CountedRun>& runs, const std::vector<ProcessResult>& processes,
                    const std::string& path) {
  const int best = std::ranges::min(processes, {}, &ProcessResult::status).status;
  const auto output_at = [&](std::size_t index) {
    return last_lines(processes[index].output + processes[index].errors);
  };
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const bool unchanged = std::abs(runs[i].counts.total() / runs[0].counts.total() - 1) < 1e-4;
    if (processes[i].status != best || runs[i].counts.readings.empty() || (best != 0 && i > 0 && unchanged)) {
      throw InputError({path}, fmt::format("ended with status {} at {}\n{}", processes[i].status,
                                           sizes_text(runs[i].sizes), output_at(i)));
    }
    if (i > 0 && unchanged && runs[i].sizes.count("ranks") == 0) {
      throw InputError({path},
                       fmt::format("does the same at {} as at {}; put {{NAME}} where a size goes: in --args, in an "
                                   "--input file or in -D\n{}",
                                   sizes_text(runs[i].sizes), sizes_text(runs[0].sizes), output_at(i)));
    }
  }
}

}  // namespace

SizedProgram::SizedProgram(const SourceRequest& asked, const Sizes& sizes)
    : request(request_at(asked, sizes, inputs)),
      module(request, Module::Purpose::run),
      regions(form_regions(module.ir(), module.source().constructs)) {
  const SourceOptions& before = asked.options;
  const SourceOptions& after = request.options;
  depends_on_sizes =
      request.path != asked.path || after.cflags != before.cflags || after.macros != before.macros ||
      after.more_files != before.more_files ||
      !std::equal(before.include_folders.begin(), before.include_folders.end(), after.include_folders.begin() + 1);
  for (const std::string& input : asked.profile.inputs) {
    const std::string copy = inputs.path(fs::path(canonical_path(filled_in(input, sizes))).filename().string());
    if (!module.source().own_files.contains(canonical_path(copy))) continue;
    depends_on_sizes = depends_on_sizes || !fs::exists(input) || read_text_file(input) != read_text_file(copy);
  }
}

std::vector<CountedRun> count_runs(const SourceRequest& request, const SizedProgram& program) {
  std::vector<CountedRun> runs(1);
  for (const auto& [name, values] : request.profile.sizes) runs[0].sizes[name] = std::ranges::max(values);
  for (const auto& [name, values] : request.profile.sizes) {
    for (const double value : std::set<double>(values.begin(), values.end())) {
      Sizes sizes = runs[0].sizes;
      if (std::exchange(sizes[name], value) != value) runs.push_back({sizes});
    }
  }
  const auto shared = program.depends_on_sizes ? nullptr : std::make_unique<const Executable>(program);
  std::vector<ProcessResult> processes(runs.size());
  for_each_at_once(runs.size(), [&](std::size_t i) {
    const Sizes& sizes = runs[i].sizes;
    Outcome outcome = shared ? shared->run(sizes) : Executable(SizedProgram(request, sizes)).run(sizes);
    runs[i].counts = std::move(outcome.counts);
    processes[i] = std::move(outcome.process);
  });
  check_outcomes(runs, processes, request.path);
  return runs;
}

}  // namespace roofcast::analysis
