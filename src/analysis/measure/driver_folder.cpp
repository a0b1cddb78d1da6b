#include "analysis/measure/driver_folder.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/IR/Function.h>

#include <algorithm>
#include <filesystem>

#include "analysis/embedded.hpp"
#include "analysis/front/compile/toolchain.hpp"
#include "analysis/front/compile/units.hpp"
#include "analysis/front/read_kernel.hpp"
#include "analysis/measure/build_script.hpp"
#include "analysis/measure/call_data.hpp"
#include "analysis/model/passes.hpp"
#include "analysis/model/phases.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace roofcast::analysis {
namespace {

std::optional<Slot> slot_of(const llvm::Type& type, std::string name) {
  const auto bytes = static_cast<int>(type.isPointerTy() ? sizeof(void*) : (type.getScalarSizeInBits() + 7) / 8);
  if (type.isVoidTy()) return Slot{.type = "void"};
  if (type.isPointerTy()) return Slot{std::move(name), "void*", bytes};
  if (type.isFloatTy() || type.isDoubleTy())
    return Slot{std::move(name), type.isFloatTy() ? "float" : "double", bytes, true};
  if (type.isIntegerTy() && bytes <= 8) return Slot{std::move(name), fmt::format("int{}_t", 8 * bytes), bytes};
  return std::nullopt;
}

/// The arguments', and then the result's.
std::vector<Slot> slots_of(const llvm::Function& function, const std::string& path) {
  std::vector<Slot> slots;
  const auto add = [&](const std::optional<Slot>& slot) {
    if (!slot) throw InputError({path}, "takes or gives a record by value; measure a function that calls it");
    slots.push_back(*slot);
  };
  for (const llvm::Argument& argument : function.args()) {
    const bool is_record = argument.hasByValAttr() || argument.getName().contains(".coerce");
    add(is_record ? std::nullopt : slot_of(*argument.getType(), argument.getName().str()));
  }
  add(slot_of(*function.getReturnType(), ""));
  if (slots.back().type == "void*") slots.back() = {.type = "void"};
  return slots;
}

/// Flang's `_QMsolverPstep` is gfortran's `__solver_MOD_step`.
std::string fortran_symbol(const std::string& flang_name, const SourceRequest& unit) {
  const std::size_t procedure = flang_name.find('P');
  if (!flang_name.starts_with("_QM") || unit.options.compiler.find("flang") != std::string::npos) return flang_name;
  return fmt::format("__{}_MOD_{}", flang_name.substr(3, procedure - 3), flang_name.substr(procedure + 1));
}

/// The call goes through a volatile pointer, so that the compiler treats the function as it would without a driver.
std::string entry_text(const std::string& function, const std::vector<Slot>& slots,
                       const std::vector<std::string>& globals) {
  std::vector<std::string> types;
  std::vector<std::string> arguments;
  for (std::size_t i = 0; i + 1 < slots.size(); ++i) {
    types.push_back(slots[i].type);
    arguments.push_back(fmt::format("*({}*)(roofcast_slots + {})", slots[i].type, 8 * i));
  }
  std::string addresses;
  for (const std::string& name : globals) addresses += fmt::format("(char*)&{}, ", name);
  const std::string& result = slots.back().type;
  return fmt::format(R"(#include <stdint.h>
#ifdef __cplusplus
#define ROOFCAST_ENTRY extern "C"
#else
#define ROOFCAST_ENTRY
#endif

ROOFCAST_ENTRY void roofcast_call(char* roofcast_slots) {{
  typedef {} (*roofcast_type)({});
  const volatile roofcast_type roofcast_function = (roofcast_type)&{};
  {}roofcast_function({});
}}

ROOFCAST_ENTRY char* roofcast_global(int roofcast_number) {{
  char* const roofcast_all[] = {{{}0}};
  return roofcast_all[roofcast_number];
}}
)",
                     result, fmt::join(types, ", "), function,
                     result == "void" ? "" : fmt::format("*({}*)(roofcast_slots + {}) = ", result, 8 * types.size()),
                     fmt::join(arguments, ", "), addresses);
}

