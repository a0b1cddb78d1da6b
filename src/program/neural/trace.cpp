// From the file's graph to one with shapes.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>
#include <unordered_map>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "program/neural/shapes.hpp"

namespace roofcast::neural {
namespace {

using Origin = Tensor::Origin;

/// The tensors of a graph by name. A branch also sees those around it.
struct Names {
  const Names* outer = nullptr;
  const Attributes* arguments = nullptr;  ///< Of the function that is being inlined.
  std::unordered_map<std::string, Tensor*> own;

  [[nodiscard]] Tensor* const* find(const std::string& name) const {
    for (const Names* names = this; names != nullptr; names = names->outer) {
      if (const auto found = names->own.find(name); found != names->own.end()) return &found->second;
    }
    return nullptr;
  }
};

std::string as_formula_name(std::string_view given) {
  constexpr std::size_t longest = 100;
  std::string name(given.substr(0, longest));
  std::ranges::replace_if(
      name, [](unsigned char letter) { return letter > 'z' || std::isalnum(letter) == 0; }, '_');
  const bool is_taken =
      is_among(name, "word network_word host_us ranks weights min max ceil floor sqrt log2 abs mod gcd if");
  return name.empty() || is_digit(name[0]) || is_taken ? "size_" + name : name;
}

/// A file may declare its weights as inputs. They are those that a layer takes in a weight's place.
std::set<std::string> names_in_weights_places(const OnnxGraph& graph) {
  std::set<std::string> names;
  for (auto node = graph.nodes.rbegin(); node != graph.nodes.rend(); ++node) {
    const bool is_layer = is_among(node->operation, convolutions) || node->operation.ends_with("Normalization") ||
                          is_among(node->operation, "Gemm MatMul LSTM GRU RNN");
    if (node->inputs.empty()) continue;
    if (is_layer) names.insert(node->inputs.begin() + 1, node->inputs.end());
    const bool passes_on = is_among(node->operation, "Transpose Identity") && names.contains(node->outputs[0]);
    if (passes_on || node->operation == "Gather") names.insert(node->inputs[0]);
  }
  return names;
}

// NOLINTBEGIN(misc-no-recursion): limits::include_depth bounds how deeply functions and branches nest
class Tracer {
 public:
  Tracer(const OnnxModel& model, const Bindings& bindings) : model_(model), bindings_(bindings) {
    network_.path = model.path;
    for (const auto* list : {&model.graph.others, &model.graph.outputs}) {
      for (const DeclaredTensor& declared : *list) declared_[declared.name] = &declared;
    }
  }

  Network run() && {
    Names names;
    add_initializers(model_.graph, names);
    const std::set<std::string> weights = names_in_weights_places(model_.graph);
    const bool declares_weights =
        std::ranges::none_of(network_.tensors, [](const Tensor& one) { return one.rank() > 1; });
    for (const DeclaredTensor& input : model_.graph.inputs) {
      if (names.find(input.name) != nullptr) continue;
      network_.at({.name = input.name, .type = "input"}, [&] {
        names.own[input.name] =
            &add_input(input, declares_weights && !network_.inputs.empty() && weights.contains(input.name));
      });
    }
    network_.outputs = run_graph(model_.graph, names, 0);
    return std::move(network_);
  }

 private:
  Tensor& add_stored(const StoredTensor& stored) {
    Tensor& tensor = network_.tensors.emplace_back(Tensor{stored.type, {stored.shape.begin(), stored.shape.end()}});
    if (stored.values) tensor.values.emplace(stored.values->begin(), stored.values->end());
    tensor.is_triangular = stored.is_triangular;
    const bool is_table = stored.type == bool_type || stored.type == int64_type;
    if (!is_table && tensor.elements() != 1) make_weight(tensor);
    return tensor;
  }

  static void make_weight(Tensor& tensor) {
    tensor.origin = Origin::weight;
    tensor.stored = {&tensor};
  }

  void add_initializers(const OnnxGraph& graph, Names& names) {
    for (const StoredTensor& stored : graph.initializers) names.own[stored.name] = &add_stored(stored);
  }

  /// Its sample is unlike the others', and survives a network's halvings.
  Extent dimension(const std::string& name) {
    std::vector<std::string>& known = network_.dimensions;
    const auto place = static_cast<std::size_t>(std::ranges::find(known, name) - known.begin());
    if (place == known.size()) known.push_back(name);
    const auto bound = bindings_.find(name);
    return bound != bindings_.end() ? bound->second : Extent::symbol(name, 32 * (7 + 2 * static_cast<double>(place)));
  }

  /// Exporters write sums and products of names, such as "past_length + 1".
  Extent dimension_formula(std::string_view text) {
    if (text.find_first_of("(/") != std::string_view::npos) return dimension(as_formula_name(text));
    Extent sum;
    for (const std::string_view term : split(text, "+")) {
      Extent part = 1;
      for (const std::string_view factor : split(term, "*")) {
        const std::optional<double> number = to_number(factor);
        part = part * (number ? *number : dimension(as_formula_name(factor)));
      }
      sum = sum + part;
    }
    return sum;
  }

