#include "gpu_analysis/walk/grid.hpp"

#include <cmath>

// Which blocks are walked. Along each axis the first block, the last and those between are strata of their own.

namespace roofcast::gpu {
namespace {

constexpr double blocks_in_budget = 24;

/// A box of blocks.
struct Cell {
  Extent first{};
  Extent size{1, 1, 1};
};

/// The interior comes first.
std::vector<Cell> cells_of(const Extent& grid) {
  std::vector<Cell> cells{{}};
  for (Index axis = 0; axis < grid.size(); ++axis) {
    std::vector<std::pair<std::int64_t, std::int64_t>> pieces;
    if (grid[axis] > 2) pieces.emplace_back(1, grid[axis] - 2);
    pieces.emplace_back(0, 1);
    if (grid[axis] > 1) pieces.emplace_back(grid[axis] - 1, 1);
    std::vector<Cell> finer;
    for (Cell cell : cells) {
      for (const auto& [first, size] : pieces) {
        cell.first[axis] = first;
        cell.size[axis] = size;
        finer.push_back(cell);
      }
    }
    cells = finer;
  }
  return cells;
}

/// One of `count` blocks that are spread evenly over a cell: all of them if they are so few, else a Latin hypercube.
/// The count is then a power of two. Each lies at random in its stratum, so that none keeps step with a period.
Extent block_in(const Cell& cell, std::int64_t index, std::int64_t count) {
  const bool all = static_cast<double>(count) >= volume(cell.size);
  const std::array<std::int64_t, 3> strides{1, (count * 3 / 8) | 1, (count * 7 / 32 + 2) | 1};
  Extent block = cell.first;
  for (Index axis = 0; axis < block.size(); ++axis) {
    const std::int64_t stratum = (index * strides[axis] + static_cast<std::int64_t>(axis)) % count;
    const double within = 0.5 + 0.2 * (random_share(static_cast<Word>(index) * 3 + axis) - 0.5);
    const double share = (static_cast<double>(stratum) + within) / static_cast<double>(count);
    block[axis] +=
        all ? index % cell.size[axis] : static_cast<std::int64_t>(share * static_cast<double>(cell.size[axis]));
    if (all) index /= cell.size[axis];
  }
  return block;
}

class Surveyor {
 public:
  Surveyor(const Code& code, const Launch& launch, double effort) : code_(code), launch_(launch), effort_(effort) {}

  Survey run() {
    const std::vector<Cell> cells = cells_of(launch_.grid);
    const double blocks = volume(launch_.grid);
    const Extent last{launch_.grid[0] - 1, launch_.grid[1] - 1, launch_.grid[2] - 1};
    const double each = std::max({walk({}).effort, walk(last).effort, walk(block_in(cells[0], 0, 4)).effort});
    const double affordable = blocks_in_budget * effort_ / each;
    double interior = volume(cells[0].size);
    for (Index index = 1; index < cells.size(); ++index) {
      const Cell& cell = cells[index];
      const bool walked = volume(cell.size) == 1 && (cell.first == Extent{} || cell.first == last);
      const bool matters = volume(cell.size) > 0.02 * blocks && affordable > 12;
      if (walked || matters || affordable > 4 * static_cast<double>(cells.size())) {
        sample(cell, volume(cell.size), volume(cell.size) > 0.1 * blocks ? 2 : 1);
      } else {
        interior += volume(cell.size);
      }
    }
    const auto most = std::bit_floor(static_cast<Word>(std::clamp(affordable / 2, 4.0, 128.0)));
    if (affordable < 4) {
      add(block_in(cells[0], 0, 4), interior);
    } else {
      sample(cells[0], interior, alike(cells[0]) ? 4 : static_cast<std::int64_t>(most));
    }
    visit_neighbours();
    return std::move(survey_);
  }

 private:
  BlockResult& walk(const Extent& block) {
    const auto [found, added] = walked_.try_emplace(block);
    if (added) {
      found->second = walk_block(code_, launch_, block, effort_);
      if (static_cast<double>(walked_.size()) > blocks_in_budget) found->second.reuse.lines = {};
    }
    return found->second;
  }

  /// Whether four blocks of the interior do the same, and the first block little more.
  bool alike(const Cell& cell) {
    const auto count = static_cast<std::int64_t>(std::min(volume(cell.size), 4.0));
    const Tally& one = walk(block_in(cell, 0, count)).tally;
    for (const Count measure : {Count::instructions, Count::global_wavefronts}) {
      if (walk({}).tally[measure] > 1.5 * one[measure]) return false;
      for (std::int64_t index = 1; index < count; ++index) {
        if (std::abs(walk(block_in(cell, index, count)).tally[measure] - one[measure]) > 0.01 * one[measure])
          return false;
      }
    }
    return true;
  }

