#pragma once

#include <string>
#include <vector>

#include "program/source_request.hpp"

namespace roofcast::analysis {

/// A shell script that builds the driver, and the libraries that it loads, from the files of the driver's folder. The
/// first unit has the function; the folder holds it as `original`, and its port as `port`.
[[nodiscard]] std::string build_script(const std::vector<SourceRequest>& units, Port port, const std::string& original,
                                       const std::string& ported, bool host_waits);

}  // namespace roofcast::analysis
