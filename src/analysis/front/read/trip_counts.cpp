#include "analysis/front/read/trip_counts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace roofcast::analysis {
namespace {

/// By what a variable is multiplied in each iteration, if it is. Rounding either way is overlooked.
std::optional<double> growth(const Expr& unknown, const Expr& next) {
  const Symbol* rounded = next.symbol();
  if (rounded == nullptr || rounded->role != Role::function) return (next / unknown).constant();
  if (rounded->function != Function::floor) return std::nullopt;
  const Expr& dividend = rounded->arguments[0];
  return ((dividend - dividend.constant_part()) / rounded->arguments[1] / unknown).constant();
}

Expr with_formulas(Expr expr, const std::vector<Recurrence>& variables) {
  for (const Recurrence& variable : variables) {
    if (variable.steps && contains(expr, variable.unknown)) expr = replace(expr, variable.unknown, *variable.formula);
  }
  return expr;
}

}  // namespace

bool varies_with(const Expr& expr, const Expr& counter) {
  return contains(expr, [&](const Symbol& x) { return x.role == Role::data && contains(x.arguments[0], counter); });
}

void TripCounter::note(const std::string& text) {
  if (is_final_ && !kernel_.profiled_calls) kernel_.note(kernel_.loops[loop_].line, text);
}

void TripCounter::solve(std::vector<Recurrence>& variables) const {
  const Expr& counter = kernel_.loops[loop_].counter;
  const auto is_known = [&](const Expr& expr) { return !varies_with(expr, counter) && !contains(expr, Role::array); };
  for (bool progress = true; progress;) {  // one variable may step by another
    progress = false;
    for (Recurrence& variable : variables) {
      if (variable.steps) continue;
      const Expr step = with_formulas(variable.next - variable.unknown, variables);
      if (!is_known(step)) continue;
      variable.formula = variable.start + sum(step, counter, 0, counter);
      progress = variable.steps = true;
    }
  }
  for (Recurrence& variable : variables) {  // one that lags behind another, as in `previous = i`
    const Expr next = with_formulas(variable.next, variables);
    if (variable.steps || !is_known(next) || !contains(next, counter)) continue;
    variable.formula = choose(counter, replace(next, counter, counter - 1), variable.start);
  }
}

std::optional<Expr> TripCounter::trips_from(std::vector<Recurrence>& variables, Literal literal, bool tested_last) {
  Loop& loop = kernel_.loops[loop_];
  const Condition& condition = kernel_.conditions[literal.condition];
  const bool until_zero = condition.kind == Condition::Kind::zero;
  if (condition.kind == Condition::Kind::chance || (until_zero && literal.holds)) return std::nullopt;
  const Expr test = until_zero || literal.holds ? condition.value : -1 - condition.value;
  for (const Recurrence& variable : variables) {
    const bool plain_name = !variable.name.empty() && !variable.name.starts_with('_');
    if (loop.name == "loop" && plain_name && contains(test, variable.unknown)) loop.name = variable.name;
  }
  const Expr solved = with_formulas(test, variables);
  if (!varies_with(solved, loop.counter)) {
    if (auto trips = linear_trips(solved, until_zero)) return trips;
  }
  averaged_ = true;
  for (Recurrence& variable : variables) {
    if (auto trips = geometric_trips(variable, until_zero ? solved - 1 : solved, tested_last)) return trips;
  }
  return simulated_trips(variables, test, until_zero);
}

std::optional<Expr> TripCounter::linear_trips(const Expr& test, bool until_zero) {
  const Expr counter = kernel_.loops[loop_].counter;
  const Expr slope = coefficient(test, counter);
  if (slope.is_zero() || !is_linear(test, counter) || (is_final_ && contains(slope, Role::data))) return std::nullopt;
  const bool falls = contains(slope, Role::data) ? slope.terms().back().coefficient < 0 : kernel_.typical(slope) < 0;
  if (!falls && !until_zero) return std::nullopt;
  const Expr step = falls ? -slope : slope;
  const Expr room = (test - slope * counter) * (falls ? 1 : -1) + (until_zero ? 0 : 1);
  const Expr length = with_known_length(memory_.with_lengths(room, step));
  return max(0, step == 1 ? length : ceil(length, step));  // a mean length need not be whole
}

/// Whether an inner loop steps by the variable, or has a length that is divided by it.
bool TripCounter::is_stride(const Recurrence& variable) const {
  const auto divides = [&](const Symbol& x) {
    const bool rounds = x.role == Role::function && (x.function == Function::ceil || x.function == Function::floor);
    return rounds && contains(x.arguments[1], variable.unknown);
  };
  return std::any_of(kernel_.loops.begin() + loop_ + 1, kernel_.loops.end(),
                     [&](const Loop& inner) { return contains(inner.trips, divides); });
}

