#pragma once

#include <vector>

#include "cli/command.hpp"
#include "roofcast/source.hpp"

namespace roofcast::cli {

[[nodiscard]] Option function_option();
/// -I, -D, --compiler and --cflags.
[[nodiscard]] std::vector<Option> compiler_options();
/// All those, and the options of a network.
[[nodiscard]] std::vector<Option> source_options();

/// Reads those, and --precision and the devices where the command has them. Sizes are left to the caller.
[[nodiscard]] SourceOptions read_source_options(const Arguments& arguments);

}  // namespace roofcast::cli
