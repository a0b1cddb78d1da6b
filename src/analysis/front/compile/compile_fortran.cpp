// Fortran, through Flang.

#include <fmt/format.h>

#include <algorithm>

#include "analysis/front/compile/compile.hpp"
#include "analysis/front/compile/toolchain.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace roofcast::analysis {
namespace {

/// Without the lines in which LLVM reports each pass that it was told to leave out.
ProcessResult without_skipped_passes(ProcessResult result) {
  std::string errors;
  for (const std::string_view line : split_lines(result.errors)) {
    if (!line.starts_with("BISECT")) errors.append(line) += '\n';
  }
  result.errors = std::move(errors);
  return result;
}

}  // namespace

void compile_mpi_module(const std::string& user, const std::string& module_folder) {
  const TemporaryFolder folder;
  const std::string file = folder.write("mpi.f90", "module mpi\n  include 'mpif.h'\nend module\n");
  // If this fails, the user's file gets Flang's message about the missing module.
  static_cast<void>(
      run_compiler(flang_program(user),
                   mpi_flags("mpif90", "-I") + Flags{"-fsyntax-only", "-w", "-module-dir", module_folder, file}));
}

CompiledSource compile_fortran(const SourceRequest& request, const std::string& module_folder) {
  const std::string flang = flang_program(request.path);
  const bool openmp = has_openmp(request);
  Flags reading = preprocessor_flags(request) + flags_starting_with(request, "-cpp -nocpp -ffixed- -ffree-form");
  reading += openmp ? Flags{"-fopenmp", "-fopenacc"} : Flags{"-fopenacc"};
  // Its preprocessor joins continued lines and reads included files, and writes either form as free form.
  const std::string text = output_of(run_compiler(flang, reading + Flags{"-E", request.path}), request.path);

  // Array syntax and intrinsics such as SUM become loops from -O1 on. LLVM's passes would change the operations.
  Flags flags{"-O1",         "-mllvm",      "-opt-bisect-limit=0", "-g", "-w", "-ffree-form",
              "-module-dir", module_folder, "-emit-llvm",          "-c", "-o", "-"};
  flags += flags_starting_with(request, "-fdefault-");
  const TemporaryFolder folder;
  const auto compile = [&](const MarkedSource& marked) {
    const Flags own{folder.write("marked.f90", marked.text)};
    return without_skipped_passes(run_compiler(flang, flags + own));
  };
  MarkedSource marked = mark_fortran(text, openmp);
  ProcessResult result = compile(marked);
  CompiledSource source{.files = files_named_in(text)};
  if (result.status != 0 && !marked.constructs.empty()) {  // a pure procedure can call no marker
    result = compile(marked = {text});
    source.notes.push_back(fmt::format("the directives of {} could not be read, and are ignored", request.path));
  }
  source.bitcode = output_of(std::move(result), request.path);
  source.constructs = std::move(marked.constructs);
  source.own_files = source.files;
  source.files.insert(flang);
  return source;
}

}  // namespace roofcast::analysis
