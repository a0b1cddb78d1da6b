#include "analysis/front/read/memory.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace roofcast::analysis {
namespace {

Expr data_in(const Cell& cell) { return data_value(fmt::format("@{}", cell.array), cell.array, cell.offset); }

std::string key_of(const Cell& cell) { return fmt::format("{} {}", cell.array, cell.offset.hash()); }

}  // namespace

int Memory::array(const std::string& key, Array declared, Object object) {
  const auto [place, added] = keys_.try_emplace(key, kernel_.arrays.count());
  if (added) {
    declared.name = object.variable.name;
    declared.element_bytes = element_size(object.variable.object);
    declared.initialised = object.initial != nullptr;
    declared.constant = object.constant;
    kernel_.arrays.add(std::move(declared));
    objects_.add(std::move(object));
  }
  return place->second;
}

std::pair<int, Expr> Memory::locate(const Expr& address) {
  std::pair<int, Expr> place = split_address(address);
  if (place.first == none) place.first = array("unknown", {}, {.variable = {"memory"}, .overwritten = true});
  return place;
}

Field Memory::field(const Cell& cell) const {
  return field_of(variable(cell.array), std::llround(cell.offset.constant_part()),
                  static_cast<std::uint64_t>(cell.bytes), !cell.offset.constant());
}

const Memory::Stored* Memory::stored(const Cell& cell) const {
  const auto cells = state_.find(cell.array);
  if (cells == state_.end()) return nullptr;
  const auto found = cells->second.find(cell.offset.hash());
  return found != cells->second.end() ? &found->second : nullptr;
}

Memory::Content Memory::read(const Cell& cell, const Guard& guard, std::optional<double> preset, bool is_table) {
  if (const Stored* last = stored(cell)) return {implies(guard, last->guard) ? last->number : last->otherwise};
  const auto supplied = [&](const Expr& value) {
    if (!kernel_.profiled_calls) kernel_.inputs[key_of(cell)] = {cell.array, cell.offset, cell.bytes, value};
    return value;
  };
  if (cell.pointer) return {supplied(read_pointer(cell, guard)), is_fixed(cell.offset)};
  const Field place = field(cell);
  if (place.descriptor && !kernel_.profiled_calls) return {read_descriptor(cell, place, guard), true};
  // A member of a record keeps its meaning while arrays beside it are written.
  const bool intact = !objects_[cell.array].overwritten || !place.is_element;
  if (!intact || !is_fixed(cell.offset) || (place.is_element && (is_table || !cell.offset.constant()))) {
    return {data_in(cell)};
  }
  const std::string key = variable(cell.array).in_place && !place.is_element ? "variable " + place.name : key_of(cell);
  return {supplied(parameters_.size(key, place.name, "value of " + place.name, preset)), !place.is_element};
}

/// The array is taken to be contiguous, and to start at 1.
Expr Memory::read_descriptor(const Cell& cell, const Field& place, const Guard& guard) {
  const Descriptor& descriptor = *place.descriptor;
  const double element = std::max(1.0, element_size(place.object));
  if (descriptor.offset < Descriptor::dimensions) return descriptor.offset == Descriptor::element_bytes ? element : 0;
  const auto [dimension, part] = std::div(descriptor.offset - Descriptor::dimensions, Descriptor::dimension_bytes);
  if (part == 0 || dimension >= descriptor.rank) return 1;
  if (part == Descriptor::stride) {
    const auto before = [&](std::int64_t bytes) {
      return read({cell.array, cell.offset - static_cast<double>(bytes), cell.bytes}, guard).number;
    };
    return dimension == 0 ? element
                          : before(Descriptor::dimension_bytes) *
                                before(Descriptor::dimension_bytes + Descriptor::stride - Descriptor::extent);
  }
  Shape shape{element};
  for (std::int64_t i = 1; i <= descriptor.rank; ++i) {
    const std::string suffix = descriptor.rank > 1 ? fmt::format("_{}", i) : "";
    shape.extents.push_back(parameters_.size(fmt::format("extent {} {} {}", cell.array, place.name, i),
                                             place.name + "_size" + suffix,
                                             fmt::format("size({}, {})", place.name, i)));
  }
  if (std::ranges::none_of(shapes_, [&](const Shape& x) { return x.extents == shape.extents; }))
    shapes_.push_back(shape);
  return shape.extents[static_cast<std::size_t>(dimension)];
}

/// A pointer at a fixed place leads to an array of its own; one from a table of pointers, to a row of such an array.
Expr Memory::read_pointer(const Cell& cell, const Guard& guard) {
  const Field place = field(cell);
  const bool fixed = is_fixed(cell.offset);
  if (place.past_start > 0) {  // a std::vector is as long as its parameter says, and full
    Cell start = cell;
    start.offset -= static_cast<double>(place.past_start);
    const Expr length = parameters_.size("size of " + (fixed ? key_of(start) : fmt::format("rows {}", place.name)),
                                         place.name + (fixed ? "_size" : "_row_size"),
                                         fmt::format("elements of {}{}", fixed ? "" : "each row of ", place.name));
    return read(start, guard).number + length * static_cast<double>(place.element_bytes);
  }
  if (fixed)
    return array_address(
        array(key_of(cell), {.unaliased = place.descriptor.has_value()}, {{place.name, place.object}}));
  const std::string key = fmt::format("rows {} {}", cell.array, place.name);
  return array_address(array(key, {.row_pointers = true}, {{place.name + "[]", place.object}})) + data_in(cell);
}

void Memory::write(const Cell& cell, const Expr& number, const Guard& guard, const Expr& otherwise) {
  state_[cell.array][cell.offset.hash()] = {cell, number, guard, otherwise, ++serial_};
}

void Memory::forget(const Cell& cell) { state_[cell.array].erase(cell.offset.hash()); }

void Memory::overwrite(int array, bool with_pointers) {
  objects_[array].overwritten = true;
  objects_[array].initial = nullptr;
  std::erase_if(state_[array], [&](const auto& entry) {
    const Cell& cell = entry.second.cell;
    return with_pointers || (!cell.pointer && field(cell).is_element);
  });
}

Expr Memory::with_lengths(const Expr& difference, const Expr& element) {
  const auto [end, rest] = split_address(difference);
  const auto [begin, others] = split_address(-rest);
  if (end == none || begin == none) return difference;
  const std::string& name = kernel_.arrays[begin].name;
  const bool of_row = contains(others, Role::data);
  const Expr length = parameters_.size(fmt::format("length {} {}", begin, end), name + "_size",
                                       fmt::format("elements of {}{}", of_row ? "each row of " : "", name));
  return length * element - (of_row ? 0 : others);
}

}  // namespace roofcast::analysis