  Tensor& add_input(const DeclaredTensor& input, bool may_be_weight) {
    if (!input.shape) throw NodeFault("it is no tensor of a stated number of axes");
    Tensor& tensor = network_.tensors.emplace_back(Tensor{.type = input.type, .origin = Origin::data});
    for (const DeclaredTensor::Dimension& size : *input.shape) {
      const auto* name = std::get_if<std::string>(&size);
      if (name == nullptr) {
        tensor.shape.emplace_back(std::get<double>(size));
      } else if (name->empty() || *name == "?" || to_number(*name).value_or(0) < 0) {
        tensor.shape.push_back(dimension(
            tensor.shape.empty() ? "batch" : as_formula_name(fmt::format("{}_{}", input.name, tensor.rank()))));
      } else {
        tensor.shape.push_back(dimension_formula(*name));
      }
    }
    may_be_weight&& tensor.type.is_real() && tensor.elements().constant() ? make_weight(tensor)
                                                                          : network_.inputs.push_back(&tensor);
    return tensor;
  }

  std::vector<Tensor*> run_graph(const OnnxGraph& graph, Names& names, std::size_t depth) {
    for (const OnnxNode& node : graph.nodes) {
      Operation operation{node.name.empty() ? node.outputs[0] : node.name, node.operation, model_.opset};
      network_.at(operation, [&] {
        if (++nodes_ > limits::network_nodes)
          throw NodeFault(fmt::format("a network has at most {} nodes", limits::network_nodes));
        if (depth > limits::include_depth) throw NodeFault("functions and branches nest too deeply");
        bind(node, names, operation);
        const std::vector<Tensor*> outputs = run_node(node, operation, names, depth);
        for (std::size_t i = 0; i < std::min(outputs.size(), node.outputs.size()); ++i)
          names.own[node.outputs[i]] = outputs[i];
      });
    }
    std::vector<Tensor*> outputs;
    for (const DeclaredTensor& output : graph.outputs) {
      Tensor* const* found = names.find(output.name);
      if (found == nullptr || *found == nullptr)
        network_.refuse({.name = output.name, .type = "output"}, "no node gives it");
      outputs.push_back(*found);
    }
    return outputs;
  }

  static void bind(const OnnxNode& node, const Names& names, Operation& operation) {
    for (const std::string& input : node.inputs) {
      Tensor* const* found = input.empty() ? nullptr : names.find(input);
      if (found == nullptr && !input.empty())
        throw NodeFault(fmt::format("no earlier node gives its input {}", quote(input)));
      operation.inputs.push_back(found != nullptr ? *found : nullptr);
    }
    for (const auto& [key, attribute] : node.attributes) {
      if (attribute.reference.empty()) {
        if (attribute.graphs.empty()) operation.attributes[key] = attribute;
      } else if (names.arguments != nullptr && names.arguments->contains(attribute.reference)) {
        operation.attributes[key] = names.arguments->at(attribute.reference);
      }
    }
  }

  std::vector<Tensor*> run_node(const OnnxNode& node, Operation& operation, const Names& names, std::size_t depth) {
    if (const auto function = model_.functions.find({node.domain, node.operation});
        function != model_.functions.end()) {
      const OnnxGraph& body = function->second;
      operation.attributes.insert(body.defaults.begin(), body.defaults.end());
      operation.inputs.resize(body.inputs.size());
      Names inner{.arguments = &operation.attributes};
      for (std::size_t i = 0; i < body.inputs.size(); ++i) inner.own[body.inputs[i].name] = operation.inputs[i];
      return run_graph(body, inner, depth + 1);
    }
    if (node.operation == "If" && operation.in(0).values) {
      const auto branch = node.attributes.find(product(*operation.in(0).values) != 0 ? "then_branch" : "else_branch");
      if (branch == node.attributes.end() || branch->second.graphs.empty()) throw NodeFault("it lacks a branch");
      Names inner{&names, names.arguments};
      add_initializers(branch->second.graphs[0], inner);
      return run_graph(branch->second.graphs[0], inner, depth + 1);
    }
    if (node.operation == "Constant") return {&add_stored(constant_of(operation))};
    if (node.operation == "SplitToSequence" && split_to_sequence(node, operation)) return {operation.outputs[0]};
    if (const auto parts = node.operation == "SequenceAt" ? sequences_.find(&operation.in(0)) : sequences_.end();
        parts != sequences_.end() && operation.in(1).values) {
      const double place = product(*operation.in(1).values).sample();
      const auto count = static_cast<double>(parts->second.size());
      if (!(place >= -count && place < count)) throw NodeFault("its position lies outside the sequence");
      return {parts->second[static_cast<std::size_t>(place < 0 ? place + count : place)]};
    }
    infer(node, operation, depth == 0);
    return operation.outputs;
  }

