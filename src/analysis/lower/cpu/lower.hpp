#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/lower/cpu/streams.hpp"
#include "analysis/lower/cpu/ties.hpp"
#include "analysis/lower/forms.hpp"
#include "program/source_request.hpp"

// A kernel as a CPU's compiler builds it; docs/cpu-code.md has the method.

namespace roofcast::analysis::cpu {

/// One compilation, with its loops tied to the kernel's.
struct Build {
  std::vector<std::string> architectures;  ///< Those asked for that share it.
  Core core;
  std::shared_ptr<const SourceLoops> source;
  Ties ties;
};

/// Compiles the file for the architectures of the request, or else of all known CPUs. One that cannot be compiled for
/// is left out, with a note in the kernel. Throws InputError if the user's
/// compiler does not exist or refuses the user's flags.
[[nodiscard]] std::vector<Build> build(Kernel& kernel, Objects& objects);

/// The form with the machine loops of each of its leaves, for the build's architectures. A leaf keeps only its counts
/// if loops that matter were not found in the machine code.
[[nodiscard]] Form compiled_form(Kernel& kernel, Form form, const Build& build);

}  // namespace roofcast::analysis::cpu
