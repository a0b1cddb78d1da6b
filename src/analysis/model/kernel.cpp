#include "analysis/model/kernel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <string_view>

#include "analysis/model/counting.hpp"

namespace roofcast::analysis {
namespace {

constexpr double typical_size = 1000;

/// Words that formulas or the Python interface keep for themselves.
constexpr std::array<std::string_view, 17> reserved_names{"min",    "max",  "ceil",  "floor",   "sqrt",     "log2",
                                                          "abs",    "mod",  "gcd",   "if",      "word",     "ranks",
                                                          "params", "null", "model", "options", "precision"};

}  // namespace

int Kernel::depth(int loop) const { return loop == body ? 0 : 1 + depth(loops[loop].parent); }

bool Kernel::encloses(int outer, int inner) const {
  while (inner != none && inner != outer) inner = loops[inner].parent;
  return inner == outer;
}

int Kernel::common_loop(int a, int b) const {
  while (!encloses(a, b)) a = loops[a].parent;
  return a;
}

std::vector<int> Kernel::loops_around(int loop, int stop) const {
  std::vector<int> result;
  for (; !encloses(loop, stop); loop = loops[loop].parent) result.push_back(loop);
  return result;
}

void Kernel::index_loops() {
  children_.assign(loops.size(), {});
  operations_in_.assign(loops.size(), {});
  answers_.clear();
  for (int index = 0; index < operations.count(); ++index) {
    for (int loop = operations[index].loop; loop != none; loop = loops[loop].parent)
      operations_in_[loop].push_back(index);
  }
  for (int loop = 1; loop < loops.count(); ++loop) children_[loops[loop].parent].push_back(loop);
  const auto start = [&](int loop) {
    return operations_in_[loop].empty() ? operations.count() : operations_in_[loop][0];
  };
  for (std::vector<int>& siblings : children_) std::ranges::stable_sort(siblings, {}, start);
}

std::vector<int> Kernel::subtree(int loop) const {
  std::vector<int> result{loop};
  for (const int child : children(loop)) std::ranges::copy(subtree(child), std::back_inserter(result));
  return result;
}

int Kernel::innermost(const Expr& expr) const {
  int result = body;
  if (!contains(expr, Role::counter)) return result;
  for_each_symbol(expr, [&](const Symbol& symbol) {
    if (symbol.role == Role::counter) result = deeper(result, symbol.index);
  });
  return result;
}

bool Kernel::may_alias(const Operation& a, const Operation& b) const {
  if (a.array == b.array || arrays[a.array].unaliased || arrays[b.array].unaliased) return false;
  return (a.floating == b.floating && a.bytes == b.bytes) || a.bytes == 1 || b.bytes == 1;  // by C's rules on types
}

Expr Kernel::stride(const Expr& expr, int loop) const {
  const Expr& counter = loops[loop].counter;
  if (!contains(expr, counter)) return 0;
  return at_middle(*this, replace(expr, counter, counter + 1) - expr);
}

double Kernel::typical(const Expr& expr, double progress) const {
  return evaluate(expr, [&](const Symbol& symbol) {
    if (symbol.role == Role::counter) return progress * std::max(0.0, typical(loops[symbol.index].trips, progress) - 1);
    if (symbol.role != Role::parameter) return 0.0;
    if (const auto asked = sizes.find(symbol.text); asked != sizes.end()) return asked->second;
    const auto found = typical_values.find(symbol.text);
    return found != typical_values.end() ? found->second : symbol.default_value.value_or(typical_size);
  });
}

std::pair<Expr, Expr> Kernel::range(const Expr& expr, const std::vector<int>& running) const {
  Expr low = expr;
  Expr high = expr;
  for (const int index : running) {
    const Loop& loop = loops[index];
    const auto extreme = [&](const Expr& value, double sense) {
      if (!contains(value, loop.counter)) return value;
      const Expr first = replace(value, loop.counter, 0);
      const Expr last = replace(value, loop.counter, loop.trips - 1);
      return sense * typical(last - first) > 0 ? last : first;
    };
    low = extreme(low, -1);
    high = extreme(high, 1);
  }
  return {low, high};
}

void Kernel::rewrite(int loop, const std::function<Expr(const Expr&)>& change) {
  std::set<int> tested;
  const auto collect = [&](const Guard& guard) {
    for (const Path& path : guard) {
      for (const Literal literal : path) tested.insert(literal.condition);
    }
  };
  for (const int index : subtree(loop)) {
    Loop& inner = loops[index];
    inner.trips = change(inner.trips);
    if (inner.exact_trips) inner.exact_trips = change(*inner.exact_trips);
    collect(inner.guard);
    collect(inner.directive.enabled);
  }
  for (const int index : operations_in(loop)) {
    Operation& operation = operations[index];
    collect(operation.guard);
    if (!operation.is_access()) continue;
    operation.offset = change(operation.offset);
    operation.exact_offset = change(operation.exact_offset);
  }
  for (const int index : tested) conditions[index].value = change(conditions[index].value);
}

const Expr& Kernel::remembered(const std::string& question, int loop, const Guard& guard,
                               const std::function<Expr()>& work_out) const {
  const auto found = answers_.find({loop, guard, question});
  return found != answers_.end() ? found->second : answers_[{loop, guard, question}] = work_out();
}

Location Kernel::place_of(int line) const {
  const std::string& path = files.at(static_cast<std::size_t>(line / lines_per_file));
  return {path.substr(path.rfind('/') + 1), line % lines_per_file};
}

std::string Kernel::line_name(int line) const {
  return files.size() < 2 && !profiled_calls ? fmt::format("line {}", line)
                                             : fmt::format("{}:{}", place_of(line).file, place_of(line).line);
}

void Kernel::note(int line, const std::string& text) {
  const std::string sentence = fmt::format("{}:{}: {}", place_of(line).file, place_of(line).line, text);
  if (std::ranges::find(notes, sentence) == notes.end()) notes.push_back(sentence);
}

std::string Kernel::claim_name(const std::string& wanted) const {
  std::string stem;
  for (const char letter : wanted) {
    const bool plain = std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
    if (plain || (!stem.empty() && stem.back() != '_')) stem += plain ? letter : '_';
  }
  if (stem.empty() || std::isdigit(static_cast<unsigned char>(stem.front())) != 0) stem = fmt::format("x{}", stem);
  if (std::ranges::find(reserved_names, stem) != reserved_names.end()) stem += '_';
  std::string result = stem;
  while (!shared_->name_uses.try_emplace(result, 1).second)
    result = fmt::format("{}_{}", stem, ++shared_->name_uses[stem]);
  return result;
}

Expr Kernel::define(const std::string& wanted, const std::string& description, const Expr& value) const {
  const bool plain = value.terms().size() <= 1 && !contains(value, Role::function);
  if (plain || contains(value, Role::counter) || contains(value, Role::data)) return value;
  const auto [place, added] = shared_->definitions.try_emplace(value.hash());
  if (added) place->second = label(wanted, description, value);
  return place->second;
}

}  // namespace roofcast::analysis
