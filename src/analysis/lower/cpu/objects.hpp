#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "analysis/lower/cpu/compiler.hpp"
#include "base/files.hpp"

namespace roofcast::analysis::cpu {

/// A program's object files. Each is compiled once for each architecture, when it is first needed.
class Objects {
 public:
  explicit Objects(SourceRequest request) : request_(std::move(request)) {}

  struct Object {
    Compilation compilation;
    std::string path;
  };
  /// Threads may ask for different architectures at once. A file that failed is tried again, since a Fortran file
  /// compiles once the modules that it uses have.
  [[nodiscard]] Object of(const SourceRequest& unit, const Architecture& architecture);

  [[nodiscard]] const SourceRequest& request() const { return request_; }
  [[nodiscard]] const std::vector<SourceRequest>& units();
  /// The paths of those that were run.
  [[nodiscard]] const std::set<std::string>& compilers() const { return compilers_; }

 private:
  struct Shelf {
    TemporaryFolder folder;
    std::map<std::string, Object> objects;
  };

  SourceRequest request_;
  std::vector<SourceRequest> units_;
  std::mutex mutex_;
  std::map<std::string, Shelf> shelves_;  ///< By architecture.
  std::set<std::string> compilers_;
};

}  // namespace roofcast::analysis::cpu
