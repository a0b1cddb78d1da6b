#include "analysis/writer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/text.hpp"
#include "expr/printer.hpp"
#include "program/work_fields.hpp"

namespace roofcast::analysis {
namespace {

/// Those about missing work come first, then those about a guess.
std::vector<std::string> notes_by_weight(const Kernel& kernel) {
  std::set<std::string_view> missing(kernel.missing.begin(), kernel.missing.end());
  std::array<std::vector<std::string>, 3> ranks;
  for (const std::string& note : kernel.notes) {
    std::size_t rank = 2;
    for (const std::string_view word : split(note, " ,;")) {
      rank = std::min(rank, missing.contains(word) ? 0 : kernel.guesses.contains(std::string(word)) ? 1 : rank);
    }
    ranks.at(rank).push_back(note);
  }
  for (const std::size_t rank : {1U, 2U}) ranks[0].insert(ranks[0].end(), ranks.at(rank).begin(), ranks.at(rank).end());
  return ranks[0];
}

class Writer {
 public:
  Writer(Kernel& kernel, const Formulas& memory)
      : kernel_(kernel), memory_(memory), printer_([&kernel] { return kernel.claim_name("part"); }) {}

  std::string write(const std::vector<Nest>& nests, const std::vector<CallPhase>& calls) {
    write_work(
        {.footprint_bytes = memory_.footprint_bytes,
         .working_set_bytes = memory_.working_set_bytes == memory_.footprint_bytes ? 0 : memory_.working_set_bytes,
         .to_device_bytes = memory_.to_device_bytes,
         .to_host_bytes = memory_.to_host_bytes},
        "");
    const bool several = nests.size() > 1 || !calls.empty();
    if (several) line("", "phases:");
    auto call = calls.begin();
    for (const Nest& nest : nests) {
      for (; call != calls.end() && call->call.operation < nest.operation; ++call) write_call(*call);
      if (several) line("  ", fmt::format("- name: {:?}", nest.name));
      const std::string indent = several ? "    " : "";
      line(indent, "forms:");
      for (const Form& form : nest.forms) write_form(form, indent + "  ");
    }
    for (; call != calls.end(); ++call) write_call(*call);
    if (!kernel_.notes.empty()) line("", "notes:");
    for (const std::string& note : notes_by_weight(kernel_)) line("  ", fmt::format("- {:?}", note));
    return heading() + text_;
  }

 private:
  void line(const std::string& indent, const std::string& words) { text_ += indent + words + "\n"; }

  /// No count is negative, even where an estimate is, or where rounding errors are all that is left of it.
  std::string count(const Expr& value) {
    const std::string text = printer_.print(value);
    return range_of(value).low >= 0 ? text : value.constant() ? "0" : fmt::format("max(0, {})", text);
  }

  void write_call(const CallPhase& phase) {
    const LibraryCall& call = phase.call;
    line("  ", fmt::format("- name: {:?}", phase.name));
    if (call.kind == LibraryCall::Kind::message) {
      line("    ", fmt::format("communication:\n      operation: {}\n      repeats: {}", call.name, count(call.times)));
    } else {
      line("    ", fmt::format("repeats: {}\n    precision: {}\n    workload: {}\n    params:", count(call.times),
                               name(call.precision), call.name));
    }
    for (const auto& [key, size] : call.sizes) line("      ", fmt::format("{}: {}", key, count(size)));
  }

  void write_form(const Form& form, const std::string& outer) {
    const std::string indent = outer + "  ";
    line(outer, fmt::format("- ported: {}", form.ported));
    if (!form.on.empty()) line(indent, fmt::format("on: [{}]", fmt::join(form.on, ", ")));
    if (!form.architectures.empty())
      line(indent, fmt::format("architecture: [{}]", fmt::join(form.architectures, ", ")));
    if (form.port) line(indent, fmt::format("port: {}", *form.port));
    if (form.leaves.size() > 1) line(indent, "phases:");
    for (const FormLeaf& leaf : form.leaves) {
      if (form.leaves.size() > 1) line(indent, fmt::format("  - name: {:?}", leaf.phase.name));
      write_leaf(leaf, form.leaves.size() > 1 ? indent + "    " : indent);
    }
  }

  void write_leaf(const FormLeaf& leaf, const std::string& indent) {
    for (const std::string& remark : leaf.remarks) line(indent, "# " + remark);
    Formulas work = leaf.work;
    if (work.flops.is_zero()) line(indent, "flops: 0");
    if (work.bytes.is_zero()) line(indent, "bytes: 0");
    if (work.repeats.is_zero()) line(indent, "repeats: 0");
    if (work.repeats == 1) work.repeats = 0;
    if (!leaf.host_s.is_zero()) line(indent, "host_s: " + count(leaf.host_s));
    work.largest_array_bytes = memory_.largest_array_bytes;
    write_work(work, indent);
    std::visit([&](const auto& compiled) { write_section(compiled, indent); }, leaf.compiled);
  }

