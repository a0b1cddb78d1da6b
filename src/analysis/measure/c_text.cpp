#include "analysis/measure/c_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/front/compile/scanner.hpp"

namespace roofcast::analysis {
namespace {

constexpr std::string_view changes = "+= -= *= /= %= &= |= ^= ++ --";

bool is_identifier(std::string_view token) {
  return !token.empty() && (std::isalpha(static_cast<unsigned char>(token[0])) != 0 || token[0] == '_') &&
         !is_among(token, "if else for while do switch case return sizeof catch constexpr");
}

bool is_pointer_mark(std::string_view token) { return token == "*" || token == "&"; }

int nesting_of(std::string_view token) { return is_among(token, "( [ {") ? 1 : is_among(token, ") ] }") ? -1 : 0; }

}  // namespace

CText::CText(std::string_view text) : text_(text) {
  StatementScanner scanner(text, 0);
  for (std::string_view token = scanner.next(); !token.empty(); token = scanner.next()) {
    const std::string_view pair = tokens_.empty() ? "" : text.substr(start_of(tokens_.size() - 1), 2);
    const bool completes = !pair.empty() && token.data() == pair.data() + 1 &&
                           (is_among(pair, changes) || is_among(pair, "== != <= >= -> :: && || << >>"));
    completes ? tokens_.back() = pair : tokens_.emplace_back(token);
  }
}

bool CText::is_variable(std::size_t place) const {
  return is_identifier((*this)[place]) && !is_among((*this)[place - 1], ". -> ::");
}

std::set<std::string> CText::names(Tokens part) const {
  std::set<std::string> found;
  for (std::size_t i = part.begin; i < part.end; ++i) {
    if (is_variable(i) || (is_identifier(tokens_[i]) && (*this)[i + 1] == "(")) found.emplace(tokens_[i]);
  }
  return found;
}

std::size_t CText::place_at(std::size_t character) const {
  const auto is_before = [&](std::string_view token) { return token.data() < text_.data() + character; };
  return static_cast<std::size_t>(std::ranges::partition_point(tokens_, is_before) - tokens_.begin());
}

std::size_t CText::statement_end(std::size_t place) const {
  return place_at(StatementScanner(text_, start_of(place)).skip_statement());
}

std::size_t CText::find(std::string_view token, std::size_t place) const {
  for (int depth = 0; place < tokens_.size() && (depth > 0 || tokens_[place] != token); ++place)
    depth += nesting_of(tokens_[place]);
  return place;
}

std::string CText::joined(std::size_t begin, std::size_t end) const {
  return begin < end ? replace_all(text_.substr(start_of(begin), end_of(end - 1) - start_of(begin)), "\n", " ") : "";
}

std::optional<LoopText> CText::loop_at(std::size_t place) const {
  const CText& at = *this;
  if (at[place] != "for") return std::nullopt;
  const std::size_t close = find(")", place + 2);
  const std::size_t equals = find("=", place + 2);
  const std::size_t test = find(";", place + 2) + 1;
  const std::size_t change = find(";", test) + 1;
  if (change > close || close + 1 >= tokens_.size() || equals > test || find(",", place + 2) < close)
    return std::nullopt;
  LoopText loop{place, joined(place + 2, equals - 1), std::string(at[equals - 1]), joined(equals + 1, test - 1)};
  const std::string_view relation = at[test + 1];
  if (at[test] != loop.counter || !is_among(relation, "< <= > >= !=") || find("&&", test) < change) return std::nullopt;
  loop.end = fmt::format("({}){}", joined(test + 2, change - 1),
                         relation == "<="   ? " + 1L"
                         : relation == ">=" ? " - 1L"
                                            : "");
  const std::string_view how = at[change] == loop.counter ? at[change + 1] : at[change];
  const bool spelt_out = how == "=" && at[change + 2] == loop.counter && is_among(at[change + 3], "+ -");
  if (!spelt_out && !is_among(how, "++ -- += -=")) return std::nullopt;
  loop.step = spelt_out       ? joined(change + 3, close)
              : how[1] == '=' ? fmt::format("{}long({})", how[0] == '-' ? "-" : "", joined(change + 2, close))
              : how == "++"   ? "1"
                              : "-1";
  loop.body = {close + 1, statement_end(close + 1)};
  return loop;
}

std::optional<LoopText> CText::loop_on(int line, std::string_view counter) const {
  std::size_t start = 0;
  for (; line > 1 && start < text_.size(); --line) start = std::min(text_.find('\n', start), text_.size()) + 1;
  std::optional<LoopText> found;
  for (std::size_t i = place_at(start); i < place_at(std::min(text_.find('\n', start), text_.size())); ++i) {
    std::optional<LoopText> loop = loop_at(i);
    if (loop && (!found || (loop->counter == counter && found->counter != counter))) found = std::move(loop);
  }
  return found;
}

std::optional<LoopText> CText::loop_within(const LoopText& outer) const {
  Tokens inside = outer.body;
  while ((*this)[inside.begin] == "{" && statement_end(inside.begin) == inside.end) ++inside.begin, --inside.end;
  std::optional<LoopText> loop = loop_at(inside.begin);
  return loop && loop->body.end == inside.end ? loop : std::nullopt;
}

std::set<std::string> CText::declared_in(Tokens part) const {
  const CText& at = *this;
  std::set<std::string> declared;
  for (std::size_t i = part.begin; i < part.end; ++i) {
    if (!is_identifier(at[i]) || !(is_among(at[i - 1], "; { } )") || at[i - 2] == "for")) continue;
    std::size_t name = i + 1;
    for (int angles = 0; name < part.end && at[name] != ";"; ++name) {  // through a type
      angles += at[name] == "<" ? 1 : at[name] == ">" ? -1 : at[name] == ">>" ? -2 : 0;
      const bool in_type = is_identifier(at[name]) && (is_identifier(at[name + 1]) || is_pointer_mark(at[name + 1]) ||
                                                       is_among(at[name + 1], ":: <"));
      if (angles <= 0 && !in_type && !is_pointer_mark(at[name]) && !is_among(at[name], ":: > >>")) break;
    }
    if (!is_variable(name)) continue;
    for (const std::size_t end = find(";", name); name < end; name = find(",", name) + 1) {
      while (is_pointer_mark(at[name])) ++name;
      declared.emplace(at[name]);
    }
  }
  return declared;
}

/// 0 if the body sets the variable before it reads it.
char CText::total_at(std::size_t first_use, Tokens part) const {
  const CText& at = *this;
  const std::string_view name = at[first_use];
  const auto next_use = [&](std::size_t from) {
    while (from < part.end && !(at[from] == name && is_variable(from))) ++from;
    return from;
  };
  for (const std::string_view change : {at[first_use + 1], at[first_use - 1]}) {
    if (is_among(change, changes)) return change[0] == '-' ? '+' : change[0];
  }
  const bool is_set = at[first_use + 1] == "=";
  const std::size_t read = is_set ? next_use(first_use + 1) : first_use;
  const std::size_t end = find(";", first_use);
  if (is_set && read > end) return 0;
  if (const std::string call = to_lower(at[first_use + 2 + (at[first_use + 3] == "::" ? 2 : 0)]); is_set) {
    if (call.find("max") != std::string::npos && at[first_use + 3] != "[") return '>';
    if (call.find("min") != std::string::npos && at[first_use + 3] != "[") return '<';
  }
  const bool compares_left = is_among(at[read + 1], "< <= > >=");
  if (compares_left || is_among(at[read - 1], "< <= > >=")) {
    const bool is_smaller = compares_left ? at[read + 1][0] == '<' : at[read - 1][0] == '>';
    const std::size_t question = find("?", first_use);
    return is_smaller != (is_set && question < end && at[question + 1] == name) ? '>' : '<';
  }
  const std::string_view operation = at[read - 1] == "=" ? at[read + 1] : at[read - 1];
  return operation == "-" ? '+' : operation[0];
}

SetVariables CText::set_in(Tokens part) const {
  const CText& at = *this;
  std::set<std::string> done = declared_in(part);
  SetVariables set;
  for (std::size_t i = part.begin; i < part.end; ++i) {
    const bool changed = at[i + 1] == "=" || is_among(at[i + 1], changes) ||
                         (is_among(at[i - 1], "++ --") && !is_among(at[i + 1], "[ . ->"));
    if (!is_variable(i) || !changed || at[i - 1] == "*" || !done.emplace(at[i]).second) continue;
    std::size_t first = part.begin;
    while (at[first] != at[i] || !is_variable(first)) ++first;
    if (const char operation = total_at(first, part)) {
      set.totals.emplace(at[i], operation);
    } else {
      set.scratch.emplace(at[i]);
    }
  }
  return set;
}

std::vector<FunctionText> CText::functions() const {
  const CText& at = *this;
  std::vector<FunctionText> found;
  for (std::size_t i = 1; i < tokens_.size(); ++i) {
    if (at[i] != "(" || !is_identifier(at[i - 1])) continue;
    std::size_t open = find(")", i + 1) + 1;
    while (is_among(at[open], "const noexcept")) ++open;
    if (at[open] != "{") continue;
    std::size_t start = i - 1;
    while (at[start - 1] == "::") start -= 2;
    found.push_back({std::string(at[i - 1]), start, {open, statement_end(open)}});
    i = found.back().body.end - 1;
  }
  return found;
}

std::optional<std::size_t> CText::declaration_of(std::string_view name) const {
  std::size_t place = find(name, 0);
  if (place == tokens_.size()) return std::nullopt;
  std::size_t start = 0;
  for (std::size_t i = 0; i < place; ++i) {
    if (tokens_[i] == ";" || (tokens_[i] == "}" && tokens_[i + 1] != ",")) start = i + 1;
  }
  return start;
}

}  // namespace roofcast::analysis