  void sample(const Cell& cell, double blocks, std::int64_t count) {
    count = static_cast<std::int64_t>(std::min(static_cast<double>(count), volume(cell.size)));
    for (std::int64_t index = 0; index < count; ++index)
      add(block_in(cell, index, count), blocks / static_cast<double>(count));
  }

  void add(const Extent& block, double weight) {
    const BlockResult& result = walk(block);
    survey_.tally.add(result.tally, weight);
    double read = 0;
    for (const auto& [region, use] : result.reuse.arrays) {
      ArrayUse& sum = survey_.arrays[region];
      sum.read.add(use.read, weight);
      sum.written.add(use.written, weight);
      sum.read_span.cover(use.read_span);
      sum.written_span.cover(use.written_span);
      sum.atomics += weight * use.atomics;
      sum.store_lines += weight * use.store_lines;
      sum.at_random = sum.at_random || use.at_random;
      read += weight * use.read.in_sectors;
    }
    if (read > most_read_) {
      most_read_ = read;
      typical_ = block;
    }
    for (Index step = 0; step < survey_.rereads.size(); ++step) {
      survey_.rereads[step].bytes += weight * result.reuse.rereads[step].bytes;
      survey_.rereads[step].log_distances += weight * result.reuse.rereads[step].log_distances;
    }
    for (const auto& [instruction, site] : result.sites) survey_.sites[instruction].add(site, weight);
    for (const auto& [line, test] : result.guesses.tests) {
      survey_.guesses.tests[line].lanes += weight * test.lanes;
      survey_.guesses.tests[line].entered += weight * test.entered;
    }
    survey_.guesses.loops.insert(result.guesses.loops.begin(), result.guesses.loops.end());
    survey_.shared_bytes = std::max(survey_.shared_bytes, result.shared_bytes);
    survey_.longest_block = std::max(survey_.longest_block, result.tally[Count::instructions]);
  }

  Reuse lines_of(const Extent& block) {
    const auto found = walked_.find(block);
    if (found != walked_.end() && !found->second.reuse.lines.empty()) return found->second.reuse;
    return walk_block(code_, launch_, block, effort_).reuse;
  }

  /// Pairs of blocks start at an even one, as do the sectors that they may share.
  void visit_neighbours() {
    Neighbourhood& around = survey_.neighbourhood;
    around.block = lines_of(typical_);
    for (Index axis = 0; axis < typical_.size(); ++axis) {
      const std::int64_t size = launch_.grid[axis];
      if (size == 1) continue;
      Extent other = typical_;
      other[axis] = (typical_[axis] ^ 1) < size ? typical_[axis] ^ 1 : typical_[axis] - 1;
      around.near[axis] = lines_of(other);
      const std::int64_t distance = std::max<std::int64_t>(size / 5, 2) | 1;
      other[axis] = typical_[axis] >= distance ? typical_[axis] - distance : typical_[axis] + distance;
      around.far[axis] = other[axis] < size ? lines_of(other) : around.near[axis];
    }
  }

  const Code& code_;
  const Launch& launch_;
  double effort_;
  std::map<Extent, BlockResult> walked_;
  Extent typical_{};  ///< The block that stands for the most loads.
  double most_read_ = 0;
  Survey survey_;
};

}  // namespace

Survey survey_grid(const Code& code, const Launch& launch, double effort) {
  return Surveyor(code, launch, effort).run();
}

std::optional<std::int64_t> covering_blocks(const Code& code, Launch launch, Index axis) {
  constexpr double effort = 1;  // As little as shows whether a block does anything.
  const auto accesses = [&](std::int64_t index) {
    Extent block{};
    block[axis] = index;
    launch.grid[axis] = index + 1;
    const Tally tally = walk_block(code, launch, block, effort).tally;
    return (tally[Count::loads] > 0 ? 1U : 0U) | (tally[Count::stores] > 0 ? 2U : 0U);
  };
  // The first blocks may lie in a margin.
  std::int64_t inside = 0;
  unsigned wanted = accesses(0);
  for (const std::int64_t index : {1, 4}) {
    if (const unsigned found = wanted == 3 ? 0 : accesses(index); found > wanted) {
      inside = index;
      wanted = found;
    }
  }
  const auto passes = [&](std::int64_t index) { return (accesses(index) & wanted) == wanted; };
  const std::int64_t limit = std::int64_t{1} << (axis == 0 ? 30 : 20);
  std::int64_t outside = std::max<std::int64_t>(2 * inside, 1);
  for (; passes(outside); outside *= 2) {
    if (outside >= limit) return std::nullopt;
    inside = outside;
  }
  while (outside - inside > 1) {
    // Most often the last block comes just before a power of two.
    const std::int64_t middle = outside == 2 * inside ? outside - 1 : inside + (outside - inside) / 2;
    (passes(middle) ? inside : outside) = middle;
  }
  return inside + 1;
}

}  // namespace roofcast::gpu
