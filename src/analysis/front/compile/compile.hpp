#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/front/compile/directives.hpp"
#include "program/source_request.hpp"

// From a source file to LLVM's bitcode. There is one file for each language.

namespace roofcast::analysis {

/// The variable that points to the function asked for, where the compiler was made to instantiate a template.
inline constexpr std::string_view wanted_marker = "roofcast_wanted_function";

struct CompiledSource {
  std::string bitcode;  ///< Unoptimised, with debug information.
  std::vector<Construct> constructs;
  std::set<std::string> files;      ///< All that the compiler read, and the compiler.
  std::set<std::string> own_files;  ///< Those that are not the system's.
  std::vector<std::string> notes;
  bool bare = false;  ///< The file is declarations and loops with no function around them.
};

/// Whether functions that nothing calls get code too, which is slow.
enum class Emit : bool { used, all };

/// Runs Clang. Throws InputError with its message if the code does not compile.
[[nodiscard]] CompiledSource compile_c(const SourceRequest& request, Emit emit);
/// Runs Flang, likewise. It finds the modules of other files in the folder, and leaves its own there.
[[nodiscard]] CompiledSource compile_fortran(const SourceRequest& request, const std::string& module_folder);

/// An MPI library's module `mpi` is of another compiler. This gives Flang one, and an mpif.h that it can read.
void provide_mpi(const std::string& user, const std::string& module_folder);

/// One result for each unit. Of several, one that does not compile gets a note in place of its bitcode.
[[nodiscard]] std::vector<CompiledSource> compile_program(const std::vector<SourceRequest>& units, Emit emit);

}  // namespace roofcast::analysis
