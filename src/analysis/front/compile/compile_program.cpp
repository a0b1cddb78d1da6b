// All files of a program, side by side.

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "analysis/front/compile/compile.hpp"
#include "analysis/front/compile/toolchain.hpp"
#include "analysis/front/compile/units.hpp"
#include "analysis/front/ir/library.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace roofcast::analysis {
namespace {

/// The compiler's first complaint.
std::string first_error(const InputError& error) {
  const std::vector<std::string_view> lines = split(error.what(), "\n");
  const auto found = std::ranges::find_if(lines, [](std::string_view line) {
    return line.find(": error: ") != std::string_view::npos || line.find("fatal error") != std::string_view::npos;
  });
  return std::string(found != lines.end() ? *found : lines.back());
}

class ProgramCompiler {
 public:
  ProgramCompiler(const std::vector<SourceRequest>& units, Emit emit)
      : units_(units), emit_(emit), sources_(units.size()) {}

  std::vector<CompiledSource> run() && {
    std::vector<std::size_t> left;
    for (std::size_t i = 0; i < units_.size(); ++i) left.push_back(i);
    if (has_fortran_with_mpi(units_)) provide_mpi(units_.front().path, modules_.path());
    // A Fortran file compiles once the modules that it uses have.
    for (std::size_t before = 0; !left.empty() && left.size() != before;) {
      before = left.size();
      compile_all(left);
      std::erase_if(left,
                    [&](std::size_t i) { return !sources_[i].bitcode.empty() || !is_fortran_file(units_[i].path); });
    }
    return std::move(sources_);
  }

 private:
  void compile_all(const std::vector<std::size_t>& indices) {
    for_each_at_once(indices.size(), [&](std::size_t i) { sources_[indices[i]] = compile(units_[indices[i]]); });
  }

  [[nodiscard]] CompiledSource compile(const SourceRequest& unit) const {
    try {
      static_cast<void>(read_text_file(unit.path));  // refuses what is missing, binary or too large
      if (is_fortran_file(unit.path)) return compile_fortran(unit, modules_.path());
      if (!is_among(to_lower(std::filesystem::path(unit.path).extension().string()), ".c .cc .cpp .cxx .c++ .h .hpp")) {
        throw InputError({unit.path}, "is not C, C++ or Fortran");
      }
      return compile_c(unit, emit_);
    } catch (const InputError& error) {
      if (units_.size() == 1) throw;
      return {.files = {unit.path},
              .notes = {fmt::format("{} is left out: {}", std::filesystem::path(unit.path).filename().string(),
                                    first_error(error))}};
    }
  }

  const std::vector<SourceRequest>& units_;
  Emit emit_;
  std::vector<CompiledSource> sources_;
  TemporaryFolder modules_;
};

}  // namespace

std::vector<CompiledSource> compile_program(const std::vector<SourceRequest>& units, Emit emit) {
  return ProgramCompiler(units, emit).run();
}

}  // namespace roofcast::analysis
