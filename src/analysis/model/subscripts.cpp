#include <fmt/format.h>

#include <cmath>

#include "analysis/model/counting.hpp"
#include "analysis/model/passes.hpp"

namespace roofcast::analysis {
namespace {

Expr at_start(const Expr& value) {
  const Expr first =
      replace(value, [](const Symbol& x) { return x.role == Role::counter ? std::optional<Expr>(0) : std::nullopt; });
  return first.constant_part();
}

/// Clamps, wrap-arounds and special cases at an edge give way to what holds in the interior.
Expr interior(const Kernel& kernel, const Expr& offset) {
  return replace(offset, [&](const Symbol& symbol) -> std::optional<Expr> {
    if (symbol.role != Role::function || !contains(Expr(symbol), Role::counter)) return std::nullopt;
    const std::vector<Expr>& x = symbol.arguments;
    if (contains(Expr(symbol), Role::data)) return std::nullopt;
    const auto quotient = [&](double progress) { return std::floor(kernel.typical(x[0] / x[1], progress)); };
    switch (symbol.function) {
      case Function::minimum:
      case Function::maximum:
        return interior(kernel,
                        x[(kernel.typical(x[0] - x[1], 0.45) < 0) == (symbol.function == Function::minimum) ? 0 : 1]);
      case Function::choose:
        return interior(kernel, x[kernel.typical(x[0], 0.45) != 0 ? 1 : 2]);
      case Function::floor:
      case Function::ceil:
        return quotient(0.1) == quotient(0.9) ? Expr(quotient(0.5)) : interior(kernel, x[0]) / at_middle(kernel, x[1]);
      case Function::modulo:
        if (kernel.typical(x[1]) <= 2 && x[1].constant()) return mod(at_start(x[0]), x[1]);  // buffers that take turns
        if (std::abs(quotient(0.9) - quotient(0.1)) < 4) return interior(kernel, x[0] - quotient(0.4) * x[1]);
        return mod(data_value("?", none, x[0]), x[1]);  // it wraps so often that it is as good as random
      default:
        return at_middle(kernel, Expr(symbol));
    }
  });
}

struct Subscript {
  Expr known;
  Expr unknown;
};

/// Unknown terms that never change only shift the array, unless they select one of its rows.
Subscript separate(const Expr& offset, bool selects_rows) {
  Subscript parts;
  for (const Expr::Term& term : offset.terms()) {
    const Expr piece(term);
    const bool unknown = contains(piece, Role::data) || contains(piece, Role::array);
    if (!unknown) parts.known += piece;
    if (unknown && (selects_rows || contains(piece, Role::counter))) parts.unknown += piece;
  }
  return parts;
}

class Straightener {
 public:
  explicit Straightener(Kernel& kernel) : kernel_(kernel) {}

  void run() {
    for (Operation& access : kernel_.operations) {
      if (!access.is_access()) continue;
      access.exact_offset = access.offset;
      access.offset = interior(kernel_, access.offset);
      if (kernel_.arrays[access.array].row_pointers) widen_rows(access);
    }
    for (Operation& access : kernel_.operations) {
      if (!access.is_access()) continue;
      const Place place{access.array, access.offset.hash()};
      const Place exact_place{access.array, access.exact_offset.hash()};
      straighten(access);
      widths_[access.array] = access.bytes;
      if (access.irregular || access.floating) continue;
      indices_[place] = access.offset / access.bytes;
      exact_indices_[exact_place] = access.exact_offset;
    }
  }

 private:
  using Place = std::pair<int, std::size_t>;  ///< An array, and the hash of an offset into it.

  void widen_rows(const Operation& access) {
    const Expr known = separate(access.offset, true).known;
    const Expr end = kernel_.range(known, kernel_.loops_around(access.loop)).second + access.bytes;
    Expr& longest = row_bytes_[access.array];
    if (kernel_.typical(end) > kernel_.typical(longest)) longest = end;
  }

