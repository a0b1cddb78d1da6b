#include "analysis/measure/reach.hpp"

#include <algorithm>
#include <cmath>

namespace roofcast::analysis {
namespace {

template <class Operation>
Range at_corners(Range a, Range b, Operation operation) {
  const auto [low, high] = std::minmax(
      {operation(a.low, b.low), operation(a.low, b.high), operation(a.high, b.low), operation(a.high, b.high)});
  return {low, high};
}

Range function_reach(Function function, const std::vector<Range>& x) {
  if (function == Function::choose) return {std::min(x[1].low, x[2].low), std::max(x[1].high, x[2].high)};
  const Range second = x.size() > 1 ? x[1] : Range{0, 0};
  const bool varies = x[0].low < x[0].high || second.low < second.high;
  if (varies && function == Function::modulo)
    return {0, x[0].low < 0 ? second.high - 1 : std::min(x[0].high, second.high - 1)};
  if (varies && function == Function::equal) return {0, 1};
  return at_corners(x[0], second, [&](double a, double b) { return formula::value_of(function, {a, b, 0}); });
}

Range symbol_reach(const Kernel& kernel, const Symbol& symbol, const std::function<Range(const Symbol&)>& leaf) {
  switch (symbol.role) {
    case Role::array:
      return {0, 0};
    case Role::counter:
      return {0, std::max(0.0, reach_of(kernel, kernel.loops[symbol.index].trips, leaf).high - 1)};
    case Role::definition:
      return reach_of(kernel, symbol.arguments[0], leaf);
    case Role::function: {
      std::vector<Range> arguments;
      for (const Expr& argument : symbol.arguments) arguments.push_back(reach_of(kernel, argument, leaf));
      return function_reach(symbol.function, arguments);
    }
    default:
      return leaf(symbol);
  }
}

}  // namespace

Range reach_of(const Kernel& kernel, const Expr& expr, const std::function<Range(const Symbol&)>& leaf) {
  Range sum{0, 0};
  for (const Expr::Term& term : expr.terms()) {
    Range product{term.coefficient, term.coefficient};
    for (const Expr::Factor& factor : term.factors) {
      product = at_corners(product, symbol_reach(kernel, *factor.symbol, leaf),
                           [&](double a, double b) { return a * std::pow(b, factor.power); });
    }
    sum = {sum.low + product.low, sum.high + product.high};
  }
  return sum;
}

}  // namespace roofcast::analysis
