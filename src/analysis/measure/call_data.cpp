#include "analysis/measure/call_data.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/front/read/value.hpp"
#include "analysis/measure/reach.hpp"
#include "base/text.hpp"

namespace roofcast::analysis {
namespace {

constexpr double slot_bytes = 8;
constexpr double most_block_bytes = 0x1p40;
constexpr Range plain_integers{1, 100};

class CallMaker {
 public:
  CallMaker(const Kernel& written, const Kernel& shaped, const PortedFile* port)
      : kernel_(written), shaped_(shaped), port_(port) {}

  CallData make(const std::vector<Slot>& slots) && {
    find_blocks();
    for (const Operation& access : kernel_.operations) {
      if (access.is_access()) note_use(access);
    }
    for (int round = 0; round < 4; ++round) settle_sizes();  // an index's array sizes the array that it points into
    blocks_text_ = fmt::format("    {{\"the result\", 0, {}, Place::arguments}},\n",
                               slot_bytes * static_cast<double>(slots.size()));
    for (const int array : order_) write_block(array);
    for (const Operation& access : kernel_.operations) {
      if (access.is_access() && blocks_.contains(access.array)) write_contents(access);
    }
    for (const auto& [key, input] : kernel_.inputs) write_input(input, slots);
    if (slots.back().bytes > 0) {
      series_text_ +=
          fmt::format("    {{.offset = {}, .bytes = {}, .floating = {}, .is_result = true}},\n",
                      slot_bytes * static_cast<double>(slots.size() - 1), slots.back().bytes, slots.back().floating);
    }
    check_names();
    result_.source = fmt::format(
        "#include \"call.hpp\"\n\nroofcast::driver::Call roofcast::driver::made_up_call() {{\n  return {{{{\n{}  }}, "
        "{{\n{}  }}, {}, {:e}}};\n}}\n",
        blocks_text_, series_text_, port_ != nullptr, port_ != nullptr ? port_->reordered_terms : 0);
    result_.host_waits = result_.host_waits || (port_ != nullptr && port_->reordered_terms > 0);
    return std::move(result_);
  }

 private:
  struct Block {
    int number = 0;
    Range reach{0, 0};          ///< In bytes.
    double width = slot_bytes;  ///< Of its integers.
    std::set<int> indexes;      ///< The arrays that its integers select from.
    bool scatters = false;
    int rows = none;  ///< The array whose rows its pointers lead to.
    double row_bytes = 0;
    bool written = false;
    bool on_host = false;
  };

  [[noreturn]] void refuse(const std::string& problem) const {
    throw InputError({kernel_.files[0]}, kernel_.name + " " + problem);
  }

  void find_blocks() {
    const auto add = [&](int array) {
      if (array != none && blocks_.try_emplace(array, Block{static_cast<int>(order_.size()) + 1}).second)
        order_.push_back(array);
    };
    for (int array = 0; array < kernel_.arrays.count(); ++array) {
      if (!kernel_.arrays[array].global.empty() && !kernel_.arrays[array].constant) add(array);
    }
    for (const auto& [key, input] : kernel_.inputs) {
      if (input.array == none) add(split_address(input.value).first);
    }
    for (std::size_t done = 0; done < order_.size();) {  // the list grows meanwhile
      const int holder = order_[done++];
      for (const auto& [key, input] : kernel_.inputs) {
        if (input.array != holder) continue;
        const int target = split_address(input.value).first;
        add(target);
        if (target != none && kernel_.arrays[target].row_pointers) blocks_[input.array].rows = target;
        blocks_[input.array].on_host = true;
      }
    }
    for (const Operation& access : shaped_.operations) {
      if (!access.is_access() || !blocks_.contains(access.array)) continue;
      Block& block = blocks_[access.array];
      block.written = block.written || access.op == Op::store;
      const auto is_around = [&](int loop) { return shaped_.encloses(loop, access.loop); };
      block.on_host = block.on_host || port_ == nullptr || std::ranges::none_of(port_->loops, is_around);
    }
  }

  void note_use(const Operation& access) {
    if (blocks_.contains(access.array) && !access.floating) blocks_[access.array].width = access.bytes;
    for_each_symbol(access.offset, [&](const Symbol& symbol) {
      if (symbol.role != Role::data || !blocks_.contains(symbol.index)) return;
      blocks_[symbol.index].indexes.insert(access.array);
      blocks_[symbol.index].scatters |= access.op == Op::store && !access.atomic;
    });
  }

