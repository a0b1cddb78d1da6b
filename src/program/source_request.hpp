#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "roofcast/running.hpp"

// Both ends of the exchange with a helper program that analyses source:
//   HELPER FILE -o OUT.yaml [--depends OUT.d] [--function F] [-I D]... [-D M]... [--size NAME=V]... [--precision P]
//          [--range NAME=LOW:HIGH]... [--compiler C] [--cflags F] [--architecture A]... [--with FILE]...
//          [--profile NAME=V]... [--arguments A] [--input FILE]... [--link-flags F]  or  [--drive FOLDER --port P]

namespace roofcast {

struct SourceRequest {
  std::string path;
  SourceOptions options;
  ProfileOptions profile;     ///< With sizes, the program is run and counted.
  std::string driver_folder;  ///< If given, it gets the code that times the function, and the answer is empty.
  Port port = Port::none;
};

struct SourceAnswer {
  std::string workload;            ///< The text of a workload file.
  std::vector<std::string> files;  ///< All that it depends on: sources, headers and compilers.
};

/// The words that stand for a request on a helper's command line.
[[nodiscard]] std::vector<std::string> helper_arguments(const SourceRequest& request);

/// The helper for C, C++ and Fortran. Throws Error, which names `path`, if it was not built.
[[nodiscard]] std::string source_analyser(const std::string& path);

/// Runs a helper. Throws InputError with its message if it refuses the input, and Error if it fails.
[[nodiscard]] SourceAnswer ask_helper(const std::string& helper, const SourceRequest& request);

struct HelperExit {
  int status = 0;       ///< 2 for bad input.
  std::string message;  ///< For standard error.
};

/// A helper's `main`: reads the words after the program's name, calls `analyse` and writes the files.
[[nodiscard]] HelperExit serve_request(std::span<char* const> words,
                                       const std::function<SourceAnswer(const SourceRequest&)>& analyse);

}  // namespace roofcast
