#pragma once

#include <set>
#include <string>
#include <vector>

#include "analysis/measure/port.hpp"

namespace roofcast::analysis {

/// An argument or the result, as the function's callers pass it.
struct Slot {
  std::string name;
  std::string type;  ///< In C.
  int bytes = 0;
  bool floating = false;
};

struct CallData {
  std::string source;                ///< Defines made_up_call() of embedded/call.hpp.
  std::vector<std::string> globals;  ///< In the order of their numbers.
  bool host_waits = false;           ///< The code around a port's kernels uses what they write, or the reverse.
};

/// Makes up the data of a call at the kernel's sizes. `written` is the kernel as it was read, and `shaped` the same
/// with its tables described. The last slot is the result's. Throws InputError for a size that is missing or unknown.
[[nodiscard]] CallData make_up_call(const Kernel& written, const Kernel& shaped, const std::vector<Slot>& slots,
                                    const PortedFile* port);

}  // namespace roofcast::analysis
