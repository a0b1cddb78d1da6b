#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "program/neural/network.hpp"

// A network as the kernels that run it: calls of the catalogue's workloads.

namespace roofcast::neural {

struct Call {
  std::string workload;  ///< Of the catalogue; or a collective, whose one parameter is `bytes`.
  std::map<std::string, Extent> params;
  DataType type;
  Extent repeats = 1;
  bool communicates = false;
};

/// What a kernel reads or writes of the tensor that owns the memory.
struct Access {
  const Tensor* storage = nullptr;
  Extent bytes;
};

struct Kernel {
  std::string name;
  Call call;
  std::vector<Access> reads;
  std::vector<Access> writes;
  std::vector<Call> backward;  ///< What its gradients take.
  bool keeps_inputs = true;    ///< For them.
  bool is_pointwise = false;
  bool is_gradient = false;
};

struct Kernels {
  DataType type;  ///< That of most of the arithmetic. It follows the workload's precision.
  std::vector<Kernel> all;
  std::map<const Tensor*, Extent> weights;  ///< The bytes of each initializer that is used.
  std::set<const Tensor*> results;          ///< The memory of the outputs.
  Extent cache_bytes;                       ///< Of all keys and values.
  std::set<std::string> missing;
  std::deque<Tensor> copies;  ///< That the graph lacks.

  [[nodiscard]] Extent element_bytes(DataType of) const;
  [[nodiscard]] Extent bytes(const Tensor& tensor) const { return tensor.elements() * element_bytes(tensor.type); }
  [[nodiscard]] Extent weight_bytes() const;
};

/// The name by which the formulas know the size of an element of Kernels::type.
inline constexpr const char* word_name = "network_word";

struct LoweringOptions {
  bool training = false;
  bool splits_tensors = false;          ///< Among `ranks`.
  std::optional<Extent> cached_tokens;  ///< That attention reads beside those in the graph.
};

[[nodiscard]] Kernels lower(const Network& network, const std::vector<Operation*>& nodes,
                            const LoweringOptions& options);

/// Joins each pointwise kernel to the one that gives its last input.
void fuse(Kernels& kernels);

/// Appends the gradients and a step of Adam.
void add_training(Kernels& kernels, bool sums_over_ranks);

/// Formulas, of which the largest is the most memory that tensors other than weights occupy at once.
[[nodiscard]] Extents peak_bytes(const Kernels& kernels, const Network& network, bool training);

[[nodiscard]] inline Extent per_rank() { return Extent::symbol("(1 / ranks)", 1); }

}  // namespace roofcast::neural
