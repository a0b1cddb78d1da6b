#include "hardware/operators.hpp"

#include <vector>

#include "base/text.hpp"

namespace roofcast::detail {
namespace {

std::string_view listed_traits(Operator family) {
  using enum Operator;
  switch (family) {
    case gemm:
    case batched_gemm:
    case gemv:
      return "work m n k batch results alignment multiple layout";
    case fft:
      return "work n batch odd rough";
    case rfft:
    case fftn:
      return "work n batch odd rough axes real";
    case syrk:
      return "work n k";
    case potrf:
      return "work n";
    case trsm:
    case getrf:
    case geqrf:
      return "work m n";
    case scan:
    case sort:
      return "work n rows aspect";
    case reduce:
    case softmax:
    case layernorm:
      return "work n rows multiple";
    case spmv_csr:
    case spmv_coo:
    case spmv_ell:
      return "work n entries nnz_per_row longest_row imbalance scattered window";
    case conv2d:
    case plain_conv2d:
      return "work batch channels filters pixels positions depth kernel stride groups multiple channels_last backward "
             "tiles pixel_multiple";
    case depthwise:
      return "work batch channels pixels width kernel stride channels_last backward";
    case attention:
      return "work n keys sequences head_size causal masked grouped multiple backward";
    case batchnorm:
      return "work batch channels n training";
    case pool2d:
      return "work pixels kernel stride average";
    case elementwise:
      break;
  }
  return "work n inputs maths strided";
}

}  // namespace

std::span<const std::string_view> trait_names(Operator family) {
  static const auto all = [] {
    std::array<std::vector<std::string_view>, operator_names.size()> names;
    for (std::size_t i = 0; i < names.size(); ++i) names[i] = split(listed_traits(static_cast<Operator>(i)));
    return names;
  }();
  return all[index_of(family)];
}

}  // namespace roofcast::detail