  double value_of(const Symbol& parameter, std::optional<double> otherwise) {
    names_.insert(parameter.text);
    if (const auto given = kernel_.sizes.find(parameter.text); given != kernel_.sizes.end()) return given->second;
    if (!parameter.default_value && !otherwise) refuse(fmt::format("needs a size: -p {}=VALUE", parameter.text));
    return parameter.default_value.value_or(otherwise.value_or(0));
  }

  double number(const Expr& expr, std::optional<double> otherwise = {}) {
    return evaluate(expr, [&](const Symbol& x) { return x.role == Role::parameter ? value_of(x, otherwise) : 0; });
  }

  /// As the forecast takes it; 0 if it has no opinion.
  double table_elements(int array) {
    const Array& table = shaped_.arrays[array];
    return table.table_bytes.is_zero() ? 0 : std::floor(number(table.table_bytes) / table.table_stride);
  }

  /// Of the integers or pointers in a block.
  Range contents(int array) {
    const Block& block = blocks_.at(array);
    const double last = std::max(0.0, std::floor(block.reach.high / block.width) - 1);
    if (block.rows != none) return {0, last * block.row_bytes};
    if (const auto& bounds = kernel_.arrays[array].bounds)
      return {number(bounds->first), number(bounds->first + last * bounds->second)};
    if (block.indexes.empty()) return plain_integers;
    double choices = std::exp2(8 * block.width - 1);
    for (const int table : block.indexes)
      choices = std::min(choices, table_elements(table) > 0 ? table_elements(table) : last + 1);
    return {0, choices - 1};
  }

  Range reach(const Expr& offset, int array, bool within_row) {
    return reach_of(kernel_, offset, [&](const Symbol& symbol) -> Range {
      if (symbol.role == Role::parameter) return {value_of(symbol, {}), value_of(symbol, {})};
      if (!blocks_.contains(symbol.index)) return {0, std::max(table_elements(array) - 1, plain_integers.high)};
      return within_row && blocks_[symbol.index].rows == array ? Range{0, 0} : contents(symbol.index);
    });
  }

  void settle_sizes() {
    const auto cover = [&](int array, const Expr& offset, double bytes) {
      if (!blocks_.contains(array)) return;
      const Range own = reach(offset, array, false);
      Range& all = blocks_[array].reach;
      all = {std::min(all.low, own.low), std::max(all.high, own.high + bytes)};
      for (auto& [index, holder] : blocks_) {
        if (holder.rows == array)
          holder.row_bytes = std::max(holder.row_bytes, reach(offset, array, true).high + bytes);
      }
    };
    for (const Operation& access : kernel_.operations) {
      if (access.is_access()) cover(access.array, access.offset, access.bytes);
    }
    for (const auto& [key, input] : kernel_.inputs) cover(input.array, input.offset, input.bytes);
    for (const int array : order_) {
      for (const Array::LibraryUse& use : kernel_.arrays[array].library_uses) cover(array, use.end, 0);
    }
  }

  void write_block(int index) {
    constexpr double alignment = 512;
    const Array& array = kernel_.arrays[index];
    const Block& block = blocks_[index];
    double before = alignment * std::ceil(-block.reach.low / alignment);
    double bytes = std::max({block.reach.high, array.element_bytes, alignment});
    if (!(before + bytes < most_block_bytes)) refuse(fmt::format("would need over a terabyte for {}", array.name));
    if (!array.global.empty()) {
      before = 0, bytes = array.declared_bytes;
      result_.globals.push_back(array.global);
    }
    result_.host_waits = result_.host_waits || (block.on_host && block.written);
    blocks_text_ += fmt::format("    {{{:?}, {:.0f}, {:.0f}, Place::{}, {}}},\n", array.name, std::abs(before), bytes,
                                !block.on_host  ? "device"
                                : block.written ? "shared"
                                                : "shared_unchanged",
                                array.global.empty() ? -1 : std::ssize(result_.globals) - 1);
  }

  std::string values_in(int index, bool floating) {
    const Array& array = kernel_.arrays[index];
    const Block& block = blocks_[index];
    if (array.initialised) return "";
    if (floating) return ", .values = Values::real, .first = 0.001, .last = 1";
    if (array.bounds) {
      return fmt::format(", .values = Values::ramp, .first = {:e}, .step = {:e}", number(array.bounds->first),
                         number(array.bounds->second));
    }
    double locality = 0;
    for (const int table : block.indexes) {
      if (const Expr& share = shaped_.arrays[table].random_share; !share.is_zero()) locality = 1 - number(share);
    }
    return fmt::format(", .values = Values::{}, .first = {:.0f}, .last = {:.0f}, .locality = {:e}",
                       block.scatters && locality == 0 ? "shuffled" : "whole", contents(index).low,
                       contents(index).high, locality);
  }

