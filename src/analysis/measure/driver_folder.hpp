#pragma once

#include "program/source_request.hpp"

namespace roofcast::analysis {

/// Fills the request's driver folder with code that times the function, and with a `build.sh` that makes the program
/// `measure` of it. Throws InputError for a function that cannot be called with made-up data.
void write_driver(const SourceRequest& request);

}  // namespace roofcast::analysis
