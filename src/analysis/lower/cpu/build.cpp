#include <fmt/format.h>

#include <algorithm>
#include <future>

#include "analysis/front/compile/toolchain.hpp"
#include "analysis/front/compile/units.hpp"
#include "analysis/lower/cpu/compiler.hpp"
#include "analysis/lower/cpu/lower.hpp"
#include "base/files.hpp"
#include "roofcast/device.hpp"
#include "roofcast/error.hpp"

namespace roofcast::analysis::cpu {
namespace {

/// An optimising compiler takes minutes over a function with more.
constexpr int most_compiled_operations = 20'000;

struct Compiled {
  Compilation compilation;
  std::vector<Routine> routines;
};

std::vector<std::string> architectures_of(const SourceRequest& request) {
  std::vector<std::string> names = request.options.architectures;
  for (const std::string& name : names.empty() ? device_names() : std::vector<std::string>{}) {
    try {
      if (const Device device = load_device(name); device.kind() == DeviceKind::cpu)
        names.push_back(device.architecture());
    } catch (const InputError&) {  // A file in ROOFCAST_PATH that is broken is reported to whoever asks for it.
    }
  }
  return names;
}

/// The files of a program that hold a kernel's code, compiled for one architecture.
class ProgramBuild {
 public:
  ProgramBuild(Objects& objects, std::vector<SourceRequest> units, const Architecture& architecture,
               const SourceLoops& source)
      : objects_(objects), architecture_(architecture), source_(source), files_(source.kernel.files) {
    if (source.kernel.bare) {
      units[0].path = folder_.write("loops.c", as_function(read_text_file(units[0].path), source.kernel));
      files_[0] = canonical_path(units[0].path);
    }
    const auto has_code = [&](const SourceRequest& unit) { return before_file(unit.path).has_value(); };
    const bool only_headers = std::ranges::none_of(units, has_code);
    for (SourceRequest& unit : units) {
      if (only_headers || has_code(unit)) {
        needed_.push_back(std::move(unit));
      } else if (is_fortran_file(unit.path)) {
        modules_.push_back(std::move(unit));
      }
    }
  }

  /// A Fortran file compiles once the modules that it uses have.
  Compiled run() && {
    const auto is_fortran = [](const SourceRequest& unit) { return is_fortran_file(unit.path); };
    const auto compiles = [&](const SourceRequest& unit) {
      return !objects_.of(unit, architecture_).compilation.compiler.empty();
    };
    for (bool progress = true; progress;) {
      result_.compilation.failure.clear();
      progress = std::erase_if(needed_, [&](const SourceRequest& unit) { return add(unit); }) > 0;
      if (std::ranges::none_of(needed_, is_fortran)) break;
      progress = std::erase_if(modules_, compiles) > 0 || progress;
    }
    return std::move(result_);
  }

 private:
  [[nodiscard]] std::optional<int> before_file(const std::string& path) const {
    const auto found = std::ranges::find(files_, canonical_path(path));
    if (found == files_.end()) return {};
    return static_cast<int>(found - files_.begin()) * lines_per_file;
  }

  bool add(const SourceRequest& unit) {
    const auto [one, object] = objects_.of(unit, architecture_);
    Compilation& all = result_.compilation;
    all.bad_flags = all.bad_flags || one.bad_flags;
    if (all.failure.empty()) all.failure = one.failure;
    if (one.compiler.empty()) return false;
    all.compiler = one.compiler;
    const LineNumbers numbers{[&](const std::string& path) { return before_file(path); },
                              [&](int line) { return source_.has_line(line); }};
    std::vector<Routine> routines = read_object(object, architecture_, numbers);
    std::ranges::move(routines, std::back_inserter(result_.routines));
    return true;
  }

  Objects& objects_;
  const Architecture& architecture_;
  const SourceLoops& source_;
  std::vector<std::string> files_;
  TemporaryFolder folder_;
  std::vector<SourceRequest> needed_;
  std::vector<SourceRequest> modules_;
  Compiled result_;
};

}  // namespace

std::vector<Build> build(Kernel& kernel, Objects& objects) {
  const SourceRequest& request = objects.request();
  std::map<std::string, std::pair<Architecture, std::vector<std::string>>> groups;
  for (const std::string& name : architectures_of(request)) {
    if (const auto architecture = find_architecture(name)) {
      auto& group = groups[architecture->name];
      group.first = *architecture;
      if (std::ranges::count(group.second, name) == 0) group.second.push_back(name);
    }
  }
  if (groups.empty() || kernel.loops.count() == 1 || request.options.precision) return {};
  if (kernel.operations.count() > most_compiled_operations && kernel.files.size() < 2 && !kernel.profiled_calls) {
    kernel.notes.emplace_back("the function is too long to compile, so CPUs are forecast from counts alone");
    return {};
  }

  const auto source = std::make_shared<const SourceLoops>(kernel);
  const std::vector<SourceRequest>& units = objects.units();
  const auto build_for = [&](const Architecture* architecture) {
    return ProgramBuild(objects, units, *architecture, *source).run();
  };
  std::vector<std::future<Compiled>> running;
  running.reserve(groups.size());
  for (const auto& [name, group] : groups) running.push_back(std::async(std::launch::async, build_for, &group.first));
  std::vector<Build> builds;
  auto next = running.begin();
  for (const auto& [name, group] : groups) {
    auto [compilation, routines] = next++->get();
    if (compilation.bad_flags && !request.options.cflags.empty())
      throw InputError({.key = "--cflags"}, compilation.failure);
    const std::string& chosen = request.options.compiler;
    if (compilation.compiler.empty()) {
      kernel.notes.push_back(fmt::format("{} is forecast from counts alone, as no compiler builds the file for it: {}",
                                         name, compilation.failure));
      continue;
    }
    if (!chosen.empty() && !chosen.ends_with(compilation.compiler)) {
      kernel.notes.push_back(
          fmt::format("{} stands in for {} on {}: {}", compilation.compiler, chosen, name, compilation.failure));
    }
    const Core& core = group.first.core;
    builds.push_back({group.second, core, source, tie_loops(*source, std::move(routines), core)});
  }
  return builds;
}

}  // namespace roofcast::analysis::cpu
