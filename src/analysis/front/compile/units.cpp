// The format of compile_commands.json is in Clang's "JSON Compilation Database Format Specification".

#include "analysis/front/compile/units.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "analysis/front/compile/toolchain.hpp"
#include "analysis/front/ir/library.hpp"
#include "analysis/front/ir/limits.hpp"
#include "base/document.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace roofcast::analysis {
namespace {

namespace fs = std::filesystem;

Flags command_of(const Node& entry) {
  const Node* arguments = entry.find("arguments");
  Flags words = arguments != nullptr ? Flags{} : shell_words(entry.at("command").text());
  if (arguments != nullptr) std::ranges::transform(arguments->items(), std::back_inserter(words), &Node::text);
  if (!words.empty() && is_among(fs::path(words[0]).filename().string(), "ccache sccache distcc"))
    words.erase(words.begin());
  if (words.empty()) entry.fail("has an empty command");
  return words;
}

Flags wrapper_folders(const std::string& compiler) {
  const bool is_wrapper =
      is_among(fs::path(compiler).filename().string(), "mpicc mpicxx mpic++ mpiCC mpif77 mpif90 mpifort");
  return is_wrapper ? mpi_flags(compiler, "-I") : Flags{};
}

/// Leaves out what names the input and the outputs, and makes paths absolute.
SourceRequest unit_of(const Node& entry, const SourceRequest& request) {
  const fs::path folder = path_beside(request.path, entry.at("directory").text());
  const auto located = [&](const std::string& path) { return (folder / path).lexically_normal().string(); };
  SourceRequest unit{located(entry.at("file").text()), request.options};
  const Flags words = command_of(entry) + wrapper_folders(command_of(entry)[0]);
  std::string cflags;
  for (std::size_t i = 1; i < words.size(); ++i) {
    const std::string& word = words[i];
    const auto value = [&] {
      return word.size() > 2 && !word.starts_with("-i") ? word.substr(2) : i + 1 < words.size() ? words[++i] : "";
    };
    if (is_among(word, "-o -MF -MT -MQ -J -x -module -module-dir")) {
      ++i;
    } else if (word.starts_with("-I") || is_among(word, "-iquote -idirafter")) {
      unit.options.include_folders.push_back(located(value()));
    } else if (is_among(word, "-isystem -include")) {
      cflags += fmt::format(" {} {:?}", word, located(value()));
    } else if (word.starts_with("-D")) {
      unit.options.macros.insert(unit.options.macros.end() - std::ssize(request.options.macros), value());
    } else if (word.starts_with('-') &&
               !is_among(word, "-c -M* -J* -W* -g* -o* -l* -L* -fplugin* -specs* -wrapper -save-temps*")) {
      cflags += word == "-U" ? " -U" + value() : fmt::format(" {:?}", word);
    }
  }
  if (unit.options.cflags.empty()) unit.options.cflags = cflags.empty() ? "-O0" : cflags;
  // A database often comes from another machine.
  if (unit.options.compiler.empty() && is_installed(words[0])) unit.options.compiler = words[0];
  return unit;
}

/// The names that follow this word at the start of a Fortran file's lines.
std::set<std::string> names_after(const std::string& path, std::string_view keyword) {
  std::set<std::string> names;
  const std::string text = to_lower(read_text_file(path));
  for (const std::string_view line : split_lines(text)) {
    const std::vector<std::string_view> words = split(line, " \t,:!");
    if (words.size() > 1 && words[0] == keyword && !trim(line).starts_with('!')) names.emplace(words[1]);
  }
  return names;
}

/// Adds the files, beside the first or in its include folders, that hold the modules which the others use.
void add_module_files(std::vector<SourceRequest>& units) {
  const SourceRequest first = units.front();
  std::map<std::string, std::string> homes;
  std::set<std::string> known;
  for (std::size_t next = 0; next < units.size(); ++next) {
    known.merge(names_after(units[next].path, "module"));
    for (const std::string& name : names_after(units[next].path, "use")) {
      if (!known.insert(name).second || is_among(name, "intrinsic iso_* ieee_* omp_lib openacc")) continue;
      for (const std::string& folder :
           homes.empty() ? Flags{path_beside(first.path, ".")} + first.options.include_folders : Flags{}) {
        std::error_code absent;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
          if (!is_among(to_lower(entry.path().extension().string()), ".f .for .f90 .f95 .f03 .f08")) continue;
          for (const std::string& module : names_after(entry.path(), "module")) homes.emplace(module, entry.path());
        }
      }
      const auto home = homes.find(name);
      if (home != homes.end() && std::ranges::count(units, home->second, &SourceRequest::path) == 0)
        units.push_back({home->second, first.options});
    }
  }
}

}  // namespace

std::vector<SourceRequest> units_of(const SourceRequest& request) {
  std::vector<SourceRequest> units;
  std::set<std::string> seen;
  const auto add = [&](SourceRequest unit) {
    if (seen.insert(canonical_path(unit.path)).second) units.push_back(std::move(unit));
    if (std::ssize(units) > most_files)
      throw InputError({request.path}, fmt::format("has more than {} files, the limit", most_files));
  };
  for (const std::string& path : Flags{request.path} + request.options.more_files) {
    if (!to_lower(path).ends_with(".json")) {
      add({path, request.options});
      continue;
    }
    const Node database = parse_json(read_text_file(path), path);
    if (database.items().empty()) database.fail("lists no file");
    for (const Node& entry : database.items()) add(unit_of(entry, {path, request.options}));
  }
  if (units.size() == 1 && is_fortran_file(units[0].path)) add_module_files(units);
  return units;
}

bool has_fortran_with_mpi(const std::vector<SourceRequest>& units) {
  return std::ranges::any_of(units, [](const SourceRequest& unit) {
    return is_fortran_file(unit.path) && fs::is_regular_file(unit.path) &&
           (names_after(unit.path, "use").contains("mpi") ||
            read_text_file(unit.path).find("mpif.h") != std::string::npos);
  });
}

bool is_fortran_file(std::string_view path) { return to_lower(fs::path(path).extension().string()).starts_with(".f"); }

}  // namespace roofcast::analysis
