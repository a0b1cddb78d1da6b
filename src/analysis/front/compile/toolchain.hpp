#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/process.hpp"
#include "program/source_request.hpp"

// What running Clang and running Flang have in common.

namespace roofcast::analysis {

using Flags = std::vector<std::string>;

Flags& operator+=(Flags& flags, const Flags& more);
[[nodiscard]] Flags operator+(Flags flags, const Flags& more);

/// The words of a command line, as a shell would split it.
[[nodiscard]] Flags shell_words(const std::string& text);
/// The same for all ways to name a file.
[[nodiscard]] std::string canonical_path(const std::string& path);
[[nodiscard]] bool is_installed(const std::string& program);

/// False if the user's flags leave OpenMP off.
[[nodiscard]] bool has_openmp(const SourceRequest& request);

/// A program of the LLVM that this one was built with; its name alone, for PATH, if that has moved.
[[nodiscard]] std::string llvm_program(const std::string& built_with);

/// Throws InputError, which names `path`, if it is not installed.
[[nodiscard]] std::string flang_program(const std::string& path);
/// Makes Clang or GCC compile for this machine.
[[nodiscard]] std::string host_flag();
/// Of what an MPI library's wrapper adds to a compiler's command, the flags that start with one of these prefixes.
[[nodiscard]] Flags mpi_flags(const std::string& wrapper, std::string_view prefixes);
/// Calls `work` with each index below `count`, on several cores.
void for_each_at_once(std::size_t count, const std::function<void(std::size_t)>& work);

/// Those of --cflags that start with one of these prefixes.
[[nodiscard]] Flags flags_starting_with(const SourceRequest& request, std::string_view prefixes);
/// -I, -D and -U, whether they are options of their own or among --cflags.
[[nodiscard]] Flags preprocessor_flags(const SourceRequest& request);

[[nodiscard]] ProcessResult run_compiler(const std::string& program, const Flags& flags);
/// Throws InputError for C or C++ that would take too long to compile.
void check_length(std::string_view preprocessed, const std::string& path);
/// Throws InputError with the compiler's message if it failed.
[[nodiscard]] std::string output_of(ProcessResult result, const std::string& path);

/// The files in the line markers of preprocessed text.
[[nodiscard]] std::set<std::string> files_named_in(std::string_view preprocessed, bool with_system = true);

}  // namespace roofcast::analysis
