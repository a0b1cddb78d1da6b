#include <algorithm>

#include "base/text.hpp"
#include "hardware/device_schema.hpp"

namespace roofcast {
namespace {

struct TypicalOperator {
  detail::Operator family;
  OperatorFigures gpu;
  OperatorFigures cpu;
};

// Written by validation/fit_operators.py, from the fit rows of an H100 and of an Emerald Rapids Xeon. Counted in cycles
// and shares, they carry over to other devices. Each is: setup, step, element, arithmetic_share, traffic_share.
constexpr std::array<TypicalOperator, 22> typical_operators{{
    {detail::Operator::rfft, {4830, 2.92, 0.152, 1, 0.669}, {4550, 0.991, 0.425, 1, 0.483}},
    {detail::Operator::fftn, {7930, 1.97, 0.209, 1, 0.805}, {0.957, 0.196, 0.861, 1, 0.757}},
    {detail::Operator::syrk, {1000, 1, 0.02, 0.7, 0.9}, {120, 1, 1.22, 1.08, 1.1}},
    {detail::Operator::trsm, {7720, 517, 0.02, 0.713, 0.0752}, {6.21, 33.8, 6.59, 0.35, 1.1}},
    {detail::Operator::potrf, {73.5, 774, 0.02, 0.699, 0.0813}, {0.956, 0.111, 5.63, 0.596, 0.135}},
    {detail::Operator::getrf, {86.9, 3680, 0.02, 0.454, 0.0121}, {3.35, 0.443, 14.5, 0.502, 1.1}},
    {detail::Operator::geqrf, {184, 6620, 0.02, 0.109, 0.753}, {8.14, 748, 0.168, 0.516, 0.0407}},
    {detail::Operator::reduce, {1110, 0.239, 0.135, 1, 1.04}, {7.35, 0.697, 0.173, 1, 0.519}},
    {detail::Operator::scan, {3440, 2.5, 1.4, 1, 0.73}, {37.5, 2.03, 2.46, 1, 1.1}},
    {detail::Operator::sort, {367, 10100, 1.64, 1, 0.481}, {948000, 12.7, 19, 1, 0.993}},
    {detail::Operator::spmv_csr, {18900, 1.12, 0.632, 1, 0.999}, {17900, 1.65, 0.692, 1, 0.178}},
    {detail::Operator::spmv_coo, {1250, 1, 1.42, 1, 1.08}, {1000, 1, 0.5, 1, 0.9}},
    {detail::Operator::spmv_ell, {4.48, 470, 0.0145, 1, 0.904}, {1000, 1, 0.5, 1, 0.9}},
    {detail::Operator::conv2d, {0.314, 3790, 0.831, 0.533, 1.1}, {235000, 1.19, 2.91, 0.603, 0.502}},
    {detail::Operator::plain_conv2d, {277, 444, 0.909, 0.612, 1.1}, {235000, 1.16, 2.91, 0.603, 0.502}},
    {detail::Operator::depthwise, {1530, 1.12, 0.155, 1, 0.622}, {258000, 1, 0.182, 1, 0.299}},
    {detail::Operator::attention, {7560, 10.7, 0.0713, 0.745, 1.1}, {84100, 0.703, 3.54, 0.512, 1.1}},
    {detail::Operator::softmax, {637, 0.439, 0.471, 1, 1.1}, {9090, 0.0521, 2.37, 1, 1.1}},
    {detail::Operator::layernorm, {1820, 1.82, 0.266, 1, 0.971}, {15000, 2.38, 0.262, 1, 0.975}},
    {detail::Operator::batchnorm, {4320, 0.872, 0.57, 1, 1.1}, {38300, 8.63, 0.465, 1, 1.1}},
    {detail::Operator::pool2d, {1350, 1, 0.173, 1, 1.1}, {5320, 1, 5.65, 1, 0.915}},
    {detail::Operator::elementwise, {0.598, 1, 0.126, 1, 1.08}, {19500, 1, 0.122, 1, 1.08}},
}};

}  // namespace

OperatorFigures typical_operator(DeviceKind kind, detail::Operator family) {
  const TypicalOperator& typical = *std::ranges::find(typical_operators, family, &TypicalOperator::family);
  if (kind == DeviceKind::gpu || kind == DeviceKind::cpu) return kind == DeviceKind::gpu ? typical.gpu : typical.cpu;
  // Nothing was measured on the others. They wait as a CPU does, and their pipelines take an element as it arrives.
  return {.setup = typical.cpu.setup, .step = typical.cpu.step, .arithmetic_share = typical.cpu.arithmetic_share};
}

double typical_operator_figure(DeviceKind kind, std::string_view path) {
  const std::vector<std::string_view> keys = split(path, ".");
  const auto family = std::ranges::find(detail::operator_names, keys.at(1)) - detail::operator_names.begin();
  const OperatorFigures typical = typical_operator(kind, static_cast<detail::Operator>(family));
  if (keys.at(2) == "setup") return typical.setup;
  if (keys[2] == "step") return typical.step;
  if (keys[2] == "element") return typical.element;
  return keys[2] == "arithmetic_share" ? typical.arithmetic_share : typical.traffic_share;
}

FigureRows operator_figures() {
  using enum Dimension;
  constexpr Bounds share{.low = 1e-4, .high = 1.1};
  return {
      {.pattern = "operator.{O}.setup",
       .dimension = cycles,
       .meaning = "Starting a call, beyond the launch. What is typical of these five depends on the operator",
       .bounds = zero_or_more},
      {.pattern = "operator.{O}.step",
       .dimension = cycles,
       .meaning = "Each of its steps that wait for one another, such as a factorisation's columns",
       .bounds = zero_or_more},
      {.pattern = "operator.{O}.element",
       .dimension = cycles,
       .meaning = "Handling one element, for a core",
       .bounds = zero_or_more},
      {.pattern = "operator.{O}.arithmetic_share",
       .meaning = "Share of the sustained arithmetic rate that it reaches",
       .bounds = share},
      {.pattern = "operator.{O}.traffic_share", .meaning = "Share of the bandwidth that it reaches", .bounds = share},
      {.pattern = "library.awkward_length",
       .meaning = "How many times as long a transform takes whose length has a large prime factor",
       .bounds = one_or_more,
       .typical = {4, 3, 4, 1},
       .basis = "Bluestein's algorithm does two transforms of twice the length; for GPUs, read from an H100"},
      {.pattern = "library.winograd",
       .meaning = "How many times fewer products a 3 x 3 convolution takes on a GPU that does it without matrix units",
       .bounds = one_or_more,
       .typical = {.gpu = 2.25},
       .basis = "Lavin and Gray's F(2 x 2, 3 x 3), which cuDNN and MIOpen have"},
      {.pattern = "interval.operator",
       .meaning = "What an operator adds to the interval where the device has no correction for it",
       .bounds = zero_or_more,
       .typical = {0.5, 0.45, 0.8, 0.8}},
      {.pattern = "interval.corrected",
       .meaning = "What is added to a correction's own spread, for the change from run to run",
       .bounds = zero_or_more,
       .typical = {0.1, 0.02, 0.05, 0.05}},
  };
}

}  // namespace roofcast
