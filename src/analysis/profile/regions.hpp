#pragma once

#include <vector>

#include "analysis/front/compile/directives.hpp"

namespace llvm {
class Function;
class Module;
}  // namespace llvm

namespace roofcast::analysis {

/// Cuts a program into regions that can be counted and analysed apart: its functions, each with the callees inlined
/// that are short or that a parallel loop calls. The program still does the same, unless it catches an exception.
/// Returns the functions that it can reach.
[[nodiscard]] std::vector<llvm::Function*> form_regions(llvm::Module& module, const std::vector<Construct>& constructs);

}  // namespace roofcast::analysis
