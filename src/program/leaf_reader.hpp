#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "program/program.hpp"
#include "program/scope.hpp"

namespace roofcast::detail {

/// What a leaf takes over from the maps around it.
struct Surroundings {
  std::string name;
  std::optional<Precision> precision;
  bool as_written = false;
  std::vector<FieldFormula> shared;  ///< Fields of Work, innermost first.
  std::optional<std::size_t> transfer_group;
  std::optional<FieldFormula> host_s;
  Notes notes;
  std::size_t depth = 0;
  std::size_t forms_depth = 0;
};

/// The keys of a map that describes a Leaf.
[[nodiscard]] const std::vector<std::string_view>& leaf_keys();

/// Parses the formula of the field of Work with this dotted key, which must exist.
[[nodiscard]] FieldFormula read_work_field(std::string_view key, const Node& text, Scope& scope);

[[nodiscard]] Leaf read_leaf(Program& program, const Node& map, Scope& scope, const Surroundings& around);
[[nodiscard]] Collective read_collective(Program& program, const Node& map, Scope& scope, const Surroundings& around);

}  // namespace roofcast::detail
