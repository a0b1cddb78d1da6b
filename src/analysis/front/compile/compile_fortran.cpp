// Fortran, through Flang.

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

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

void provide_mpi(const std::string& user, const std::string& module_folder) {
  Flags folders = mpi_flags("mpif90", "-I") + mpi_flags("mpicc", "-I");
  std::erase_if(folders, [](const std::string& flag) { return !std::filesystem::exists(flag.substr(2) + "/mpif.h"); });
  if (folders.empty()) return;  // The user's file gets Flang's message about what is missing.
  // Open MPI declares MPI_Sizeof for types that Flang cannot tell apart.
  const std::string header = read_text_file(folders[0].substr(2) + "/mpif.h");
  write_file_atomically(module_folder + "/mpif.h", replace_all(header, "include 'mpif-sizeof.h'", ""));
  write_file_atomically(module_folder + "/mpi.f90", "module mpi\n  include 'mpif.h'\nend module\n");
  static_cast<void>(run_compiler(flang_program(user), folders + Flags{"-fsyntax-only", "-w", "-module-dir",
                                                                      module_folder, module_folder + "/mpi.f90"}));
}

CompiledSource compile_fortran(const SourceRequest& request, const std::string& module_folder) {
  const std::string flang = flang_program(request.path);
  const bool openmp = has_openmp(request);
  Flags reading = Flags{"-I" + module_folder} + preprocessor_flags(request) +
                  flags_starting_with(request, "-cpp -nocpp -ffixed- -ffree-form");
  reading += openmp ? Flags{"-fopenmp", "-fopenacc"} : Flags{"-fopenacc"};
  if (std::filesystem::exists(module_folder + "/mpif.h"))
    reading += mpi_flags("mpif90", "-I") + mpi_flags("mpicc", "-I");
  // Its preprocessor joins continued lines and reads included files, and writes either form as free form.
  const std::string text = output_of(run_compiler(flang, reading + Flags{"-E", request.path}), request.path);

  // Array syntax and intrinsics such as SUM become loops from -O1 on. LLVM's passes would change the operations.
  Flags flags{"-O1",         "-mllvm",      "-opt-bisect-limit=0", "-g", "-w", "-ffree-form",
              "-module-dir", module_folder, "-emit-llvm",          "-c", "-o", "-"};
  flags += flags_starting_with(request, "-fdefault-");
  std::ranges::copy_if(reading, std::back_inserter(flags),
                       [](const std::string& flag) { return flag.starts_with("-I") && flag != "-I"; });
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
