#include "analysis/front/ir/module.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>

#include <algorithm>

#include "analysis/front/compile/toolchain.hpp"
#include "analysis/front/compile/units.hpp"
#include "analysis/front/ir/names.hpp"
#include "analysis/front/ir/prepare.hpp"
#include "base/text.hpp"

namespace roofcast::analysis {
namespace {

void renumber_constructs(llvm::Module& module, std::size_t earlier) {
  llvm::Function* marker = module.getFunction(begin_marker);
  if (marker == nullptr) return;
  for (llvm::User* user : marker->users()) {
    const auto* index = llvm::cast<llvm::ConstantInt>(user->getOperand(0));
    user->setOperand(0, llvm::ConstantInt::get(index->getType(), index->getZExtValue() + earlier));
  }
}

/// A database may list several programs. Of two definitions, the first holds.
void drop_second_definitions(llvm::Module& module, const llvm::Module& program) {
  for (llvm::GlobalObject& object : module.global_objects()) {
    const llvm::GlobalValue* first = program.getNamedValue(object.getName());
    if (first != nullptr && !first->isDeclaration() && object.hasExternalLinkage() && !object.isDeclaration()) {
      object.setLinkage(llvm::GlobalValue::WeakAnyLinkage);
    }
  }
}

/// A call through an old-style declaration, or from the other language, has a type of its own.
void match_call_types(llvm::Function& function) {
  for (llvm::User* user : function.users()) {
    auto* call = llvm::dyn_cast<llvm::CallBase>(user);
    if (call == nullptr || call->getCalledOperand() != &function || call->arg_size() != function.arg_size()) continue;
    const auto fits = [&](const llvm::Argument& argument) {
      return call->getArgOperand(argument.getArgNo())->getType() == argument.getType();
    };
    if ((call->use_empty() || call->getType() == function.getReturnType()) && llvm::all_of(function.args(), fits)) {
      if (function.getReturnType()->isVoidTy()) call->setName("");
      call->mutateFunctionType(function.getFunctionType());
    }
  }
}

}  // namespace

Module::Module(const SourceRequest& request, Purpose purpose)
    : purpose_(purpose), context_(std::make_unique<llvm::LLVMContext>()) {
  context_->setDiagnosticHandlerCallBack([](const llvm::DiagnosticInfo* /*info*/, void* /*context*/) {});
  const std::vector<SourceRequest> units = units_of(request);
  for (const SourceRequest& unit : units) units_.insert(canonical_path(unit.path));
  load(request, units, Emit::used);
  if (function_ == nullptr && units.size() == 1) load(request, units, Emit::all);
  if (function_ == nullptr) refuse_absent_function(*module_, request, units_, source_.notes);
}

Module::~Module() = default;

void Module::load(const SourceRequest& request, const std::vector<SourceRequest>& units, Emit emit) {
  source_ = {.files = {request.path}};
  source_.files.insert(request.options.more_files.begin(), request.options.more_files.end());
  module_.reset();
  std::vector<CompiledSource> sources = compile_program(units, emit);
  for (std::size_t i = 0; i < units.size(); ++i) {
    CompiledSource& one = sources[i];
    if (!one.bitcode.empty()) link(one, units[i].path);
    source_.constructs.insert(source_.constructs.end(), one.constructs.begin(), one.constructs.end());
    source_.notes.insert(source_.notes.end(), one.notes.begin(), one.notes.end());
    for (const std::string& file : one.own_files) source_.own_files.insert(canonical_path(file));
    source_.files.merge(one.files);
    source_.bare = source_.bare || one.bare;
  }
  if (purpose_ == Purpose::run && std::ranges::any_of(sources, &std::string::empty, &CompiledSource::bitcode)) {
    throw InputError({request.path}, replace_all(fmt::format("cannot be run\n{}", fmt::join(source_.notes, "\n")),
                                                 " is left out:", " does not compile:"));
  }
  if (module_ == nullptr)
    throw InputError({request.path}, fmt::format("no file compiles\n{}", fmt::join(source_.notes, "\n")));
  for (llvm::Function& function : *module_) {
    if (!function.isDeclaration()) match_call_types(function);
  }
  function_ = purpose_ == Purpose::run ? module_->getFunction("main") : choose_function(*module_, request, units_);
  if (purpose_ == Purpose::run && function_ == nullptr)
    throw InputError({request.path}, "has no main program; `roofcast measure` runs a single function");
}

void Module::link(const CompiledSource& source, const std::string& path) {
  auto parsed = llvm::parseBitcodeFile({source.bitcode, path}, *context_);
  if (!parsed) {
    throw Error("cannot read the compiler's output; it must have the version of LLVM that Roofcast was built with: " +
                llvm::toString(parsed.takeError()));
  }
  for (const std::string_view marker : {begin_marker, end_marker, map_marker}) {  // as Fortran names them
    if (llvm::Function* function = (*parsed)->getFunction(std::string(marker) + "_")) function->setName(marker);
  }
  if (is_fortran_file(path) && purpose_ == Purpose::read) simplify_fortran(**parsed);
  renumber_constructs(**parsed, source_.constructs.size());
  if (module_ == nullptr) {
    module_ = std::move(*parsed);
    return;
  }
  if (const llvm::Function* own = (*parsed)->getFunction("main");
      own != nullptr && module_->getFunction("main") != nullptr) {
    source_.notes.push_back(fmt::format("{} has a main program too, which is left out", path));
  }
  drop_second_definitions(**parsed, *module_);
  if (llvm::Linker::linkModules(*module_, std::move(*parsed)))
    throw InputError({path}, "cannot be linked with the files before it");
}

void Module::prepare() {
  llvm::Function& function = *function_;
  expose_records(function);
  inline_callees(function);
  remove_dead_ends(function);
  name_results(function);
  localise_globals(function);
  run_passes(function, "sroa");
  replace_parsed_sizes(function);
  split_vectors(function);
  run_passes(function, "lower-switch,fix-irreducible,unreachableblockelim,loop-simplify,lcssa");
}

}  // namespace roofcast::analysis