  /// Which row an unknown part selects, if rows lie in the order in which their pointers or starts do.
  [[nodiscard]] Expr row_number(const std::map<Place, Expr>& indices, const Expr& unknown) const {
    const int loop = kernel_.innermost(unknown);
    for (const Expr::Term& term : unknown.terms()) {
      for (const Expr::Factor& factor : term.factors) {
        if (factor.symbol->role != Role::data) continue;
        const auto found = indices.find({factor.symbol->index, factor.symbol->arguments[0].hash()});
        if (found != indices.end() && kernel_.innermost(found->second) == loop) return found->second;
      }
    }
    return loop == body ? 0 : kernel_.loops[loop].counter;
  }

  /// For dependences, the array's own address stands for the distance between rows, which never meet.
  void place_in_row(Operation& access, const Expr& unknown, const Expr& row_bytes) {
    access.offset += row_number(indices_, unknown) * row_bytes;
    const Subscript exact = separate(access.exact_offset, true);
    access.exact_offset = exact.known + row_number(exact_indices_, exact.unknown) * array_address(access.array);
  }

  void straighten(Operation& access) {
    Array& array = kernel_.arrays[access.array];
    const auto [known, unknown] = separate(access.offset, array.row_pointers);
    const int chosen_in = kernel_.common_loop(kernel_.innermost(unknown), access.loop);
    const int walked_in = kernel_.innermost(known);
    access.offset = known;
    if (unknown.is_zero()) return;
    if (array.row_pointers && unknown.symbol() != nullptr) {
      place_in_row(access, unknown, row_bytes_[access.array]);
    } else if (kernel_.depth(walked_in) > kernel_.depth(chosen_in)) {
      const auto [low, high] = kernel_.range(known, kernel_.loops_around(walked_in, chosen_in));
      const Expr step = kernel_.stride(known, walked_in);
      place_in_row(access, unknown, at_middle(kernel_, high - low) + (kernel_.typical(step) < 0 ? -step : step));
      if (!kernel_.profiled_calls && !contains(where_positive(kernel_.loops[walked_in].trips),
                                               [](const Symbol& x) { return x.text.starts_with("row_length"); })) {
        kernel_.note(access.line,
                     fmt::format("each row of {} that an index selects is taken to be a new one", array.name));
      }
    } else {
      access.offset += unknown;
      access.irregular = true;
      const double place = std::floor(known.constant_part() / 32);
      const Expr record = access.offset - known.constant_part();
      access.follows = !records_.emplace(access.array, access.op, record.hash(), place).second;
      measure_table(array, access, unknown);
    }
  }

  /// A table's size is visible if it is declared, or if the index is a remainder or a single byte.
  void measure_table(Array& array, const Operation& access, const Expr& unknown) {
    const Expr::Term& term = unknown.terms().front();
    array.table_stride = std::max({array.table_stride, access.bytes, std::abs(term.coefficient)});
    if (array.declared_bytes > 0) array.table_bytes = array.declared_bytes;
    if (unknown.terms().size() > 1 || term.factors.size() > 1) return;
    const Symbol& index = *term.factors.front().symbol;
    if (index.role == Role::function && index.function == Function::modulo &&
        !contains(index.arguments[1], Role::data)) {
      array.table_bytes = at_middle(kernel_, index.arguments[1]) * array.table_stride;
    } else if (index.role == Role::data && widths_[index.index] == 1) {
      array.table_bytes = 256 * array.table_stride;
    }
  }

  Kernel& kernel_;
  std::map<int, Expr> row_bytes_;
  std::map<Place, Expr> indices_;  ///< For each loaded value, which element of its array it is.
  std::map<Place, Expr> exact_indices_;
  std::map<int, double> widths_;  ///< Of each array's elements.
  std::set<std::tuple<int, Op, std::size_t, double>> records_;
};

}  // namespace

void straighten_subscripts(Kernel& kernel) { Straightener(kernel).run(); }

}  // namespace roofcast::analysis
