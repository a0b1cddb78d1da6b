#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "roofcast/precision.hpp"

// The families of library calls. A device has figures for each, and may have measured corrections.

namespace roofcast::detail {

enum class Operator : std::uint8_t {
  gemm,
  batched_gemm,
  gemv,
  fft,
  rfft,
  fftn,
  syrk,
  trsm,
  potrf,
  getrf,
  geqrf,
  reduce,
  scan,
  sort,
  spmv_csr,
  spmv_coo,
  spmv_ell,
  conv2d,
  plain_conv2d,  ///< Only its figures are used: for a GPU that convolves without matrix units.
  depthwise,
  attention,
  softmax,
  layernorm,
  batchnorm,
  pool2d,
  elementwise,
};

inline constexpr std::array<std::string_view, 26> operator_names{
    "gemm",     "batched_gemm", "gemv",      "fft",    "rfft",         "fftn",      "syrk",
    "trsm",     "potrf",        "getrf",     "geqrf",  "reduce",       "scan",      "sort",
    "spmv_csr", "spmv_coo",     "spmv_ell",  "conv2d", "plain_conv2d", "depthwise", "attention",
    "softmax",  "layernorm",    "batchnorm", "pool2d", "elementwise"};

constexpr std::size_t index_of(Operator family) noexcept { return static_cast<std::size_t>(family); }

/// Those before it are told from a Work's `product` and `transform_length`, and have models of their own.
inline constexpr Operator first_named_operator = Operator::rfft;

/// Only products and convolutions round their operands to TF32.
constexpr Precision precision_run(Operator family, Precision asked) noexcept {
  const bool rounds = family <= Operator::gemv || family == Operator::conv2d;
  return asked == Precision::tf32 && !rounds ? Precision::fp32 : asked;
}

inline constexpr std::size_t max_traits = 15;

/// The numbers of a call by which a correction tells its shapes apart. The first is `work`: flops, or bytes if those
/// are more.
[[nodiscard]] std::span<const std::string_view> trait_names(Operator family);

}  // namespace roofcast::detail
