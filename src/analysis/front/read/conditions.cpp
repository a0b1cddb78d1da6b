#include "analysis/front/read/conditions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace roofcast::analysis {
namespace {

using Kind = Condition::Kind;

bool holds_for(Kind kind, double value) { return kind == Kind::zero ? value == 0 : value >= 0; }

/// The constant by which `b` must be multiplied to have the symbols of `a`, if there is one.
std::optional<double> ratio_of_symbols(const Expr& a, const Expr& b) {
  const Expr x = a - a.constant_part();
  const Expr y = b - b.constant_part();
  if (x.is_zero() || y.is_zero()) return std::nullopt;
  const double ratio = x.terms().front().coefficient / y.terms().front().coefficient;
  return x == y * ratio ? std::optional(ratio) : std::nullopt;
}

}  // namespace

void Conditions::test(Value& result, const Site& site, Kind kind, const Expr& value, bool holds) {
  std::optional<bool> outcome;
  if (const auto known = value.constant()) outcome = holds_for(kind, *known);
  if (const auto found = decided_.find(site.instruction); found != decided_.end()) outcome = found->second;
  if (outcome) {
    result.yes = *outcome == holds ? always() : Guard{};
    result.no = *outcome == holds ? Guard{} : always();
    return;
  }
  const bool on_data = is_unknown(value);
  int condition = kernel_.conditions.count();
  if (!on_data) {
    const auto key = [&](const Expr& tested) { return fmt::format("{} {}", static_cast<int>(kind), tested.hash()); };
    const auto opposite = kind == Kind::not_negative ? by_formula_.find(key(-1 - value)) : by_formula_.end();
    holds = holds != (opposite != by_formula_.end());
    condition =
        (opposite != by_formula_.end() ? opposite : by_formula_.try_emplace(key(value), condition).first)->second;
  }
  if (condition == kernel_.conditions.count()) {
    kernel_.conditions.add({kind, value, result.operation, holds});
    origins_.add({site, on_data, result.varies, result.of_thread});
  }
  result.yes = {{{condition, holds}}};
  result.no = {{{condition, !holds}}};
}

void Conditions::count(Value& result, const Site& site, double chance) {
  const int condition = kernel_.conditions.add({Kind::chance, chance, result.operation});
  origins_.add({.site = site, .on_data = true, .varies = true, .counted = true});
  result.yes = {{{condition, true}}};
  result.no = {{{condition, false}}};
}

void Conditions::decide(const void* instruction, std::optional<bool> outcome) {
  decided_.erase(instruction);
  if (outcome && instruction != nullptr) decided_[instruction] = *outcome;
}

void Conditions::truncate(int count) {
  for (; origins_.count() > count; origins_.pop_back(), kernel_.conditions.pop_back()) {
    const Condition& last = kernel_.conditions.back();
    if (!origins_.back().on_data)
      by_formula_.erase(fmt::format("{} {}", static_cast<int>(last.kind), last.value.hash()));
  }
}

bool Conditions::is_on_data(const Guard& guard) const {
  return std::ranges::any_of(guard, [&](const Path& path) {
    return std::ranges::any_of(path, [&](Literal literal) { return origins_[literal.condition].on_data; });
  });
}

std::optional<bool> Conditions::outcome_at_sizes(const Guard& guard) {
  if (is_on_data(guard)) return std::nullopt;
  Expr holds;
  for (const Path& path : guard) {
    Expr all = 1;
    for (const Literal literal : path) all *= indicator(literal);
    holds += all;
  }
  const double outcome = parameters_.given(holds);
  if (std::isnan(outcome)) return std::nullopt;
  parameters_.fix(holds);
  return outcome != 0;
}

Guard Conditions::shortened(Guard guard) {
  constexpr std::size_t most_paths = 6;
  if (guard.size() <= most_paths) return guard;
  const Path common = common_literals(guard);
  std::map<Path, Guard> groups;
  for (const Path& path : guard) {
    Path kept;
    Path joined;
    for (const Literal literal : path) {
      const bool stays = !origins_[literal.condition].on_data || std::ranges::binary_search(common, literal);
      (stays ? kept : joined).push_back(literal);
    }
    groups[kept].push_back(joined);
  }
  guard.clear();
  for (const auto& [kept, paths] : groups) {
    Guard rest = paths;
    if (paths.size() > 1) {
      int latest = 0;
      for (const Path& path : paths) latest = std::max(latest, path.empty() ? 0 : path.back().condition);
      const Condition model = kernel_.conditions[latest];
      rest = {{{kernel_.conditions.add({Kind::chance, model.value, model.operation}), true}}};
      const Site site{nullptr, origins_[latest].site.line};
      origins_.add({site, true, true, false, paths});
    }
    guard = either(guard, both({kept}, rest));
  }
  return guard;
}

