// The made-up data of one call. A generated file has the tables, and driver.cpp acts on them.
#pragma once

#include <cstdint>
#include <vector>

namespace roofcast::driver {

/// Where a port keeps a block. The host's code uses the shared ones too.
enum class Place : std::uint8_t { device, shared, shared_unchanged, arguments };

struct Block {
  const char* name = "";
  long before = 0;  ///< Bytes below its address.
  long bytes = 0;   ///< From its address on.
  Place place = Place::device;
  int global = -1;  ///< Its number, if it is a variable of the program.
};

enum class Values : std::uint8_t {
  kept,      ///< As the program defines them.
  real,      ///< Uniform between `first` and `last`.
  whole,     ///< The same, both included.
  shuffled,  ///< The same, but none twice before all have come.
  ramp,      ///< `first`, and then each `step` more.
};

/// Numbers at a constant distance from each other, throughout a block; a stride of 0 means a single one.
struct Series {
  int block = 0;
  long offset = 0;
  long stride = 0;
  int bytes = 0;
  bool floating = false;
  bool is_result = false;
  Values values = Values::kept;
  double first = 0;
  double last = 0;
  double step = 0;
  double locality = 0;  ///< The share of whole numbers that are one more than the one before.
  int points_into = -1;
};

struct Call {
  std::vector<Block> blocks;  ///< The first has eight bytes for each argument, and for the result.
  std::vector<Series> series;
  bool is_port = false;
  double reordered_terms = 0;  ///< Of the longest sum whose order the port changes.
};

Call made_up_call();

}  // namespace roofcast::driver
