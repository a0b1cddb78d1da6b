#include "base/files.hpp"
#include "cli/command.hpp"
#include "cli/query_options.hpp"
#include "cli/source_options.hpp"
#include "roofcast/running.hpp"

namespace roofcast::cli {
namespace {

void run_profile(const Arguments& arguments) {
  const std::vector<std::string>& files = arguments.texts("file");
  const std::string output = arguments.text("output");
  check_writable(output);
  SourceOptions source = read_source_options(arguments);
  source.more_files.assign(files.begin() + 1, files.end());
  ProfileOptions options{
      .arguments = arguments.text("args"), .inputs = arguments.texts("input"), .link_flags = arguments.text("ldflags")};
  for (const Setting& setting : parse_settings(arguments.texts("param"), "-p")) {
    if (setting.names.size() > 1) throw InputError(setting.where, "takes one name; use it as often as you need");
    options.sizes[setting.names[0]] = setting.values();
  }
  for (const Setting& setting : parse_settings(arguments.texts("for"), "--for")) {
    if (setting.varies()) throw InputError(setting.where, "takes one value");
    for (const std::string& name : setting.names) source.sizes[name] = setting.values()[0];
  }
  const Workload workload = parse_workload(profile_program(files.front(), source, options), files.front());
  write_file_atomically(output, workload.source());
  for (const std::string& note : workload.notes()) report(note);
}

}  // namespace

Command profile_command() {
  return {"profile", "Run a program at small sizes, and carry its counts to any size as a workload file",
          joined({{{"file", "FILE", "source files, or a compile_commands.json; the program is run", true, true},
                   {"-p,--param", "NAME=A,B,C", "a size and its small values; `ranks` starts so many MPI ranks", true,
                    true},
                   {"--args", "WORDS", "the program's arguments, with {NAME} for a size"},
                   {"--input", "PATH", "a file or folder to copy to where it runs; {NAME} is filled in", false, true},
                   {"--for", "NAME=VALUE", "the size that matters most; needed if it is compiled in", false, true}},
                  compiler_options(),
                  {{"--ldflags", "FLAGS", "the libraries that it needs, such as -lopenblas"},
                   {"-d,--device", "A,B,...", "the devices to compile it for; by default all", false, true},
                   {"-o,--output", "WORKLOAD.yaml", "the file to write", true}}}),
          run_profile,
          "Examples:\n"
          "  roofcast profile compile_commands.json -p n=8,12,16 -p steps=4,8 --args '-s {n} -i {steps}' -o app.yaml\n"
          "  roofcast profile solver.f90 -p n=32,48,64 --input solver.in --for n=1024 -o solver.yaml"};
}

}  // namespace roofcast::cli
