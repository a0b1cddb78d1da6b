#include "program/workload_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/document.hpp"
#include "base/files.hpp"
#include "base/limits.hpp"
#include "base/lookup.hpp"
#include "base/text.hpp"
#include "program/leaf_reader.hpp"
#include "program/parameter_reader.hpp"
#include "roofcast/source.hpp"

namespace roofcast {
namespace detail {
namespace {

using Keys = std::vector<std::string_view>;

Keys joined_keys(Keys keys, const Keys& more) {
  keys.insert(keys.end(), more.begin(), more.end());
  return keys;
}

/// Fields that may stand beside the branches of the tree, and then hold for every leaf inside.
Keys shared_keys() { return {"repeats", "footprint_bytes", "working_set_bytes", "to_device_bytes", "to_host_bytes"}; }

std::string text_or(const Node& map, std::string_view key, const std::string& otherwise) {
  const Node* value = map.find(key);
  return value != nullptr ? value->text() : otherwise;
}

std::optional<Precision> read_precision(const Node& map) {
  const Node* value = map.find("precision");
  if (value == nullptr) return std::nullopt;
  return static_cast<Precision>(value->choice({precision_names.begin(), precision_names.end()}));
}

std::vector<Node> one_or_many(const Node* node) {
  if (node == nullptr) return {};
  return node->is_scalar() ? std::vector<Node>{*node} : node->items();
}

template <class Choice, std::size_t Count>
std::vector<Choice> choices_of(const Node& node, const std::array<std::string_view, Count>& names) {
  std::vector<Choice> choices;
  for (const Node& one : one_or_many(&node))
    choices.push_back(static_cast<Choice>(one.choice({names.begin(), names.end()})));
  return choices;
}

Condition read_condition(const Node& form) {
  Condition condition;
  if (const Node* kinds = form.find("on")) condition.kinds = choices_of<DeviceKind>(*kinds, device_kind_names);
  for (const Node& name : one_or_many(form.find("architecture"))) condition.architectures.push_back(name.text());
  if (const Node* port = form.find("port")) condition.port = port->boolean();
  return condition;
}

void add_new_texts(const Node* texts, std::vector<std::string>& all) {
  for (const Node& text : one_or_many(texts)) {
    if (std::ranges::find(all, text.text()) == all.end()) all.push_back(text.text());
  }
}

// NOLINTBEGIN(misc-no-recursion): phases nest, and limits::include_depth bounds it
/// Builds the tree of a document, in which it puts each included workload in place of its name.
class WorkloadReader {
 public:
  explicit WorkloadReader(Program& program) : program_(program), graph_(program.algebra.graph) {}

  Part read_file(Node& document, const std::vector<Parameter>& parameters, std::span<const formula::Id> values,
                 Surroundings around) {
    Scope builtins(graph_);
    builtins.bind("word", word(around));
    Scope scope(graph_, &builtins);
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      scope.bind(parameters[i].name, given_or_default(parameters[i], values[i], document, scope));
      if (parameters[i].only) require_value(parameters[i], values[i], document.at("parameters").location());
    }
    add_new_texts(document.find("missing"), program_.missing);
    if (!one_or_many(document.find("missing")).empty()) around.notes.add(Note::missing_work);
    return read_body(document, {"format", "parameters", "missing", "requires"}, scope, around);
  }

 private:
  formula::Id word(const Surroundings& around) {
    if (around.precision) return graph_.constant(element_bytes(*around.precision));
    return graph_.input(static_cast<formula::Id>(program_.algebra.parameters.size()));
  }

  formula::Id given_or_default(const Parameter& parameter, formula::Id value, const Node& document, Scope& scope) {
    if (parameter.default_formula.empty()) return value;
    const formula::Id usual = scope.parse(document.at("parameters").at(parameter.name).at("default_formula"));
    const formula::Id is_given = graph_.apply(formula::Op::less, value, graph_.constant(left_to_formula));
    return graph_.apply(formula::Op::choose, is_given, value, usual);
  }

  void require(formula::Id condition, std::string because, const Location& where) {
    const Formulas<double> holds(program_.algebra, {{0, condition, max_count, where}}, 0, program_.precision, where);
    program_.requirements.push_back({holds, std::move(because), where});
  }

  void require_value(const Parameter& parameter, formula::Id value, const Location& where) {
    require(graph_.apply(formula::Op::equal, value, graph_.constant(*parameter.only)),
            fmt::format("{} was analysed for {}={} alone; analyse the source again for another size", program_.name,
                        parameter.name, number_text(*parameter.only)),
            where);
  }