Expr Conditions::indicator(Literal literal) const {
  const Condition& condition = kernel_.conditions[literal.condition];
  if (condition.kind == Kind::zero) return choose(condition.value, literal.holds ? 0 : 1, literal.holds ? 1 : 0);
  return not_negative(literal.holds ? condition.value : -1 - condition.value);
}

/// Sees a minimum or a maximum, and a special case that the general formula covers too.
std::optional<Expr> Conditions::choose_by_one(Literal literal, const Expr& a, const Expr& b) const {
  const Condition& condition = kernel_.conditions[literal.condition];
  const Expr tested = literal.holds || condition.kind == Kind::zero ? condition.value : -1 - condition.value;
  const std::optional<double> ratio = ratio_of_symbols(a - b, tested);
  if (!ratio) return std::nullopt;
  const double shift = ((a - b) / *ratio - tested).constant_part();
  if (condition.kind == Kind::zero) return shift == 0 ? std::optional(literal.holds ? b : a) : std::nullopt;
  if (shift != 0 && shift != 1) return std::nullopt;
  if (std::abs(*ratio) != 1) return b + *ratio * max(0, tested + shift);
  return *ratio > 0 ? max(a, b) : min(a, b);
}

std::optional<Expr> Conditions::choose_number(const Guard& when, const Expr& a, const Expr& b) const {
  if (a == b) return a;
  if (is_on_data(when)) {  // one of two neighbours, or a conditional step: take the further
    if (!is_fixed(a - b) || is_fixed(a) || contains(a - b, Role::array)) return std::nullopt;
    return kernel_.typical(a - b) > 0 ? a : b;
  }
  if (when.size() == 1 && when.front().size() == 1) {
    if (auto number = choose_by_one(when.front().front(), a, b)) return number;
  }
  Expr holds;
  for (const Path& path : when) {
    Expr all = 1;
    for (const Literal literal : path) all *= indicator(literal);
    holds += all;
  }
  return choose(holds, a, b);
}

void Conditions::drop_idle_tests() {
  for (Operation& operation : kernel_.operations) {
    const bool idle = operation.loop == body && operation.flops == 0 && operation.op != Op::call;
    if (idle && kernel_.loops.count() > 1) operation.guard = operation.home_guard = always();
  }
}

std::vector<bool> Conditions::used_conditions() const {
  std::vector<bool> used(origins_.size());
  const auto mark = [&](const Guard& guard) {
    for (const Path& path : guard) {
      for (const Literal literal : path) used[static_cast<std::size_t>(literal.condition)] = true;
    }
  };
  for (const Operation& operation : kernel_.operations) mark(operation.guard);
  for (const Loop& loop : kernel_.loops) mark(loop.guard), mark(loop.directive.enabled);
  for (std::size_t index = used.size(); index-- > 0;) {
    if (used[index]) mark(origins_.at(index).joins);
  }
  return used;
}

Expr Conditions::guessed_chance(int index) {
  const Condition& condition = kernel_.conditions[index];
  const Origin& origin = origins_[index];
  if (!origin.joins.empty()) {
    Expr chance;
    for (const Path& path : origin.joins) {
      Expr all = 1;
      for (const auto [part, holds] : path)
        all *= holds ? kernel_.conditions[part].value : 1 - kernel_.conditions[part].value;
      chance += all;
    }
    return kernel_.define(fmt::format("past_{}", origin.site.line),
                          fmt::format("chance of getting past the tests up to {}", kernel_.line_name(origin.site.line)),
                          chance);
  }
  const auto is_counter = [](const Expr::Term& term) {
    return !contains(Expr(term), Role::data) && contains(Expr(term), Role::counter);
  };
  const bool rare = condition.kind == Kind::zero &&
                    std::ranges::any_of(condition.value.terms(), is_counter);  // as in `neighbour[k] == i`
  const Guess& kind = !rare ? branch_guess : condition.as_written ? rare_branch_guess : common_branch_guess;
  const Expr chance =
      parameters_.guess(kind, origin.site.detail, origin.site.line,
                        fmt::format("chance that the test on {} is true", kernel_.line_name(origin.site.line)));
  return condition.as_written ? chance : 1 - chance;
}

void Conditions::name_chances() {
  const std::vector<bool> used = used_conditions();
  for (int index = 0; index < origins_.count(); ++index) {
    if (!origins_[index].on_data || origins_[index].counted) continue;
    const Expr chance = used[static_cast<std::size_t>(index)] ? guessed_chance(index) : 0.5;
    kernel_.conditions[index].kind = Kind::chance;
    kernel_.conditions[index].value = chance;
  }
}

}  // namespace roofcast::analysis
