#pragma once

#include <map>
#include <unordered_map>

#include "gpu_analysis/walk/requests.hpp"

namespace roofcast::gpu {

/// Bytes that are touched, as they are and as whole sectors and pairs of sectors.
struct Bytes {
  double used = 0;
  double in_sectors = 0;
  double in_pairs = 0;  ///< Main memory moves 64 B at a time.
  double in_lines = 0;

  void add(const Bytes& other, double weight);
  void add_new(std::uint32_t had, std::uint32_t words, double weight);
  void limit(double most);
};

/// The addresses from the lowest that is touched to the highest.
struct Span {
  Word low = ~Word{0};
  Word high = 0;

  void cover(const Span& other) { *this = {std::min(low, other.low), std::max(high, other.high)}; }
  [[nodiscard]] double bytes() const { return high > low ? static_cast<double>(high - low) : 0; }
};

/// What one block does with one array. Each byte counts once.
struct ArrayUse {
  Bytes read;  ///< Before the block wrote them.
  Bytes written;
  Span read_span;
  Span written_span;
  double atomics = 0;
  double store_lines = 0;
  bool at_random = false;
};

/// Bytes that a block reads again, and the lines that it touched in between.
struct Reread {
  double bytes = 0;
  double log_distances = 0;  ///< Summed over those bytes.

  void add(double more_bytes, double distance_bytes);
  [[nodiscard]] double distance_bytes() const;
};

/// Within one iteration of the innermost loop, between its iterations, and from before it.
using Rereads = std::array<Reread, 3>;

/// The global memory that one block touches, in the order of its last use (Bennett and Kruskal's stack distances).
class Reuse {
 public:
  using Time = std::uint32_t;
  struct Line {
    std::uint32_t words = 0;  ///< Read or written.
    std::uint32_t written = 0;
    Time used = 0;
    std::array<Time, 4> sector_used{};
    double weight = 0;  ///< The lines that it stands for, if it was first read.
  };

  /// Returns whether the block has not touched some of these sectors before.
  bool read(const LinePart& part, double weight);
  void write(const LinePart& part, double weight);
  ArrayUse& array_at(Word line) { return arrays[line * line_bytes >> region_shift]; }

  [[nodiscard]] Time now() const { return static_cast<Time>(tree_.size()); }
  [[nodiscard]] double lines_since(Time time) const { return total_ - lines_before(time); }
  /// Iterations that are not walked take room too. They replace what was last entered under this key.
  void skip(Word key, double count);
  /// Where a sampled loop missed that it came back to the same data, the span of its addresses shows it.
  void finish();

  std::unordered_map<Word, Line> lines;
  std::map<Index, ArrayUse> arrays;
  Rereads rereads;
  Time iteration_start = 0;
  Time loop_start = 0;

 private:
  [[nodiscard]] double lines_before(Time time) const;
  void remove(Time time, double count);
  Time append(double count);
  void touch(Line& line, std::uint32_t words);

  std::vector<double> tree_{0};  ///< Fenwick's, of the lines that were last used at each time.
  double total_ = 0;
  std::map<Word, std::pair<Time, double>> skipped_;
};

}  // namespace roofcast::gpu
