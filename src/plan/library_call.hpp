#pragma once

#include <array>
#include <string_view>

#include "hardware/operators.hpp"

namespace roofcast::detail {

/// A call of a tuned library, on any kind of device: the section `operator` of a leaf. The leaf's counts are the least
/// that the call must do, and its `product`, if it has one, is the shape that the library multiplies.
struct LibraryCall {
  static constexpr std::string_view section = "operator";

  Operator family = first_named_operator;
  double passes = 1;    ///< How often the library moves the compulsory bytes.
  double elements = 0;  ///< That are handled one by one, on all cores.
  double steps = 0;     ///< That wait for one another.
  double winograd = 0;  ///< The share of a convolution that suits that algorithm.
  std::array<double, max_traits>
      traits{};  ///< By trait_names(). The first follows from the counts, and is not kept here.
};

}  // namespace roofcast::detail