Kernel with_tables(Kernel kernel) {
  shape_loops(kernel);
  straighten_subscripts(kernel);
  merge_repeats(kernel);
  find_dependences(kernel, kernel.subtree(body));
  static_cast<void>(find_nests(kernel));
  schedule_operations(kernel);
  for (const Phase& phase : find_phases(kernel, Way::cpu_port)) describe_tables(kernel, phase);
  return kernel;
}

/// The one that has the function comes first.
std::vector<SourceRequest> ordered_units(const SourceRequest& request, const Kernel& kernel) {
  std::vector<SourceRequest> units = units_of(request);
  const auto own =
      std::ranges::find(units, kernel.files[0], [](const SourceRequest& x) { return canonical_path(x.path); });
  if (own == units.end())
    throw InputError({request.path}, kernel.name + " is defined in a header; measure a function that calls it");
  std::rotate(units.begin(), own, own + 1);
  return units;
}

void check_callable(const Module& module, const Kernel& kernel, const SourceRequest& request) {
  const auto refuse = [&](const std::string& problem) { throw InputError({request.path}, problem); };
  if (kernel.bare) refuse("has no function to call; put one around its loops");
  if (module.function().getName() == "main")
    refuse("is a whole program; name a function with --function, or use `roofcast profile`");
  if (kernel.fortran && request.port != Port::none) refuse("ports are generated for C and C++ only");
  for (const Array& array : kernel.arrays) {
    if (request.port == Port::veda && !array.global.empty() && !array.constant)
      refuse(fmt::format("a VEDA port needs {} as an argument", array.global));
  }
}

}  // namespace

void write_driver(const SourceRequest& request) {
  namespace fs = std::filesystem;
  Module module(request);
  const std::vector<Slot> slots = slots_of(module.function(), request.path);
  const Kernel kernel = read_kernel(module, request);
  check_callable(module, kernel, request);
  const Kernel shaped = with_tables(kernel);
  const std::vector<SourceRequest> units = ordered_units(request, kernel);
  const std::string text = read_text_file(kernel.files[0]);
  std::optional<PortedFile> port;
  if (request.port != Port::none) port = port_file(shaped, text, request.port);
  const CallData call = make_up_call(kernel, shaped, slots, port ? &*port : nullptr);

  const fs::path folder = request.driver_folder;
  fs::create_directories(folder / "harness");
  const auto write = [&](const std::string& name, std::string_view content) {
    write_file_atomically(folder / name, content);
  };
  const auto copy = [&](const std::string& name) {
    write(name, embedded_text("/" + name));
    return fmt::format("#include \"{}\"\n", name);
  };
  std::string main = "#include \"call.cpp\"\n" + copy("driver.cpp");
  for (const std::string part : {"harness/record", "harness/timing", "harness/power"})
    main += copy(part + ".cpp"), copy(part + ".hpp");
  copy("call.hpp");
  write("main.cpp", main);
  write("call.cpp", call.source);

  const std::string function =
      kernel.fortran ? fortran_symbol(module.function().getName().str(), units[0]) : kernel.name;
  write("entry.h", entry_text(function, slots, call.globals));
  const std::string entry = "\n#include \"entry.h\"\n";
  const std::string on_host = entry + copy("run_host.h");
  const std::string extension = fs::path(kernel.files[0]).extension();
  write("original" + extension, kernel.fortran ? text : text + on_host);
  if (kernel.fortran) write("entry.c", fmt::format("void {}();{}", function, on_host));
  const std::string ported = request.port == Port::cuda  ? "port.cu"
                             : request.port == Port::hip ? "port.hip"
                                                         : "port" + extension;
  if (port && is_for_gpu(request.port)) write(ported, copy("gpu_port.cuh") + port->text + entry + copy("run_gpu.cuh"));
  if (port && !is_for_gpu(request.port)) write(ported, port->text + (request.port == Port::veda ? entry : on_host));
  if (request.port == Port::veda) copy("run_veda.cc");
  write("build.sh", build_script(units, request.port, "original" + extension, ported, call.host_waits));
}

}  // namespace roofcast::analysis
