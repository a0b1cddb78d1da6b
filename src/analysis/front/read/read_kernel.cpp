#include "analysis/front/read_kernel.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "analysis/front/ir/limits.hpp"
#include "analysis/front/ir/names.hpp"
#include "analysis/front/ir/prepare.hpp"
#include "analysis/front/read/reader.hpp"

namespace roofcast::analysis {

Kernel read_kernel(Module& module, const SourceRequest& request) {
  try {
    module.prepare();
    Kernel kernel = Reader(module, module.function(), request.options).read();
    kernel.bare = module.source().bare;
    if (kernel.loops.count() == 1 && kernel.library_calls.empty() && !kernel.missing.empty()) {
      throw Unreadable(fmt::format("has no loop of its own, and the work of {} is not known\n{}",
                                   fmt::join(kernel.missing, ", "), fmt::join(kernel.notes, "\n")));
    }
    return kernel;
  } catch (const Unreadable& error) {
    const bool is_large_program = module.units().size() > 1 && std::string_view(error.what()).ends_with("the limit");
    throw InputError(
        {request.path},
        fmt::format(
            "{} {}{}", written_name(module.function()), error.what(),
            is_large_program ? "; name a part of it with --function, or count it with `roofcast profile`" : ""));
  }
}

Kernel read_region(const Module& module, llvm::Function& region, const Observations& observed, const Kernel& program) {
  split_vectors(region);
  const SourceOptions options;
  Reader reader(module, region, options);
  reader.use_profile(observed, program);
  return std::move(reader).read();
}

}  // namespace roofcast::analysis
