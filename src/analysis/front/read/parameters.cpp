#include "analysis/front/read/parameters.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace roofcast::analysis {

Expr Parameters::size(const std::string& key, const std::string& name, const std::string& description,
                      std::optional<double> default_value) {
  const auto [place, added] = known_.try_emplace(key);
  if (!added) return place->second;
  if (kernel_.profiled_calls) return place->second = data_value("?" + key, none, 0);
  place->second = size_parameter(kernel_.claim_name(name), description, default_value);
  if (kernel_.sizes.contains(place->second.text())) accept(place->second);
  return place->second;
}

Expr Parameters::argument(const std::string& name, const std::string& description,
                          std::optional<double> default_value) {
  Expr parameter = size("variable " + name, name, description, default_value);
  if (!kernel_.profiled_calls) accept(parameter);
  return parameter;
}

Expr Parameters::ranks() {
  if (kernel_.profiled_calls) {
    const auto found = std::ranges::find(kernel_.arguments, "ranks", &Expr::text);
    return found != kernel_.arguments.end() ? max(1, *found) : 1;
  }
  const Expr parameter = size_parameter("ranks", "MPI ranks", 1);
  accept(parameter);
  return max(1, parameter);
}

void Parameters::accept(const Expr& parameter) {
  if (std::ranges::count(kernel_.arguments, parameter) == 0) kernel_.arguments.push_back(parameter);
}

Expr Parameters::guess(const Guess& kind, const std::string& key, int line, const std::string& description) {
  constexpr int most_of_a_kind = 16;  // a workload has at most 128 parameters
  ++guesses_made_;
  if (kernel_.profiled_calls) return kind.usual;
  const auto [place, added] = known_.try_emplace(fmt::format("{} {} {}", kind.stem, line, key));
  if (!added) return place->second;
  const auto make = [&](const std::string& wanted, const std::string& meaning) {
    const std::string name = kernel_.claim_name(wanted);
    kernel_.guesses[name] = {kind.low, kind.high};
    return kind.is_share ? share_parameter(name, meaning, kind.usual) : size_parameter(name, meaning, kind.usual);
  };
  if (++guess_counts_[kind.stem] <= most_of_a_kind) {
    const Location where = kernel_.place_of(line);
    const std::string file = line < lines_per_file ? "" : where.file.substr(0, where.file.rfind('.')) + "_";
    return place->second =
               make(line > 0 ? fmt::format("{}_{}{}", kind.stem, file, where.line) : kind.stem, description);
  }
  const auto [shared, is_first] = known_.try_emplace(fmt::format("other {} {}", kind.stem, kind.usual));
  if (is_first) shared->second = make(fmt::format("{}_others", kind.stem), description + ", and for all later ones");
  return place->second = shared->second;
}

double Parameters::given(const Symbol& symbol) const {
  const auto found = symbol.role == Role::parameter ? kernel_.sizes.find(symbol.text) : kernel_.sizes.end();
  return found != kernel_.sizes.end() ? found->second : std::numeric_limits<double>::quiet_NaN();
}

double Parameters::given(const Expr& expr) const {
  const bool lacking = contains(expr, [&](const Symbol& symbol) {
    return symbol.role != Role::function && symbol.role != Role::definition && std::isnan(given(symbol));
  });
  return lacking ? std::numeric_limits<double>::quiet_NaN() : evaluate(expr, [&](const Symbol& x) { return given(x); });
}

void Parameters::fix(const Expr& expr) {
  for_each_symbol(expr, [&](const Symbol& symbol) {
    if (!std::isnan(given(symbol))) kernel_.shared().fixed.insert(symbol.text);
  });
}

}  // namespace roofcast::analysis
