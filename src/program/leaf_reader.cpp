#include "program/leaf_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "expr/formula_parser.hpp"
#include "program/work_fields.hpp"

namespace roofcast::detail {
namespace {

struct KeyedField {
  std::string key;
  std::uint32_t offset;
};
using KeyedFields = std::vector<KeyedField>;

const KeyedFields& work_layout() {
  static const KeyedFields all = [] {
    KeyedFields fields;
    const Work work;
    for_each_keyed_field(work, [&](std::string_view key, const double& number) {
      fields.push_back({std::string(key), offset_in(work, number)});
    });
    return fields;
  }();
  return all;
}

template <class Demand>
const KeyedFields& demand_layout() {
  static const KeyedFields all = [] {
    KeyedFields fields;
    Demand demand;
    Demand::for_each_field(demand, [&](std::string_view key, const double& number) {
      fields.push_back({std::string(key), offset_in(demand, number)});
    });
    return fields;
  }();
  return all;
}

std::uint32_t work_offset(std::string_view key) {
  return std::ranges::find(work_layout(), key, &KeyedField::key)->offset;
}

/// What follows `prefix` in the keys that start with it, up to the next dot.
std::vector<std::string_view> keys_under(const KeyedFields& fields, std::string_view prefix) {
  std::vector<std::string_view> keys;
  for (const KeyedField& field : fields) {
    if (!field.key.starts_with(prefix)) continue;
    const std::string_view rest = std::string_view(field.key).substr(prefix.size());
    const std::string_view key = rest.substr(0, rest.find('.'));
    if (std::ranges::find(keys, key) == keys.end()) keys.push_back(key);
  }
  return keys;
}

/// A formula that is only a quantity must have its field's unit: "flops: 3 GB" is a mistake.
void check_unit(std::string_view key, const Node& text) {
  const std::string_view whole = trim(text.text());
  const std::size_t unit = whole.find_last_of("0123456789") + 1;
  if (!to_number(whole.substr(0, unit)) || !formula::is_name(trim(whole.substr(unit)))) return;
  if (key.ends_with("bytes")) static_cast<void>(text.quantity(Dimension::bytes));
  if (key == "flops") static_cast<void>(text.quantity(Dimension::flops));
}

FieldFormula read_field(std::string_view key, std::uint32_t offset, const Node& text, Scope& scope) {
  constexpr double whole_share = 1 + 1e-9;  // a quotient of sums may round up
  check_unit(key, text);
  const bool is_share = key.ends_with("_share") || key.ends_with("_probability");
  return {offset, scope.parse(text), is_share ? whole_share : max_count, text.location()};
}

/// Adds the formulas of the fields whose keys start with `prefix`, each in place of an earlier one for its field.
// NOLINTNEXTLINE(misc-no-recursion): as deep as a key has dots
void read_fields(const Node& node, const KeyedFields& layout, const std::string& prefix, Scope& scope,
                 std::vector<FieldFormula>& fields) {
  const std::vector<std::string_view> keys = keys_under(layout, prefix);
  const bool is_list = keys.front() == "0";
  if (is_list && node.items().size() > keys.size()) node.fail(fmt::format("has more than {} entries", keys.size()));
  for (std::size_t i = 0; i < (is_list ? node.items().size() : keys.size()); ++i) {
    const Node* value = is_list ? &node.items()[i] : node.find(keys[i]);
    if (value == nullptr) continue;
    const std::string key = prefix + std::string(keys[i]);
    if (const auto field = std::ranges::find(layout, key, &KeyedField::key); field != layout.end()) {
      std::erase_if(fields, [&](const FieldFormula& earlier) { return earlier.offset == field->offset; });
      fields.push_back(read_field(key, field->offset, *value, scope));
      continue;
    }
    std::vector<std::string_view> inner = keys_under(layout, key + ".");
    if (&layout == &work_layout() && key == "threads") inner.emplace_back("reuse");
    if (inner.front() != "0") value->allow_keys(inner);
    read_fields(*value, layout, key + ".", scope, fields);
  }
}

void read_curve(const Node* list, const Work& shape, ReuseCurve<double>& curve, Scope& scope,
                std::vector<FieldFormula>& fields) {
  if (list == nullptr) return;
  if (list->items().size() > curve.size()) list->fail(fmt::format("has more than {} steps", curve.size()));
  auto* step = curve.data();
  for (const Node& map : list->items()) {
    map.allow_keys({"bytes", "working_set_bytes", "sharing"});
    fields.push_back(read_field("bytes", offset_in(shape, step->bytes), map.at("bytes"), scope));
    fields.push_back(
        read_field("working_set_bytes", offset_in(shape, step->working_set_bytes), map.at("working_set_bytes"), scope));
    const Node* sharing = map.find("sharing");
    if (sharing != nullptr) step->sharing = static_cast<Sharing>(sharing->choice({"own", "common", "divided"}));
    ++step;
  }
}

/// Repeats multiply. Any other field from further out replaces the leaf's own.
void share(const FieldFormula& shared, bool is_repeats, formula::Graph& graph, std::vector<FieldFormula>& fields) {
  const auto own = std::ranges::find(fields, shared.offset, &FieldFormula::offset);
  if (own == fields.end()) {
    fields.push_back(shared);
  } else if (is_repeats) {
    own->value = graph.apply(formula::Op::multiply, own->value, shared.value);
  } else {
    *own = shared;
  }
}

/// Reads the section of this demand, if `map` has it, and the remedies that change it.
template <class Demand>
void read_compiled(const Program& program, const Node& map, Scope& scope, Leaf& leaf) {
  const auto read = [&](const Node& section, std::vector<FieldFormula>& fields) {
    section.allow_keys(keys_under(demand_layout<Demand>(), ""));
    read_fields(section, demand_layout<Demand>(), "", scope, fields);
    return Formulas<Demand>(program.algebra, fields, {}, program.precision, section.location());
  };
  const Node* section = map.find(Demand::section);
  if (section == nullptr) return;
  if (leaf.compiled.index() != 0) section->fail("a phase is compiled for one kind of device; use `forms` for several");
  std::vector<FieldFormula> fields;
  leaf.compiled = read(*section, fields);
  const Node* remedies = map.find("remedies");
  if (remedies == nullptr) return;
  for (const Node& remedy : remedies->items()) {
    remedy.allow_keys({"where", "text", Demand::section});
    std::vector<FieldFormula> changed = fields;
    leaf.remedies.push_back(
        {remedy.at("where").text(), remedy.at("text").text(), read(remedy.at(Demand::section), changed)});
  }
}

template <>
void read_compiled<LibraryCall>(const Program& program, const Node& map, Scope& scope, Leaf& leaf) {
  const Node* section = map.find(LibraryCall::section);
  if (section == nullptr) return;
  const std::size_t first = index_of(first_named_operator);
  const LibraryCall call{static_cast<Operator>(
      first + section->at("name").choice({operator_names.begin() + first, operator_names.end()}))};
  KeyedFields layout{{"passes", offset_in(call, call.passes)},
                     {"elements", offset_in(call, call.elements)},
                     {"steps", offset_in(call, call.steps)},
                     {"winograd", offset_in(call, call.winograd)}};
  const std::span<const std::string_view> traits = trait_names(call.family);
  for (std::size_t i = 1; i < traits.size(); ++i) {
    layout.push_back({fmt::format("traits.{}", traits[i]), offset_in(call, call.traits[i])});
  }
  section->allow_keys({"name", "passes", "elements", "steps", "winograd", "traits"});
  std::vector<FieldFormula> fields;
  read_fields(*section, layout, "", scope, fields);
  leaf.compiled = Formulas<LibraryCall>(program.algebra, fields, call, program.precision, section->location());
}

template <class... Demands>
void read_any_compiled(const std::variant<std::monostate, Demands...>& /*kinds*/, const Program& program,
                       const Node& map, Scope& scope, Leaf& leaf) {
  (read_compiled<Demands>(program, map, scope, leaf), ...);
}

template <class... Demands>
std::vector<std::string_view> section_keys(const std::variant<std::monostate, Demands...>& /*kinds*/) {
  return {Demands::section...};
}

}  // namespace

const std::vector<std::string_view>& leaf_keys() {
  static const std::vector<std::string_view> all = [] {
    std::vector<std::string_view> keys = keys_under(work_layout(), "");
    for (const std::string_view section : section_keys(Compiled())) keys.push_back(section);
    keys.insert(keys.end(), {"reuse", "remedies"});
    return keys;
  }();
  return all;
}

FieldFormula read_work_field(std::string_view key, const Node& text, Scope& scope) {
  return read_field(key, work_offset(key), text, scope);
}

Leaf read_leaf(Program& program, const Node& map, Scope& scope, const Surroundings& around) {
  Work shape{.as_written = around.as_written};
  std::vector<FieldFormula> fields;
  read_fields(map, work_layout(), "", scope, fields);
  read_curve(map.find("reuse"), shape, shape.reuse, scope, fields);
  if (const Node* threads = map.find("threads"))
    read_curve(threads->find("reuse"), shape, shape.threads.reuse, scope, fields);
  if (map.find("flops") == nullptr && map.find("bytes") == nullptr) map.fail("needs `flops` or `bytes`");

  const std::uint32_t repeats = offset_in(shape, shape.repeats);
  for (const FieldFormula& shared : around.shared)
    share(shared, shared.offset == repeats, program.algebra.graph, fields);
  const bool states_repeats = std::ranges::count(fields, repeats, &FieldFormula::offset) > 0;
  Leaf leaf{.name = around.name.empty() ? program.name : around.name,
            .counts = {program.algebra, std::move(fields), shape, program.precision, map.location()},
            .precision = around.precision,
            .states_repeats = states_repeats,
            .transfer_group = around.transfer_group,
            .notes = around.notes};
  if (around.host_s)
    leaf.host_s.emplace(program.algebra, std::vector{*around.host_s}, 0.0, program.precision, map.location());
  read_any_compiled(Compiled(), program, map, scope, leaf);
  if (const Node* remedies = map.find("remedies"); remedies != nullptr && leaf.compiled.index() == 0) {
    remedies->fail("belong beside the compiled section that they change");
  }
  return leaf;
}

Collective read_collective(Program& program, const Node& map, Scope& scope, const Surroundings& around) {
  const Collective::Numbers shape;
  const std::uint32_t repeats = offset_in(shape, shape.repeats);
  const KeyedFields layout{{"bytes", offset_in(shape, shape.bytes)},
                           {"neighbours", offset_in(shape, shape.neighbours)},
                           {"repeats", repeats}};
  map.allow_keys({"operation", "bytes", "neighbours", "repeats"});
  std::vector<FieldFormula> fields;
  read_fields(map, layout, "", scope, fields);
  for (FieldFormula shared : around.shared) {
    if (std::exchange(shared.offset, repeats) == work_offset("repeats"))
      share(shared, true, program.algebra.graph, fields);
  }
  const Node& operation = map.at("operation");
  return {around.name.empty() ? program.name : around.name,
          operation.text(),
          operation.location(),
          {program.algebra, std::move(fields), shape, program.precision, map.location()}};
}

}  // namespace roofcast::detail
