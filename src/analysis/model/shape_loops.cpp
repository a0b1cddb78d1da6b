#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/model/counting.hpp"
#include "analysis/model/passes.hpp"

namespace roofcast::analysis {
namespace {

constexpr double small = 8;  ///< The typical value of a width, a radius, a tile size or a first index.

/// In a clamp or a test on `i - radius`, where the range of `i` does not depend on `radius`.
void find_radius(Kernel& kernel, const Expr& place) {
  const std::vector<int> loops = kernel.loops_around(kernel.innermost(place));
  const auto outermost =
      std::find_if(loops.rbegin(), loops.rend(), [&](int loop) { return contains(place, kernel.loops[loop].counter); });
  if (outermost == loops.rend() || contains(place, Role::data) || contains(place, Role::function)) return;
  const Expr& trips = kernel.loops[*outermost].trips;
  if (contains(place, [&](const Symbol& x) { return x.role == Role::parameter && contains(trips, Expr(x)); })) return;
  for (const Expr::Term& term : place.terms()) {
    const Expr size(Expr::Term{1, term.factors});
    if (size.symbol() != nullptr && size.symbol()->role == Role::parameter)
      kernel.typical_values.try_emplace(size.text(), small);
  }
}

/// A parameter is small if it is a radius, or if it must be for a loop to have many iterations.
void find_small_parameters(Kernel& kernel) {
  for (const Condition& condition : kernel.conditions) {
    if (condition.kind == Condition::Kind::not_negative) find_radius(kernel, condition.value);
  }
  for (const Loop& loop : kernel.loops) {
    for_each_symbol(loop.trips, [&](const Symbol& symbol) {
      const double before = kernel.typical(loop.trips);
      if (symbol.role != Role::parameter || symbol.default_value || before > small) return;
      if (!kernel.typical_values.try_emplace(symbol.text, small).second) return;
      if (kernel.typical(loop.trips) <= 2 * before) kernel.typical_values.erase(symbol.text);
    });
  }
}

/// A parameter is no larger than the declared rows that it indexes allow.
void fit_declared_rows(Kernel& kernel, const Operation& access) {
  const Array& array = kernel.arrays[access.array];
  std::set<double> spans = array.declared_strides;
  if (array.declared_bytes > 0) spans.insert(array.declared_bytes);
  if (spans.empty()) return;
  for (const int index : kernel.loops_around(access.loop)) {
    const Loop& loop = kernel.loops[index];
    const double step = std::abs(coefficient(access.offset, loop.counter).constant().value_or(0));
    const auto span = spans.upper_bound(step);
    if (step == 0 || span == spans.end()) continue;
    for_each_symbol(loop.trips, [&](const Symbol& symbol) {
      const double excess = kernel.typical(loop.trips) * step / *span;
      if (symbol.role != Role::parameter || symbol.default_value || !(excess > 1)) return;
      const double value = kernel.typical(Expr(symbol));
      if (value > small) kernel.typical_values[symbol.text] = std::max(1.0, std::floor(value / excess));
    });
  }
}

void assume(Kernel& kernel, int loop, Literal literal) {
  for (const int index : kernel.operations_in(loop)) {
    Operation& operation = kernel.operations[index];
    operation.guard = operation.home_guard = given(operation.guard, literal);
    operation.issued = operation.issued && !operation.guard.empty();
  }
  for (const int index : kernel.subtree(loop)) kernel.loops[index].guard = given(kernel.loops[index].guard, literal);
}

/// Turns a condition on the counter into the loop's bound if all its work is under it; drops one that always holds.
void narrow(Kernel& kernel, int index, Literal literal) {
  const auto bound = bound_on(kernel, literal, index);
  if (!bound || kernel.innermost(kernel.conditions[literal.condition].value) != index) return;
  Loop& loop = kernel.loops[index];
  const bool covers = std::ranges::all_of(kernel.operations_in(index), [&](int i) {
    const Operation& operation = kernel.operations[i];
    return (!operation.is_access() && operation.flops == 0) || implies(operation.guard, {{literal}});
  });
  const Expr limit = bound->upper ? min(loop.trips, max(0, bound->value)) : max(0, bound->value);
  if (limit == (bound->upper ? loop.trips : 0)) {
    assume(kernel, index, literal);
  } else if (covers && bound->upper && !loop.exact_trips) {
    loop.trips = limit;
    assume(kernel, index, literal);
  } else if (covers && contains(limit, Role::counter) && !loop.exact_trips) {
    const Expr counter = loop.counter;
    assume(kernel, index, literal);
    kernel.rewrite(index, [&](const Expr& expr) { return replace(expr, counter, counter + limit); });
    loop.trips = max(0, where_positive(loop.trips) - limit);
  }
}

bool divides_counter(const Symbol& symbol, const Expr& counter) {
  return symbol.role == Role::function && (symbol.function == Function::floor || symbol.function == Function::modulo) &&
         symbol.arguments[0] == counter && !contains(symbol.arguments[1], Role::counter) &&
         !contains(symbol.arguments[1], Role::data);
}

std::optional<Expr> smallest_divisor(Kernel& kernel, int index) {
  std::optional<Expr> divisor;
  const auto look = [&](const Expr& expr) {
    for_each_symbol(expr, [&](const Symbol& symbol) {
      if (!divides_counter(symbol, kernel.loops[index].counter)) return;
      if (!divisor || kernel.typical(symbol.arguments[1]) < kernel.typical(*divisor)) divisor = symbol.arguments[1];
    });
  };
  for (const int access : kernel.operations_in(index)) look(kernel.operations[access].offset);
  return divisor;
}

/// Makes a loop whose body divides its counter the inner one of two, over the remainder.
void split_loop(Kernel& kernel, int inner, const Expr& divisor) {
  Loop outer = kernel.loops[inner];
  const Expr remainder = outer.counter;
  const Expr quotient = outer.counter = loop_counter(kernel.loops.count());
  const Expr whole = outer.counted();
  outer.trips = outer.trips / divisor;
  outer.exact_trips = ceil(whole, divisor);
  outer.name += "_outer";
  outer.origin = nullptr;
  const Replacement change = [&](const Symbol& symbol) -> std::optional<Expr> {
    if (symbol.hash == remainder.symbol()->hash) return quotient * divisor + remainder;
    if (!divides_counter(symbol, remainder) || !is_whole(symbol.arguments[1] / divisor)) return std::nullopt;
    const Expr rest = symbol.arguments[1] / divisor;
    return symbol.function == Function::floor ? floor(quotient, rest) : mod(quotient, rest) * divisor + remainder;
  };
  kernel.rewrite(inner, [&](const Expr& expr) { return replace(expr, change); });
  const int index = kernel.loops.add(outer);
  Loop& loop = kernel.loops[inner];
  loop.parent = index;
  loop.trips = divisor;
  loop.exact_trips = is_whole(whole / divisor) ? divisor : min(divisor, whole - quotient * divisor);
  loop.same_axis = true;
  for (const int around : kernel.loops_around(index)) {
    Loop& covering = kernel.loops[around];
    if (covering.collapse > kernel.depth(index) - kernel.depth(around)) ++covering.collapse;
  }
  kernel.index_loops();
}

void split_flattened_loops(Kernel& kernel) {
  constexpr int most_splits = 8;
  for (int index = 1, splits = 0; index < kernel.loops.count() && splits < most_splits; ++index) {
    for (auto divisor = smallest_divisor(kernel, index); divisor && splits++ < most_splits;) {
      split_loop(kernel, index, *divisor);
      divisor = smallest_divisor(kernel, index);
    }
  }
}

/// The mean of a tile's length, min(size, rest - size * counter), and of a quotient that is rounded.
Expr smooth_trips(const Kernel& kernel, const Expr& trips) {
  return replace(trips, [&](const Symbol& symbol) -> std::optional<Expr> {
    if (symbol.role != Role::function || !contains(Expr(symbol), Role::counter)) return std::nullopt;
    if (symbol.function == Function::ceil || symbol.function == Function::floor) {
      const Expr excess = (symbol.arguments[1] - 1) * (symbol.function == Function::ceil ? 0.5 : -0.5);
      return smooth_trips(kernel, symbol.arguments[0] + excess) / symbol.arguments[1];
    }
    if (symbol.function != Function::minimum) return std::nullopt;
    const Loop& tiles = kernel.loops[kernel.innermost(Expr(symbol))];
    for (const std::size_t full : {0U, 1U}) {
      Expr last = symbol.arguments[1 - full];
      if (const Symbol* clamp = last.symbol(); clamp != nullptr && clamp->function == Function::maximum) {
        last = clamp->arguments[0] + clamp->arguments[1];
      }
      const Expr size = coefficient(symbol.arguments[full] - last, tiles.counter);
      const Expr start = symbol.arguments[full] - size;
      const Expr range = last - start + size * tiles.counter;
      if (contains(range, tiles.counter) || std::abs(kernel.typical(range / size - tiles.trips)) > 1.01) continue;
      if (size != 1 && kernel.typical(size) > 0) return start + range / max(1, tiles.trips);
    }
    return std::nullopt;
  });
}

/// Names the trip counts, and tells each counter its bound.
void settle(Kernel& kernel) {
  const auto with_bounds = [&](const Expr& expr) {
    return replace(expr, [&](const Symbol& symbol) {
      return symbol.role == Role::counter ? std::optional(kernel.loops[symbol.index].counter) : std::nullopt;
    });
  };
  for (const int index : kernel.subtree(body)) {
    if (index == body) continue;
    Loop& loop = kernel.loops[index];
    const Expr exact = with_bounds(loop.counted());
    const Expr smooth = with_bounds(smooth_trips(kernel, loop.trips));
    loop.exact_trips = smooth == exact ? std::nullopt : std::optional(exact);
    loop.trips = kernel.define("trips_" + loop.name,
                               fmt::format("iterations of the loop on {}", kernel.line_name(loop.line)), smooth);
    loop.counter = loop_counter(index, exact);
  }
  kernel.rewrite(body, with_bounds);
}

void narrow_loops(Kernel& kernel) {
  std::set<int> tested;
  for (const Operation& operation : kernel.operations) {
    for (const Path& path : operation.guard) {
      for (const Literal literal : path) tested.insert(literal.condition);
    }
  }
  for (const int condition : tested) {
    const int index = kernel.innermost(kernel.conditions[condition].value);
    for (const bool holds : {true, false}) {
      if (index != body) narrow(kernel, index, {condition, holds});
    }
  }
}

}  // namespace

void shape_loops(Kernel& kernel) {
  kernel.index_loops();
  find_small_parameters(kernel);
  for (const Operation& access : kernel.operations) {
    if (access.is_access()) fit_declared_rows(kernel, access);
  }
  narrow_loops(kernel);
  const int loops = kernel.loops.count();
  split_flattened_loops(kernel);
  if (kernel.loops.count() > loops) {
    narrow_loops(kernel);
    find_small_parameters(kernel);
  }
  settle(kernel);
}

}  // namespace roofcast::analysis
