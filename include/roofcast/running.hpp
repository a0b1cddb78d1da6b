#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "roofcast/source.hpp"

// The only two functions that run the user's code.

namespace roofcast {

/// `{n}`, or a formula such as `{log2(n)}`, stands for a size: in the arguments and inputs, and in the source's path,
/// macros and include folders.
struct ProfileOptions {
  /// Two or more small values of each size. The name `ranks` is the number of MPI ranks to start.
  std::map<std::string, std::vector<double>, std::less<>> sizes;
  std::string arguments;            ///< Of the program, as for a shell.
  std::vector<std::string> inputs;  ///< Files and folders that are copied to where it runs, and are found as headers.
  std::string link_flags;
};

/// Runs a program at small sizes, counts what it does, and returns the text of a workload file for any size.
/// `source.sizes` are the sizes that matter most, and the workload's defaults. Throws InputError if the program does
/// not build or run.
[[nodiscard]] std::string profile_program(const std::string& path, const SourceOptions& source,
                                          const ProfileOptions& options);

enum class Port : std::uint8_t { none, openmp, cuda, hip, veda };
inline constexpr std::array<std::string_view, 5> port_names{"none", "openmp", "cuda", "hip", "veda"};

struct MeasureOptions {
  Port port = Port::none;
  std::string folder;  ///< Where the generated code is kept; it must be new or empty.
  bool run = true;     ///< Without it, the code is only generated.
};

/// Of one call, with the data where the code runs.
struct MeasuredCall {
  double time_s = 0;
  double spread = 0;               ///< The interquartile range of the bursts over their median.
  std::optional<double> energy_j;  ///< Where an NVIDIA GPU's counter can be read.
  double difference = 0;           ///< Of a port's results from the original's, over the largest of them.
};

/// Generates a driver for a function at `source.sizes`, builds it and times it on this machine. Throws InputError if
/// that cannot be done, or if a port gives other results than the original.
[[nodiscard]] std::optional<MeasuredCall> measure_function(const std::string& path, const SourceOptions& source,
                                                           const MeasureOptions& options = {});

}  // namespace roofcast
