#pragma once

#include <set>
#include <string>
#include <string_view>

#include "analysis/model/kernel.hpp"
#include "roofcast/running.hpp"

namespace roofcast::analysis {

[[nodiscard]] constexpr bool is_for_gpu(Port port) { return port == Port::cuda || port == Port::hip; }

struct PortedFile {
  std::string text;
  std::set<int> loops;         ///< The outermost ones that are spread.
  double reordered_terms = 0;  ///< Of the longest reduction.
};

/// Rewrites the kernel's first file so that its independent loops are spread. Throws InputError if there is none.
[[nodiscard]] PortedFile port_file(const Kernel& kernel, std::string_view text, Port port);

}  // namespace roofcast::analysis
