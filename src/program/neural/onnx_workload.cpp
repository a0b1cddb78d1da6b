#include "program/neural/onnx_workload.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "base/document.hpp"
#include "base/text.hpp"
#include "program/neural/kernel.hpp"
#include "program/neural/layer_calls.hpp"
#include "program/neural/patterns.hpp"

namespace roofcast::neural {
namespace {

// These and host_calls() are fitted to eager PyTorch 2.11 on a virtual Xeon; docs/neural-networks.md has the method.
constexpr double eager_call_us = 15;

/// What the host spends on a kernel, over what it spends on an element-wise one.
double host_calls(const Kernel& kernel) {
  if (kernel.is_gradient) return 2.85;
  if (is_among(kernel.call.workload, "gemm conv2d attention")) return 2.5;
  return is_among(kernel.call.workload, "layernorm batchnorm") ? 2 : 1;
}

/// The named dimension that `size` is, if it is one.
std::optional<std::string> named_dimension(const Network& network, const Extent& size) {
  const std::string text = size.text();
  return std::ranges::count(network.dimensions, text) > 0 ? std::optional(text) : std::nullopt;
}

/// What the options make of the named dimensions.
struct Rewrite {
  Bindings bindings;
  LoweringOptions lowering;
  std::vector<std::string> notes;
};

/// The queries of the last attention that is causal, or else of the last of all, become one token.
void decode_one_token(Network& network, Rewrite& rewrite) {
  std::optional<Call> found;
  for (const Operation* node : join_patterns(network, {.any_attention = true})) {
    if (!node->is_known || (node->type != "Attention" && node->type != joined_attention)) continue;
    Call call = attention_call(*node);
    if (!found || call.params.contains("causal") || !found->params.contains("causal")) found = std::move(call);
  }
  if (!found) throw NodeFault("it has no attention, and so no decode phase");
  const Extent& tokens = found->params.at("n");
  if (tokens == 1) return;
  const std::optional<std::string> name = named_dimension(network, tokens);
  if (!name)
    throw NodeFault(
        fmt::format("its sequences have {} tokens; to decode, export it with that axis named", tokens.text()));
  rewrite.bindings[*name] = 1;
  if (found->params.contains("keys")) return;
  rewrite.lowering.cached_tokens = tokens - 1;
  rewrite.notes.push_back(fmt::format("This is one new token of each sequence, which then has `{}` tokens.", *name));
}

void divide_batch(const Network& network, Rewrite& rewrite) {
  const bool has_axis = !network.inputs.empty() && network.inputs[0]->rank() > 0;
  const std::optional<std::string> name =
      has_axis ? named_dimension(network, network.inputs[0]->size(0)) : std::nullopt;
  if (!name) {
    rewrite.notes.emplace_back("The first axis of the input is not named, so each rank runs a whole batch.");
    return;
  }
  rewrite.bindings.try_emplace(
      *name, Extent::symbol(fmt::format("ceil({} / ranks)", *name), network.inputs[0]->size(0).sample()));
}

Node parameters_of(const Network& network, const Rewrite& rewrite, const NetworkOptions& options) {
  Node parameters = Node::map();
  for (const std::string& name : network.dimensions) {
    const auto bound = rewrite.bindings.find(name);
    const bool is_unused = bound != rewrite.bindings.end() && bound->second == 1 && !rewrite.lowering.cached_tokens;
    Node parameter = Node::map().set("description", "a named dimension");
    if (is_unused || to_lower(name).find("batch") != std::string::npos) parameter.set("default", 1);
    parameters.append(name, std::move(parameter));
  }
  Node host = Node::map().set("description", "microseconds in which the host issues an element-wise kernel");
  host.set("default", options.fuse ? 0 : eager_call_us);
  parameters.append("host_us", std::move(host));
  if (options.parallel != Parallelism::none) {
    parameters.append("ranks", Node::map().set("description", "devices that share the work").set("default", 1));
  }
  return parameters;
}

/// What must stay in the caches for a kernel to find its data there. A weight was last read a whole pass ago.
Extent working_set(const Kernel& kernel) {
  Extent own;
  Extent weights;
  for (const auto* accesses : {&kernel.reads, &kernel.writes}) {
    for (const Access& access : *accesses) {
      own = own + access.bytes;
      if (access.storage != nullptr && access.storage->origin == Tensor::Origin::weight)
        weights = weights + access.bytes;
    }
  }
  if (kernel.call.workload == "attention" && kernel.call.params.contains("keys"))
    return own + Extent::symbol("weights", 1);
  if (weights == 0 || !is_among(kernel.call.workload, "gemm conv2d")) return own;
  return own + Extent::symbol(fmt::format("weights * (2 * ({}) > {})", weights.text(), own.text()), 1);
}

/// Kernels that are the same call are one phase.
Node phases_of(const Kernels& kernels) {
  struct Phase {
    const Kernel* first;
    Node node;
    Extent repeats;
    int count = 0;
  };
  std::vector<Phase> phases;
  std::map<std::string, std::size_t> places;
  for (const Kernel& kernel : kernels.all) {
    const Call& call = kernel.call;
    Node params = Node::map();
    for (const auto& [name, value] : call.params) params.append(name, value.text());
    Node node = Node::map().set("name", "");
    if (call.communicates) {
      node.set("communication", params.set("operation", call.workload));
    } else {
      node.set("workload", call.workload).set("params", params).set("working_set_bytes", working_set(kernel).text());
      node.set("host_s", fmt::format("{}e-6 * host_us", host_calls(kernel)));
      if (call.type != kernels.type) node.set("precision", name(call.type.precision()));
    }
    const auto [place, is_new] = places.try_emplace(to_json(node), phases.size());
    if (is_new) phases.push_back({&kernel, std::move(node)});
    Phase& phase = phases[place->second];
    phase.repeats = phase.repeats + call.repeats;
    ++phase.count;
  }
  Node list = Node::list();
  for (Phase& phase : phases) {
    const Call& call = phase.first->call;
    const std::string name = quote(phase.first->name);
    const std::string others = phase.count > 1 ? fmt::format(" and {} like it", phase.count - 1) : "";
    phase.node.set("name", fmt::format("{} {}{}", call.workload, name, others));
    if (call.communicates) {
      phase.node.child("communication").set("repeats", fmt::format("({}) * (ranks > 1)", phase.repeats.text()));
    } else if (phase.repeats != 1) {
      phase.node.set("repeats", phase.repeats.text());
    }
    list.push(std::move(phase.node));
  }
  if (phases.empty()) list.push(Node::map().set("name", "nothing").set("bytes", 0));
  return list;
}

std::string largest_of(const Extents& all) {
  std::vector<std::string> texts;
  for (const Extent& one : all) texts.push_back(one.text());
  return texts.size() == 1 ? texts[0] : fmt::format("max({})", fmt::join(texts, ", "));
}

std::string bytes_of(const std::vector<Tensor*>& tensors, const Kernels& kernels) {
  Extent sum;
  for (const Tensor* tensor : tensors) sum = sum + (tensor->has_shape ? kernels.bytes(*tensor) : 0);
  return sum.text();
}

Node document_of(const OnnxModel& model, const NetworkOptions& options) {
  const bool trains = options.phase == NetworkPhase::training;
  const bool caches = options.phase == NetworkPhase::prefill || options.phase == NetworkPhase::decode;
  Network network = trace(model);
  Rewrite rewrite{.lowering = {.training = trains, .splits_tensors = options.parallel == Parallelism::tensor}};
  if (options.phase == NetworkPhase::decode) decode_one_token(network, rewrite);
  if (options.parallel == Parallelism::data) divide_batch(network, rewrite);
  if (options.phase == NetworkPhase::decode || !rewrite.bindings.empty()) network = trace(model, rewrite.bindings);

  const Joins joins{.any_attention = options.fuse || caches, .rms_normalisation = options.fuse};
  Kernels kernels = lower(network, join_patterns(network, joins), rewrite.lowering);
  if (options.fuse) fuse(kernels);
  // Training keeps a gradient and two moments beside each weight.
  const std::string footprint =
      fmt::format("{} * weights + {} + {}", trains ? 4 : 1, (caches ? kernels.cache_bytes : 0).text(),
                  largest_of(peak_bytes(kernels, network, trains)));
  if (trains) add_training(kernels, options.parallel == Parallelism::data);

  if (!options.fuse) {
    rewrite.notes.emplace_back(
        "The host issues the kernels one by one, as eager PyTorch does. For a captured graph, set host_us=0.");
  }
  const auto convolves = [](const Kernel& kernel) { return kernel.call.workload == "conv2d"; };
  if (kernels.type == float_type && std::ranges::any_of(kernels.all, convolves)) {
    rewrite.notes.emplace_back(
        "PyTorch lets FP32 convolutions run in TF32 unless told not to; for that, ask for the precision tf32.");
  }

  Node document = new_document("workload");
  document.set("name", std::filesystem::path(model.path).stem().string())
      .set("description", fmt::format("A neural network: {}{}", name(options.phase), options.fuse ? ", fused" : ""))
      .set("precision", name(kernels.type.precision()))
      .set("parameters", parameters_of(network, rewrite, options));
  Node notes = Node::list();
  for (const std::string& note : rewrite.notes) notes.push(note);
  document.set("notes", std::move(notes));
  Node missing = Node::list();
  for (const std::string& type : kernels.missing) missing.push("the operator " + quote(type));
  if (!kernels.missing.empty()) document.set("missing", std::move(missing));
  return document.set("define", Node::map().set(word_name, "word").set("weights", kernels.weight_bytes().text()))
      .set("footprint_bytes", footprint)
      .set("to_device_bytes", bytes_of(network.inputs, kernels))
      .set("to_host_bytes", trains ? word_name : bytes_of(network.outputs, kernels))
      .set("phases", phases_of(kernels));
}

}  // namespace

Node onnx_workload(const std::string& path, const NetworkOptions& options) {
  try {
    return document_of(read_onnx(path), options);
  } catch (const NodeFault& fault) {
    throw InputError({.file = path, .key = "graph"}, fault.what());
  }
}

}  // namespace roofcast::neural
