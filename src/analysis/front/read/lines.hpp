#pragma once

#include <map>
#include <string>

#include "analysis/front/ir/module.hpp"
#include "analysis/model/kernel.hpp"

namespace llvm {
class DIFile;
class DILocation;
}  // namespace llvm

namespace roofcast::analysis {

/// Turns places in the code into the user's own lines, numbered as Kernel::files says. Code from a system header has
/// the line that calls it.
class Lines {
 public:
  /// Gives the kernel its first file.
  Lines(const Module& module, const llvm::Function& function, Kernel& kernel);

  [[nodiscard]] int of_function() const { return function_line_; }
  /// 0 if there is none.
  [[nodiscard]] int of_loop(const llvm::DILocation* place) {
    return find(place, [](const File& file) { return file.is_own; });
  }
  /// A small function from a header counts as the line that calls it, unless the loop around it is in that header.
  [[nodiscard]] int of_instruction(const llvm::DILocation* place, int loop_line);

 private:
  struct File {
    std::string path;
    bool is_own = false;
    bool is_unit = false;
    int index = none;
  };

  File& file_of(const llvm::DIFile* debug);
  int number(File& file, unsigned line);
  int find(const llvm::DILocation* place, const std::function<bool(const File&)>& counts);

  const Module& module_;
  Kernel& kernel_;
  std::map<std::string, File> by_path_;
  std::map<const llvm::DIFile*, File*> files_;
  int function_line_ = 0;
};

}  // namespace roofcast::analysis
