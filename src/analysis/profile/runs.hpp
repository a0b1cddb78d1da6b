#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "analysis/front/ir/module.hpp"
#include "analysis/profile/probes.hpp"
#include "base/files.hpp"

namespace roofcast::analysis {

using Sizes = std::map<std::string, double, std::less<>>;

struct CountedRun {
  Sizes sizes;
  RunCounts counts;
};

/// The program as it is compiled for some sizes, cut into regions.
struct SizedProgram {
  SizedProgram(const SourceRequest& asked, const Sizes& sizes);

  TemporaryFolder inputs;
  SourceRequest request;  ///< With the sizes filled in.
  Module module;
  std::vector<llvm::Function*> regions;
  bool depends_on_sizes = false;  ///< They are compiled in.
};

/// Runs the program with each size at its largest, and then with one at a time at its other values. `program` serves
/// for all runs unless it depends on the sizes. Throws InputError if a run fails, or if a size changes nothing.
[[nodiscard]] std::vector<CountedRun> count_runs(const SourceRequest& request, const SizedProgram& program);

}  // namespace roofcast::analysis