  /// Makes it a Split, whose first output stands for the sequence. False if the number of parts is not known.
  bool split_to_sequence(const OnnxNode& node, Operation& operation) {
    const Tensor* sizes = operation.optional_input(1);
    if (sizes == nullptr || !sizes->values || sizes->values->empty() || !operation.in(0).has_shape) return false;
    std::size_t parts = sizes->values->size();
    if (sizes->rank() == 0) {
      const Extent& whole = operation.in(0).size(operation.number("axis", 0));
      const Extent& each = sizes->values->front();
      if (!whole.constant() || !each.constant() || !(each.sample() >= 1 && whole.sample() >= 1) ||
          whole.sample() > each.sample() * most_known_values) {
        return false;
      }
      std::vector<double>& lengths = operation.attributes["split"].numbers = {};
      while (static_cast<double>(lengths.size()) * each.sample() < whole.sample())
        lengths.push_back(
            std::min(each.sample(), whole.sample() - static_cast<double>(lengths.size()) * each.sample()));
      parts = lengths.size();
    }
    OnnxNode split = node;
    split.outputs.resize(parts);
    operation.type = "Split";
    infer(split, operation, false);
    sequences_[operation.outputs[0]] = operation.outputs;
    return true;
  }

  static StoredTensor constant_of(const Operation& operation) {
    if (operation.attributes.empty()) throw NodeFault("it has no value");
    const auto& [key, value] = *operation.attributes.begin();
    if (value.tensor) return *value.tensor;
    StoredTensor stored{.type = key.starts_with("value_int") ? int64_type : float_type, .values = value.numbers};
    if (key.ends_with('s')) stored.shape = {static_cast<double>(value.numbers.size())};
    if (stored.shape.empty()) stored.values->resize(1);
    return stored;
  }

  /// What all outputs start as.
  static Tensor inherited(const Operation& operation) {
    Tensor result;
    if (const Tensor* first = operation.optional_input(0)) result = {first->type, first->shape};
    for (const Tensor* input : operation.inputs) {
      if (input == nullptr) continue;
      result.has_shape = result.has_shape && input->has_shape;
      if (is_among(operation.type, "Shape Size") || (operation.type == "CastLike" && input != operation.inputs[0]))
        continue;
      result.origin = std::max(result.origin, input->origin);
      result.is_triangular = result.is_triangular || (input->is_triangular && operation.type != "Softmax");
      if (result.stored.size() < most_known_values)
        result.stored.insert(result.stored.end(), input->stored.begin(), input->stored.end());
    }
    if (result.is_data()) result.stored.clear();
    return result;
  }

  /// Takes the shape that the file declares, if it has only sizes and known names.
  void take_declared_shape(const std::string& name, Tensor& tensor) {
    const auto found = declared_.find(name);
    if (found == declared_.end() || !found->second->shape) return;
    Extents shape;
    for (const DeclaredTensor::Dimension& size : *found->second->shape) {
      const auto* named = std::get_if<std::string>(&size);
      if (named != nullptr && std::ranges::count(network_.dimensions, as_formula_name(*named)) == 0) return;
      shape.push_back(named != nullptr ? dimension(as_formula_name(*named)) : std::get<double>(size));
    }
    tensor.type = found->second->type;
    tensor.shape = std::move(shape);
    tensor.has_shape = true;
  }

  void infer(const OnnxNode& node, Operation& operation, bool is_declared) {
    const Tensor start = inherited(operation);
    for (std::size_t i = 0; i < node.outputs.size(); ++i)
      operation.outputs.push_back(&network_.tensors.emplace_back(start));
    // ONNX Runtime's own operators are known by name, but its Attention differs from the standard's.
    const bool is_standard = node.domain.empty() || node.domain == "ai.onnx" ||
                             (node.domain == "com.microsoft" && node.operation != "Attention");
    try {
      operation.is_known = start.has_shape && is_standard &&
                           (infer_elementwise(operation) || infer_movement(operation) || infer_layer(operation));
    } catch (const NeedsValues&) {
      operation.is_known = false;
    }
    for (std::size_t i = 0; i < node.outputs.size(); ++i) {
      Tensor& output = *operation.outputs[i];
      if (!operation.is_known) {
        output = {.type = start.type, .origin = Origin::data, .has_shape = false};
        if (is_declared) take_declared_shape(node.outputs[i], output);
      }
      const auto is_impossible = [](const Extent& size) {
        return size.constant() && !(size.sample() >= 0 && size.sample() < 1e18);
      };
      if (output.rank() > limits::tensor_rank || std::ranges::any_of(output.shape, is_impossible))
        throw NodeFault("no tensor can have the shape of its result");
    }
    if (!operation.out().is_data()) return;
    Operation& kept = network_.operations.emplace_back(operation);
    for (Tensor* output : kept.outputs) output->producer = &kept;
  }

  const OnnxModel& model_;
  const Bindings& bindings_;
  std::unordered_map<std::string, const DeclaredTensor*> declared_;
  std::unordered_map<const Tensor*, std::vector<Tensor*>> sequences_;
  Network network_;
  std::size_t nodes_ = 0;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

Network trace(const OnnxModel& model, const Bindings& bindings) { return Tracer(model, bindings).run(); }

}  // namespace roofcast::neural
