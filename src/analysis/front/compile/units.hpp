#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "program/source_request.hpp"

namespace roofcast::analysis {

/// One request for each file of the program: those that were named, or the entries of a compilation database with
/// their own flags and compiler. Throws InputError for a database that cannot be read.
[[nodiscard]] std::vector<SourceRequest> units_of(const SourceRequest& request);

[[nodiscard]] bool has_fortran_with_mpi(const std::vector<SourceRequest>& units);
[[nodiscard]] bool is_fortran_file(std::string_view path);

}  // namespace roofcast::analysis
