// roofcast-analyze: one function of a source file as a workload. program/source_request.hpp has its arguments.

#include <cstdio>

#include "analysis/front/read_kernel.hpp"
#include "analysis/measure/driver_folder.hpp"
#include "analysis/profile/profile_program.hpp"
#include "analysis/writer.hpp"
#include "program/source_request.hpp"

namespace roofcast::analysis {
namespace {

SourceAnswer analyse(const SourceRequest& request) {
  if (!request.profile.sizes.empty()) return profiled_workload(request);
  if (!request.driver_folder.empty()) {
    write_driver(request);
    return {};
  }
  Module module(request);
  SourceAnswer answer{.files = {module.source().files.begin(), module.source().files.end()}};
  Kernel kernel = read_kernel(module, request);
  cpu::Objects objects(request);
  const LoweredKernel lowered = lower_kernel(kernel, objects);
  answer.workload = workload_text(kernel, lowered);
  answer.files.insert(answer.files.end(), objects.compilers().begin(), objects.compilers().end());
  return answer;
}

}  // namespace
}  // namespace roofcast::analysis

// LLVM's headers poison memory under AddressSanitizer, and its library, built without, would never undo that.
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
extern "C" const char* __asan_default_options() { return "allow_user_poisoning=0"; }

int main(int argc, char** argv) {
  const roofcast::HelperExit exit = roofcast::serve_request({argv + 1, argv + argc}, roofcast::analysis::analyse);
  std::fputs(exit.message.c_str(), stderr);
  return exit.status;
}