  void read_requirements(const Node* list, Scope& scope) {
    if (list == nullptr) return;
    for (const Node& map : list->items()) {
      map.allow_keys({"holds", "because"});
      require(scope.parse(map.at("holds")), map.at("because").text(), map.location());
    }
  }

  Part read_body(Node& map, const Keys& own_keys, Scope& scope, Surroundings around) {
    const Keys keys =
        joined_keys(own_keys, {"name", "description", "precision", "as_written", "define", "notes", "host_s"});
    const Keys branches{"phases", "forms", "workload"};
    const auto branch = std::ranges::find_if(branches, [&](std::string_view key) { return map.find(key) != nullptr; });
    const Node* communication = map.find("communication");
    if (branch != branches.end()) map.allow_keys(joined_keys(joined_keys(keys, shared_keys()), {*branch, "params"}));
    if (communication != nullptr) map.allow_keys(joined_keys(keys, {"communication"}));
    map.allow_keys(joined_keys(joined_keys(joined_keys(keys, leaf_keys()), branches), {"params", "communication"}));
    if (const Node* params = map.find("params"); params != nullptr && map.find("workload") == nullptr) {
      params->fail("belongs beside `workload`; a workload's own are its `parameters`");
    }

    scope.define(map.find("define"));
    add_new_texts(map.find("notes"), program_.notes);
    read_requirements(map.find("requires"), scope);
    if (const Node* flag = map.find("as_written")) around.as_written = flag->boolean();
    if (const Node* seconds = map.find("host_s"))
      around.host_s = FieldFormula{0, scope.parse(*seconds), max_count, seconds->location()};
    if (branch == branches.end()) {
      count_leaf(map);
      if (communication != nullptr) return {read_collective(program_, *communication, scope, around)};
      return {read_leaf(program_, map, scope, around)};
    }
    share_fields(map, scope, around);
    if (*branch == "workload") return read_included(map, scope, around);
    const Node& list = map.at(*branch);
    if (list.items().empty()) list.fail(fmt::format("needs at least one {}", *branch == "phases" ? "phase" : "form"));
    Node complete = Node::list();
    Part part =
        *branch == "phases" ? read_sequence(list, scope, around, complete) : read_forms(list, scope, around, complete);
    map.set(*branch, std::move(complete));
    return part;
  }

  void count_leaf(const Node& map) {
    if (++phases_ > max_phases) map.fail(fmt::format("a workload can have at most {} phases", max_phases));
    if (++leaves_ > max_leaves) map.fail(fmt::format("all forms together can have at most {} phases", max_leaves));
  }

  void share_fields(const Node& map, Scope& scope, Surroundings& around) const {
    if (++around.depth > limits::include_depth) map.fail("phases nest too deeply; does a workload include itself?");
    for (const std::string_view key : shared_keys()) {
      if (const Node* text = map.find(key))
        around.shared.insert(around.shared.begin(), read_work_field(key, *text, scope));
    }
    if (!around.transfer_group && (map.find("to_device_bytes") != nullptr || map.find("to_host_bytes") != nullptr)) {
      around.transfer_group = leaves_;
    }
  }

  Part read_entry(Node& map, const Keys& own_keys, Scope& outer, Surroundings around) {
    Scope scope(graph_, &outer);
    if (const std::optional<Precision> precision = read_precision(map)) {
      around.precision = precision;
      scope.bind("word", word(around));
    }
    return read_body(map, own_keys, scope, around);
  }

  Part read_sequence(const Node& list, Scope& scope, const Surroundings& around, Node& complete) {
    Sequence sequence;
    for (Node map : list.items()) {
      Surroundings inner = around;
      const std::string name = text_or(map, "name", fmt::format("phase {}", sequence.parts.size() + 1));
      inner.name = around.name.empty() ? name : around.name + "/" + name;
      sequence.parts.push_back(read_entry(map, {}, scope, inner));
      complete.push(std::move(map));
    }
    return {std::move(sequence)};
  }

