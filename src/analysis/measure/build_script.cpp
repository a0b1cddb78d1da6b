#include "analysis/measure/build_script.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>

#include "analysis/front/compile/toolchain.hpp"
#include "analysis/front/compile/units.hpp"
#include "analysis/measure/port.hpp"
#include "base/text.hpp"

namespace roofcast::analysis {
namespace {

std::string for_shell(const Flags& words) {
  std::string text;
  for (const std::string& word : words) text += fmt::format(" '{}'", replace_all(word, "'", R"('\'')"));
  return text;
}

/// With folders that hold wherever the script runs from.
std::string preprocessor_of(const SourceRequest& unit) {
  Flags flags = preprocessor_flags(unit) + Flags{"-I" + std::filesystem::absolute(unit.path).parent_path().string()};
  for (std::size_t i = 0; i < flags.size(); ++i) {
    if (i > 0 && flags[i - 1] == "-I") flags[i] = std::filesystem::absolute(flags[i]);
    if (flags[i].starts_with("-I") && flags[i] != "-I")
      flags[i] = "-I" + std::filesystem::absolute(flags[i].substr(2)).string();
  }
  return for_shell(flags) + " -Dmain=roofcast_users_main";
}

std::string compile_command(const SourceRequest& unit) {
  const std::string usual = is_fortran_file(unit.path)  ? "gfortran"
                            : unit.path.ends_with(".c") ? "cc"
                                                        : "c++ -Drestrict=__restrict";
  const Flags flags = shell_words(unit.options.compiler.empty() ? usual : unit.options.compiler) +
                      shell_words(unit.options.cflags.empty() ? "-O3 -fopenmp " + host_flag() : unit.options.cflags);
  return for_shell(flags).substr(1) + preprocessor_of(unit) + " -w -fPIC";
}

}  // namespace

std::string build_script(const std::vector<SourceRequest>& units, Port port, const std::string& original,
                         const std::string& ported, bool host_waits) {
  std::string script =
      "#!/bin/sh\n# Builds ./measure, which prints the time of one call.\nset -e\ncd \"$(dirname \"$0\")\"\n";
  std::string others;
  for (std::size_t i = 1; i < units.size(); ++i) {
    script +=
        fmt::format("{} -c{} -o unit{}.o\n", compile_command(units[i]), for_shell({canonical_path(units[i].path)}), i);
    others += fmt::format(" unit{}.o", i);
  }
  const SourceRequest& own = units[0];
  others += for_shell(flags_starting_with(own, "-l -L"));
  const std::string host = compile_command(own) + " -shared -Wl,-Bsymbolic,-z,lazy";
  std::vector<std::string> jobs{
      "c++ -std=c++20 -O2 -I. -c main.cpp && c++ -ffast-math main.o -o measure -ldl -pthread"};
  const auto library = [&](const std::string& command, const std::string& file, std::string_view name) {
    jobs.push_back(fmt::format("{} {}{} -lm -o {}.so", command, file, others, name));
  };
  const std::string waits = fmt::format(" -DROOFCAST_HOST_WAITS={}{}", host_waits, preprocessor_of(own));
  const std::string nvcc =
      "nvcc -O3 -std=c++17 -arch=\"${ARCHITECTURE:-native}\" --extended-lambda --expt-relaxed-constexpr -w -shared "
      "-Xcompiler -fPIC" +
      waits;
  const std::string hipcc = "hipcc -O3 -std=c++17 -w -shared -fPIC" + waits;
  if (port == Port::none) {
    library(host, original + (is_fortran_file(own.path) ? " entry.c" : ""), "timed");
  } else {
    library(host + " -O1 -fno-openmp -fno-fast-math -ffp-contract=off -lgomp", original, "original");
  }
  for (const bool timed : {false, true}) {
    const std::string name = timed ? "timed" : "checked";
    if (port == Port::openmp)
      library(host + (timed ? " -fopenmp" : " -fopenmp -fno-fast-math -ffp-contract=off"), ported, name);
    if (port == Port::cuda) library(nvcc + (timed ? "" : " -fmad=false"), ported, name);
    if (port == Port::hip) library(hipcc + (timed ? "" : " -ffp-contract=off"), ported, name);
    if (port != Port::veda) continue;
    jobs.push_back(fmt::format("{} -O3 -fopenmp -shared -fpic{}{} {} -o {}.vso",
                               ported.ends_with(".c") ? "ncc" : "nc++", timed ? "" : " -mno-vector-fma",
                               preprocessor_of(own), ported, name));
    jobs.push_back(fmt::format(
        R"(c++ -std=c++17 -shared -fPIC -I"$veda/include" -DROOFCAST_MODULE='"{0}.vso"' run_veda.cc -L"$veda/lib64" -Wl,-rpath,"$veda/lib64" -lveda -o {0}.so)",
        name));
  }
  if (port == Port::veda) script += "veda=${VEDA_DIR:-/usr/local/ve/veda}\n";
  script += "# The driver is linked with -ffast-math so that data which decays over many calls is flushed to zero.\n";
  for (const std::string& job : jobs) script += fmt::format("{{ {}; }} &\njobs=\"$jobs $!\"\n", job);
  return script + "for job in $jobs; do wait \"$job\" || status=$?; done\nexit \"${status:-0}\"\n";
}

}  // namespace roofcast::analysis
