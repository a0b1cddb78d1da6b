#include "analysis/front/read/lines.hpp"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Function.h>

#include <algorithm>
#include <filesystem>

#include "analysis/front/ir/limits.hpp"
#include "analysis/front/ir/names.hpp"

namespace roofcast::analysis {

Lines::Lines(const Module& module, const llvm::Function& function, Kernel& kernel) : module_(module), kernel_(kernel) {
  const llvm::DISubprogram* debug = function.getSubprogram();
  if (debug == nullptr) {
    kernel.files.push_back(*module.units().begin());
    return;
  }
  File& own = file_of(debug->getFile());
  own.is_own = own.is_unit = true;
  function_line_ = number(own, debug->getLine());
}

int Lines::of_instruction(const llvm::DILocation* place, int loop_line) {
  return find(place, [&](const File& file) { return file.is_unit || file.index == loop_line / lines_per_file; });
}

Lines::File& Lines::file_of(const llvm::DIFile* debug) {
  File*& file = files_[debug];
  if (file == nullptr) {
    const std::string path = path_of(*debug);
    file =
        &by_path_
             .try_emplace(path, File{path, module_.source().own_files.contains(path), module_.units().contains(path)})
             .first->second;
  }
  return *file;
}

int Lines::number(File& file, unsigned line) {
  if (file.index == none) {
    if (std::ssize(kernel_.files) == most_files)
      refuse_size("has code in more than " + std::to_string(most_files) + " files");
    file.index = static_cast<int>(kernel_.files.size());
    kernel_.files.push_back(file.path);
  }
  return file.index * lines_per_file + static_cast<int>(std::min(line, unsigned{lines_per_file - 1}));
}

int Lines::find(const llvm::DILocation* place, const std::function<bool(const File&)>& counts) {
  for (; place != nullptr; place = place->getInlinedAt()) {
    if (place->getLine() == 0 || place->getFile() == nullptr) continue;
    if (File& file = file_of(place->getFile()); counts(file)) return number(file, place->getLine());
  }
  return 0;
}

}  // namespace roofcast::analysis