  /// One series for each member of the array's elements that the code uses.
  void write_contents(const Operation& access) {
    const Block& block = blocks_[access.array];
    if (block.rows != none) return;
    const double element = kernel_.arrays[access.array].element_bytes;
    const bool in_record =
        element > access.bytes && std::ranges::all_of(access.offset.terms(), [&](const Expr::Term& term) {
          return term.factors.empty() || std::fmod(term.coefficient, element) == 0;
        });
    const double stride = in_record ? element : access.bytes;
    const double offset = access.offset.constant_part() - stride * std::floor(access.offset.constant_part() / stride);
    if (access.bytes > slot_bytes || (access.floating && access.bytes < sizeof(float)))
      refuse(fmt::format("uses numbers of {} bytes, for which no data can be made up", access.bytes));
    if (!members_.emplace(access.array, offset, stride, access.floating).second) return;
    series_text_ += fmt::format(
        "    {{.block = {}, .offset = {}, .stride = {}, .bytes = {}, .floating = {}, .is_result = {}{}}},\n",
        block.number, offset, stride, access.bytes, access.floating, block.written && !holds_pointer(access),
        values_in(access.array, access.floating));
  }

  [[nodiscard]] bool holds_pointer(const Operation& access) const {
    return std::ranges::any_of(kernel_.inputs, [&](const auto& entry) {
      const Input& input = entry.second;
      return input.array == access.array && input.offset == access.offset && contains(input.value, Role::array);
    });
  }

  void write_input(const Input& input, const std::vector<Slot>& slots) {
    if (kernel_.fortran && input.array != none && contains(input.value, Role::array))
      refuse(
          "has an assumed-shape or allocatable array; measure a routine that calls it with arrays of explicit shape");
    if (input.array != none && !blocks_.contains(input.array)) {
      const Symbol* size = input.value.symbol();
      if (size != nullptr && (!size->default_value || kernel_.sizes.contains(size->text)))
        refuse(
            fmt::format("reads {}, which no driver can set; pass it as an argument", kernel_.arrays[input.array].name));
      return;
    }
    const Slot* slot = input.array == none ? &slots.at(static_cast<std::size_t>(number(input.offset))) : nullptr;
    const auto [target, offset] = split_address(input.value);
    const bool rows = target != none && kernel_.arrays[target].row_pointers;
    const bool floating = slot != nullptr && slot->floating;
    const Expr value = floating ? size_parameter(slot->name, "") : offset;
    series_text_ += fmt::format(
        "    {{.block = {}, .offset = {:.0f}, .stride = {}, .bytes = {}, .floating = {}, .values = Values::ramp, "
        ".first = {:.17e}, .step = {:.0f}, .points_into = {}}},\n",
        slot != nullptr ? 0 : blocks_[input.array].number,
        slot != nullptr ? slot_bytes * number(input.offset)
        : rows          ? 0
                        : number(input.offset),
        rows ? slot_bytes : 0, slot != nullptr ? slot->bytes : input.bytes, floating, number(value, floating ? 0.5 : 1),
        rows ? blocks_[input.array].row_bytes : 0, target == none ? -1 : blocks_[target].number);
  }

  void check_names() {
    for (const auto& guess : shaped_.guesses) names_.insert(guess.first);
    for (const auto& size : kernel_.sizes) {
      if (!names_.contains(size.first))
        throw InputError({.key = "-p"}, unknown_name("parameter", size.first, {names_.begin(), names_.end()}));
    }
  }

  const Kernel& kernel_;
  const Kernel& shaped_;
  const PortedFile* port_;
  std::map<int, Block> blocks_;  ///< By array: those that the caller supplies.
  std::vector<int> order_;
  std::set<std::tuple<int, double, double, bool>> members_;
  std::set<std::string> names_;
  std::string blocks_text_;
  std::string series_text_;
  CallData result_;
};

}  // namespace

CallData make_up_call(const Kernel& written, const Kernel& shaped, const std::vector<Slot>& slots,
                      const PortedFile* port) {
  return CallMaker(written, shaped, port).make(slots);
}

}  // namespace roofcast::analysis