  void write_section(std::monostate /*none*/, const std::string& /*indent*/) {}

  template <class Demand>
  void write_section(const Demand& demand, const std::string& indent) {
    std::vector<std::string_view> open;
    line(indent, fmt::format("{}:", Demand::section));
    Demand::for_each_field(
        demand, [&](std::string_view key, const Expr& value) { write_field(key, value, indent + "  ", open); });
  }

  /// `open` has the maps that the field before lies in.
  void write_field(std::string_view key, const Expr& value, const std::string& indent,
                   std::vector<std::string_view>& open) {
    if (value.is_zero()) return;
    const std::vector<std::string_view> path = split(key, ".");
    open.erase(std::mismatch(open.begin(), open.end(), path.begin(), path.end() - 1).first, open.end());
    const auto at_level = [&] { return indent + std::string(2 * open.size(), ' '); };
    for (; open.size() + 1 < path.size(); open.push_back(path[open.size()]))
      line(at_level(), fmt::format("{}:", path[open.size()]));
    const bool share = key.ends_with("_share") || key.ends_with("_probability");
    line(at_level(), fmt::format("{}: {}", path.back(), count(share ? min(1, value) : value)));
  }

  void write_work(const Formulas& work, const std::string& indent) {
    std::vector<std::string_view> open;
    detail::for_each_keyed_field(
        work, [&](std::string_view key, const Expr& value) { write_field(key, value, indent, open); });
    if (!open.empty() && open.front() == "threads") write_curve(work.threads.reuse, indent + "  ");
    write_curve(work.reuse, indent);
  }

  void write_curve(const ReuseCurve<Expr>& curve, const std::string& indent) {
    constexpr std::array<std::string_view, 3> sharing_names{"own", "common", "divided"};
    bool first = true;
    for (const Step& step : curve) {
      if (step.bytes.is_zero()) continue;
      if (std::exchange(first, false)) line(indent, "reuse:");
      line(indent, "  - bytes: " + count(step.bytes));
      line(indent, "    working_set_bytes: " + count(step.working_set_bytes));
      line(indent, fmt::format("    sharing: {}", sharing_names.at(static_cast<std::size_t>(step.sharing))));
    }
  }

  [[nodiscard]] std::string declaration(const Symbol& parameter, bool used) const {
    const std::string& name = parameter.text;
    const bool fixed = kernel_.shared().fixed.contains(name) && kernel_.sizes.contains(name);
    std::string keys = fmt::format("description: {:?}",
                                   parameter.description + (used || fixed ? "" : "; the work does not depend on it"));
    if (fixed) return fmt::format("  {}: {{{}, only: {}}}\n", name, keys, kernel_.sizes.at(name));
    if (const auto preset = used ? parameter.default_value : parameter.default_value.value_or(1))
      keys += fmt::format(", default: {}", *preset);
    if (const auto guess = kernel_.guesses.find(name); used && guess != kernel_.guesses.end()) {
      keys += fmt::format(", guess: [{}, {}]", guess->second.first, guess->second.second);
    }
    return fmt::format("  {}: {{{}}}\n", name, keys);
  }

  /// All that comes before the formulas, which must have been written.
  [[nodiscard]] std::string heading() const {
    std::string text = fmt::format(
        "format: roofcast-workload/2\nname: {:?}\ndescription: {:?}\nprecision: {}\nas_written: true\n", kernel_.name,
        fmt::format("{} in {}, from roofcast analyze", kernel_.name, kernel_.place_of(0).file),
        name(memory_.precision));
    if (!kernel_.missing.empty()) text += "missing:\n";
    for (const std::string& callee : kernel_.missing) text += fmt::format("  - {:?}\n", callee);
    std::set<std::string> used;
    for (const formula::SymbolPtr& input : printer_.inputs()) used.insert(input->text);
    if (!used.empty() || !kernel_.arguments.empty()) text += "parameters:\n";
    for (const Expr& argument : kernel_.arguments)
      text += declaration(*argument.symbol(), used.erase(argument.symbol()->text) > 0);
    for (const formula::SymbolPtr& input : printer_.inputs()) {
      if (input->role != Role::parameter)
        throw std::logic_error("a count depends on " + input->text + ", which is not a parameter");
      if (used.contains(input->text)) text += declaration(*input, true);
    }
    if (!printer_.definitions().empty()) text += "define:\n";
    for (const formula::Printer::Definition& one : printer_.definitions()) {
      text += fmt::format("  {}: {}{}{}\n", one.name, one.text, one.description.empty() ? "" : "  # ", one.description);
    }
    return text;
  }

  Kernel& kernel_;
  const Formulas& memory_;
  formula::Printer printer_;
  std::string text_;
};

}  // namespace

std::string workload_text(Kernel& kernel, const LoweredKernel& lowered) {
  return Writer(kernel, lowered.memory).write(lowered.nests, lowered.calls);
}

}  // namespace roofcast::analysis
