#pragma once

#include <memory>

#include "analysis/front/compile/compile.hpp"

namespace llvm {
class Function;
class LLVMContext;
class Module;
}  // namespace llvm

namespace roofcast::analysis {

/// The files of a program, compiled and linked, and the function that was asked for.
class Module {
 public:
  /// To be run, all files must compile, the code keeps its meaning, and the function is `main`.
  enum class Purpose : bool { read, run };

  /// Throws InputError if no file compiles or none has the function.
  explicit Module(const SourceRequest& request, Purpose purpose = Purpose::read);
  ~Module();
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;

  /// Inlines the function's helpers, puts its variables in registers and gives its loops LLVM's normal form.
  void prepare();

  [[nodiscard]] llvm::Module& ir() const { return *module_; }
  [[nodiscard]] llvm::Function& function() const { return *function_; }
  /// The canonical paths of the files that were compiled.
  [[nodiscard]] const std::set<std::string>& units() const { return units_; }
  /// Of all files together, with canonical paths in `own_files`.
  [[nodiscard]] const CompiledSource& source() const { return source_; }

 private:
  void load(const SourceRequest& request, const std::vector<SourceRequest>& units, Emit emit);
  void link(const CompiledSource& source, const std::string& path);

  Purpose purpose_;
  std::set<std::string> units_;
  CompiledSource source_;
  std::unique_ptr<llvm::LLVMContext> context_;
  std::unique_ptr<llvm::Module> module_;
  llvm::Function* function_ = nullptr;
};

}  // namespace roofcast::analysis