/// A loop that runs while `test` is not negative, and doubles or halves its variable. Inside it, that variable is its
/// mean. For a stride it is the nearest power of two to the mean, which is harmonic if it grows.
std::optional<Expr> TripCounter::geometric_trips(Recurrence& variable, const Expr& test, bool tested_last) {
  const double factor = growth(variable.unknown, variable.next).value_or(0);
  const double slope = coefficient(test, variable.unknown).constant().value_or(0);
  if (factor <= 0 || factor == 1 || slope == 0 || (slope < 0) != (factor > 1)) return std::nullopt;
  const Expr limit = max(1, (test - slope * variable.unknown) / -slope);
  if (varies_with(limit, kernel_.loops[loop_].counter) || (is_final_ && is_unknown(limit + variable.start)))
    return std::nullopt;
  const Expr start = max(1, variable.start);
  const Expr ratio = factor > 1 ? limit / start : start / limit;
  const Expr trips = max(0, floor(log2(max(std::min(factor, 1 / factor), ratio)), std::abs(std::log2(factor))) + 1);
  const Expr end = start * exp2(trips * std::log2(factor));
  variable.last = floor(end, 1);
  const Expr runs = trips + (tested_last ? 1 : 0);
  if (is_stride(variable)) {
    const Expr mean = factor > 1 ? start * runs * (1 - 1 / factor) : start / max(1, runs) / (1 - factor);
    variable.formula = exp2(floor(2 * log2(max(1, mean)) + 1, 2));
  } else {
    variable.formula = kernel_.define(
        "mean_" + variable.name,
        fmt::format("mean of {} in the loop on {}", variable.name, kernel_.line_name(kernel_.loops[loop_].line)),
        (end * (tested_last ? factor : 1) - start) / (factor - 1) / max(1, runs));
  }
  note("all iterations of the loop are taken to be like an average one");
  return trips;
}

/// Runs a loop whose test depends on the sizes asked for alone, as in `while (side * side < n) side++`.
std::optional<Expr> TripCounter::simulated_trips(std::vector<Recurrence>& variables, const Expr& test,
                                                 bool until_zero) {
  constexpr int most_steps = 200'000;
  std::map<std::string, double> now;
  const auto value_of = [&](const Expr& expr) {
    bool lacking = false;
    const double value = evaluate(expr, [&](const Symbol& symbol) {
      const auto found = now.find(symbol.text);
      const double leaf = found != now.end() ? found->second : parameters_.given(symbol);
      lacking = lacking || std::isnan(leaf);
      return leaf;
    });
    return lacking ? std::nan("") : value;
  };
  for (const Recurrence& variable : variables) now[variable.unknown.text()] = value_of(variable.start);
  std::map<std::string, double> sums;
  int steps = 0;
  for (double tested = value_of(test); until_zero ? tested != 0 : !(tested < 0); tested = value_of(test)) {
    if (!std::isfinite(tested) || ++steps > most_steps) return std::nullopt;
    std::map<std::string, double> next;
    for (const Recurrence& variable : variables) next[variable.unknown.text()] = value_of(variable.next);
    for (const auto& [name, value] : now) sums[name] += value;
    if (next == now) return std::nullopt;
    now = std::move(next);
  }
  parameters_.fix(test);
  for (Recurrence& variable : variables) {
    const std::string name = variable.unknown.text();
    if (!std::isfinite(now[name])) continue;
    parameters_.fix(variable.start), parameters_.fix(variable.next);
    variable.last = now[name];
    if (!variable.formula) variable.formula = std::round(sums[name] / std::max(1, steps));
  }
  return steps;
}

Expr TripCounter::with_known_length(const Expr& length) {
  if (!is_unknown(length)) return length;
  // One element bounds the whole loop, as `start[n]` does.
  Expr named = replace(length, [&](const Symbol& symbol) -> std::optional<Expr> {
    if (symbol.role != Role::data || symbol.index == none || !is_fixed(symbol.arguments[0])) return std::nullopt;
    const std::string& array = kernel_.arrays[symbol.index].name;
    const double bytes = std::max(1.0, element_size(memory_.variable(symbol.index).object));
    const std::string index = (symbol.arguments[0] / bytes).text();
    if (memory_.object(symbol.index).overwritten) return std::nullopt;
    return parameters_.size(fmt::format("{} {}", symbol.index, symbol.arguments[0].hash()), array + "_" + index,
                            fmt::format("value of {}[{}]", array, index));
  });
  if (!is_unknown(named)) return named;
  std::set<std::string> sources;
  for_each_symbol(named, [&](const Symbol& symbol) {
    if (symbol.role == Role::data && symbol.index != none) sources.insert(kernel_.arrays[symbol.index].name);
  });
  const int line = kernel_.loops[loop_].line;
  if (sources.empty() && !is_final_) return named;  // in terms of the variables of the loop on trial around it
  if (sources.empty()) {
    Expr guess =
        parameters_.guess(length_guess, "", line,
                          fmt::format("range of the loop on {}, which is computed from data", kernel_.line_name(line)));
    note(fmt::format("the loop's range is computed from data; set {} (default {})", guess.text(), length_guess.usual));
    return guess;
  }
  Expr known;
  double scale = 1;
  for (const Expr::Term& term : named.terms()) {
    if (is_unknown(Expr(term))) scale = std::max(scale, std::abs(term.coefficient));
    if (!is_unknown(Expr(term))) known += Expr(term);
  }
  const std::string names = fmt::format("{}", fmt::join(sources, " and "));
  const Expr row = parameters_.guess(row_guess, names, 0, "mean length of the ranges given by " + names);
  const bool has_start = std::ranges::any_of((named - known).terms(), [](const auto& x) { return x.coefficient < 0; });
  for (const Expr::Term& term : named.terms()) {
    for_each_symbol(Expr(term), [&](const Symbol& symbol) {
      if (symbol.role != Role::data || symbol.index == none) return;
      auto& bounds = kernel_.arrays[symbol.index].bounds;
      if (!bounds || term.coefficient < 0) bounds.emplace(term.coefficient < 0 ? 0 : row, has_start ? row : 0);
    });
  }
  return known + scale * row;
}

}  // namespace roofcast::analysis