  Part read_forms(const Node& list, Scope& scope, Surroundings around, Node& complete) {
    constexpr std::size_t most_nested_forms = 4;  // For a port, each level prices those inside it twice.
    if (++around.forms_depth > most_nested_forms) list.fail("forms nest too deeply");
    Forms forms{around.name.empty() ? program_.name : around.name};
    const std::size_t phases_before = phases_;
    std::size_t most_phases = phases_;
    for (Node map : list.items()) {
      Surroundings inner = around;
      if (const Node* flag = map.find("ported"); flag != nullptr && flag->boolean()) inner.notes.add(Note::ported);
      phases_ = phases_before;
      forms.parts.push_back(read_entry(map, {"ported", "on", "architecture", "port"}, scope, inner));
      forms.conditions.push_back(read_condition(map));
      most_phases = std::max(most_phases, phases_);
      complete.push(std::move(map));
    }
    phases_ = most_phases;
    if (!forms.conditions.back().is_empty())
      list.items().back().fail("the last form is for all targets, so it takes no condition");
    return {std::move(forms)};
  }

  Part read_included(Node& map, Scope& scope, Surroundings around) {
    const Node& target = map.at("workload");
    Node document = target.is_map() ? target : included_file(target);
    const std::vector<Parameter> parameters = read_parameters(document);
    const Node given = map.find("params") != nullptr ? map.at("params") : Node::map();
    Keys names;
    for (const Parameter& parameter : parameters) names.emplace_back(parameter.name);
    given.allow_keys(names);

    std::vector<formula::Id> values;
    for (const Parameter& parameter : parameters) {
      const Node* text = given.find(parameter.name);
      const double* usual = value_if_absent(parameter);
      if (text == nullptr && usual == nullptr) target.fail("needs " + quote(parameter.name) + " in `params`");
      values.push_back(text != nullptr ? scope.parse(*text) : graph_.constant(*usual));
    }
    around.as_written = false;
    Part part = read_file(document, parameters, values, around);
    map.set("workload", std::move(document));
    return part;
  }

  const Node& included_file(const Node& name) {
    const Entry entry = find_entry(Category::workload, name.text(), name.location());
    included_bytes_ += entry.text.size();
    if (included_bytes_ > limits::file_bytes) name.fail("the included workloads are too large, taken together");
    const auto [place, is_new] = files_.try_emplace(entry.file);
    if (is_new) place->second = parse_entry(entry, Category::workload);
    return place->second;
  }

  Program& program_;
  formula::Graph& graph_;
  std::size_t phases_ = 0;  ///< In the longest form so far.
  std::size_t leaves_ = 0;
  std::map<std::string, Node> files_;
  std::size_t included_bytes_ = 0;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

Workload read_workload(const Node& document, const std::string& name) {
  auto program = std::make_shared<Program>();
  program->name = text_or(document, "name", name);
  program->description = text_or(document, "description", "");
  program->precision = read_precision(document).value_or(Precision::fp64);
  const std::vector<Parameter>& parameters = program->algebra.parameters = read_parameters(document);
  std::vector<formula::Id> inputs;
  for (formula::Id i = 0; i < parameters.size(); ++i) {
    inputs.push_back(program->algebra.graph.input(i));
    if (const auto& ends = parameters[i].guess) program->guesses.push_back({i, (*ends)[0], (*ends)[1]});
  }
  program->document = document;
  program->root = WorkloadReader(*program).read_file(program->document, parameters, inputs, {});
  program->document.set("name", program->name);
  const Leaf* leaf = std::get_if<Leaf>(&program->root.node);
  if (leaf != nullptr && leaf->is_plain() && !leaf->states_repeats && program->guesses.empty() &&
      program->requirements.empty()) {
    program->lone_leaf = leaf;
    const std::vector<Parameter>& all = program->algebra.parameters;
    const auto optional = std::find_if(all.rbegin(), all.rend(), std::mem_fn(&Parameter::required)).base();
    std::vector<double> defaults;
    std::transform(optional, all.end(), std::back_inserter(defaults),
                   [](const Parameter& one) { return *value_if_absent(one); });
    program->usual_parameters = all.size() - defaults.size();
    program->usual_counts = leaf->counts.with_last_parameters(program->algebra, std::move(defaults));
  }
  return Workload(std::move(program));
}

}  // namespace detail

Workload load_workload(std::string_view name_or_path) {
  if (is_source_file(name_or_path)) return load_workload_with(name_or_path, {});
  const Entry entry = find_entry(Category::workload, name_or_path);
  return detail::read_workload(parse_entry(entry, Category::workload), entry.name);
}

Workload parse_workload(std::string_view text, std::string_view origin) {
  const std::string file(origin);
  const Node document = parse_yaml(clean_text(std::string(text), file), file);
  check_format(document, category_name(Category::workload));
  return detail::read_workload(document, "workload");
}

std::vector<std::string> workload_names() { return entry_names(Category::workload); }

}  // namespace roofcast
