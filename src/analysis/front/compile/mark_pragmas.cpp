// Puts markers around the statements that pragmas govern in C and C++.

#include <fmt/format.h>

#include <cctype>
#include <utility>

#include "analysis/front/compile/directives.hpp"
#include "analysis/front/compile/scanner.hpp"
#include "base/text.hpp"

namespace roofcast::analysis {
namespace {

/// For `a[first:length][:columns]`, or a whole variable. Only an array's address is taken, since a scalar whose
/// address escapes would have to stay in memory.
std::string map_call(const Mapping& mapping) {
  std::string element;
  std::string count = "1L";
  std::size_t colon = 0;
  bool is_section = false;
  int depth = 0;
  for (const char letter : mapping.item) {
    if (letter == ':' && depth == 1 && element.find('?', element.rfind('[')) == std::string::npos)
      colon = element.size();
    if (letter == ']' && depth == 1 && colon > 0) {
      const std::string length(trim(element.substr(colon + 1)));
      element.resize(std::exchange(colon, 0));
      const std::string array = element.substr(0, element.rfind('['));
      count += length.empty() ? fmt::format(" * (sizeof({0}) / sizeof({0}[0]))", array) : " * (" + length + ")";
      element += " + 0";
      is_section = true;
    }
    depth += letter == '[' ? 1 : letter == ']' ? -1 : 0;
    element += letter;
  }
  constexpr int pointer_class = 5;  // to which an array decays
  const std::string address =
      is_section ? "&" + element
                 : fmt::format("__builtin_choose_expr(__builtin_classify_type({0}) == {1}, {0}, (void*)0)", element,
                               pointer_class);
  return fmt::format(" {}({}, {}, {} * sizeof({}));", map_marker, mapping.code(), address, count, element);
}

}  // namespace

MarkedSource mark_pragmas(std::string_view text, bool is_cpp, bool openmp) {
  MarkedSource marked{fmt::format(
      "{0} void {1}(int, long, int, long); {0} void {2}(void); {0} void {3}(int, const volatile void*, long);\n",
      is_cpp ? "extern \"C\"" : "", begin_marker, end_marker, map_marker)};
  std::vector<std::size_t> ends;  // of the open constructs, the innermost last
  std::size_t copied = 0;
  const auto copy_up_to = [&](std::size_t place) {
    for (; !ends.empty() && ends.back() <= place; ends.pop_back()) {
      marked.text += text.substr(copied, ends.back() - copied);
      marked.text += fmt::format(" {}(); }}", end_marker);
      copied = ends.back();
    }
    marked.text += text.substr(copied, place - copied);
  };
  constexpr std::string_view pragma = "#pragma ";
  for (std::size_t at = text.find(pragma); at != std::string_view::npos; at = text.find(pragma, at + 1)) {
    const std::size_t before = text.find_last_not_of(" \t", at - 1);
    if (at > 0 && before != std::string_view::npos && text[before] != '\n') continue;
    const std::size_t line_end = std::min(text.find('\n', at), text.size());
    const std::string_view directive = trim(text.substr(at + pragma.size(), line_end - at - pragma.size()));
    const std::optional<Construct> construct = parse_construct(directive, openmp);
    const bool picks_declarations = directive.find("declare variant") != std::string_view::npos;
    if (!construct && (!directive.starts_with("omp") || picks_declarations)) continue;
    copy_up_to(at);
    copied = line_end;
    if (!construct) continue;
    marked.text +=
        fmt::format("{{ {}({}, {}, ({}) ? 1 : 0, {});", begin_marker, marked.constructs.size(), construct->threads,
                    construct->condition.empty() ? "1" : construct->condition, construct->chunk);
    marked.constructs.push_back(*construct);
    for (const Mapping& mapping : construct->mappings) marked.text += map_call(mapping);
    const std::size_t end = construct->stands_alone ? line_end : StatementScanner(text, line_end).skip_statement();
    ends.push_back(ends.empty() ? end : std::max(line_end, std::min(end, ends.back())));
  }
  copy_up_to(text.size());
  return marked;
}

}  // namespace roofcast::analysis
