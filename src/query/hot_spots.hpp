#pragma once

#include <string>
#include <vector>

#include "roofcast/problem.hpp"

namespace roofcast::detail {

struct HotSpot {
  std::string name;
  double time_s = 0;
  double share = 0;
  Term limit = Term::compute;
  bool on_host = false;  ///< The accelerator leaves it to its host.
  double runs = 0;
  double bytes = 0;  ///< Of all runs, read and written.
  double written_bytes = 0;
};

/// The phases that the device runs, with their data resident, longest first. Those of one name count together.
[[nodiscard]] std::vector<HotSpot> hot_spots(const Problem& problem, const Device& device, Options options);

}  // namespace roofcast::detail
