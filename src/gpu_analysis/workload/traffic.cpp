#include "gpu_analysis/workload/traffic.hpp"

#include <cmath>

namespace roofcast::gpu {
namespace {

using Step = detail::CompiledKernel::Step;

/// How one block's reads of an array relate to those of the others. All are shares of its own.
struct Overlaps {
  double own = 0;                  ///< With each byte divided among the blocks that read it.
  double common = 0;               ///< Read by all blocks.
  double by_chance = 0;            ///< Of the rest: read by another block that is chosen at random.
  std::array<double, 3> beside{};  ///< Read by the next block along this axis, and along no earlier one.
  double row = 0;                  ///< Read by a whole row of blocks; above one.
  double plane = 0;
};

std::uint32_t words_in(const std::optional<Reuse>& block, Word line) {
  if (!block) return 0;
  const auto found = block->lines.find(line);
  return found == block->lines.end() ? 0 : found->second.words;
}

std::map<Index, Overlaps> overlaps_of(const Neighbourhood& around, const Extent& grid) {
  std::map<Index, std::vector<Word>> lines;
  for (const auto& [line, state] : around.block.lines) {
    if (state.weight > 0) lines[line * line_bytes >> region_shift].push_back(line);
  }
  std::map<Index, Overlaps> all;
  for (auto& [region, numbers] : lines) {
    std::ranges::sort(numbers);  // Sums do not depend on the hash table.
    const auto amount = [&](Word line) {
      return around.block.lines.at(line).weight * std::popcount(around.block.lines.at(line).words);
    };
    double total = 0;
    for (const Word line : numbers) total += amount(line);
    Overlaps& sum = all[region];
    for (const Word line : numbers) {
      const double share = amount(line) / total;
      const std::uint32_t words = around.block.lines.at(line).words;
      double sharers = 1;
      std::array<double, 3> different{};  // Such lines, along each axis.
      bool beside = false;
      for (Index axis = 0; axis < grid.size(); ++axis) {
        const bool far = 2 * std::popcount(words & words_in(around.far[axis], line)) > std::popcount(words);
        const double near = static_cast<double>(std::popcount(groups_of(words, 16) &
                                                              groups_of(words_in(around.near[axis], line), 16))) /
                            std::popcount(groups_of(words, 16));
        if (far) sharers *= static_cast<double>(grid[axis]);
        different[axis] = far ? 1 : 1 + (1 - near) * static_cast<double>(grid[axis] - 1);
        if (!beside) sum.beside[axis] += share * near;
        beside = beside || near > 0.5;
      }
      sum.own += share / sharers;
      if (sharers >= volume(grid)) {
        sum.common += share;
      } else {
        sum.by_chance += share * (sharers - 1) / (volume(grid) - 1);
      }
      sum.row += share * different[0];
      sum.plane += share * different[0] * different[1];
    }
  }
  return all;
}

/// The different bytes among all that the blocks touch. They cannot exceed the span of their addresses.
Bytes different_bytes(const Bytes& sum, double own_share, const Span& span, bool at_random) {
  Bytes bytes;
  bytes.add(sum, at_random ? 1 : own_share);
  if (at_random && span.bytes() > 0) {
    for (double* part : {&bytes.used, &bytes.in_sectors, &bytes.in_pairs, &bytes.in_lines}) {
      *part = -span.bytes() * std::expm1(-*part / span.bytes());
    }
  }
  bytes.limit(span.bytes());
  return bytes;
}

/// Keeps the working set as the mean over the bytes.
void add_to(Step& step, double bytes, double working_set_bytes) {
  if (bytes <= 0) return;
  step.bytes += bytes;
  step.working_set_bytes += (working_set_bytes - step.working_set_bytes) * bytes / step.bytes;
}

Step step_of(const Reread& reread) { return {reread.bytes, reread.distance_bytes()}; }

}  // namespace

void add_traffic(const Launch& launch, const Survey& survey, detail::CompiledKernel& kernel, Work& work) {
  std::map<Index, Overlaps> overlaps = overlaps_of(survey.neighbourhood, launch.grid);
  const double blocks = volume(launch.grid);
  double row_bytes = 0;
  double plane_bytes = 0;
  double next_plane_bytes = 0;
  Step far_share;  // Its working set is a share of all data.
  for (const auto& [region, use] : survey.arrays) {
    const Overlaps& shares = overlaps.try_emplace(region, Overlaps{.own = 1}).first->second;
    const Bytes read = different_bytes(use.read, shares.own, use.read_span, use.at_random);
    const Bytes written = different_bytes(use.written, 1, use.written_span, use.at_random);
    const double touched = std::max(read.in_pairs, written.in_pairs);
    work.bytes += read.used + written.used;
    work.written_bytes += written.used;
    work.updated_bytes += std::min(read.used, written.used);
    work.unused_bytes += read.in_pairs - read.used + written.in_pairs - written.used;
    work.to_device_bytes += read.used;
    work.to_host_bytes += written.used;
    work.footprint_bytes += std::max(read.used, written.used);
    work.working_set_bytes += touched;
    work.largest_array_bytes = std::max({work.largest_array_bytes, read.used, written.used});
    if (use.at_random) work.accesses.table_bytes += touched;

    kernel.block_read_bytes += use.read.in_sectors;
    kernel.block_read_lines += use.read.in_lines / line_bytes;
    const double common_bytes = use.read.in_sectors * (use.at_random ? 1 : shares.common);
    kernel.common.bytes += common_bytes;
    kernel.common.working_set_bytes += use.at_random ? read.in_sectors : common_bytes / blocks;
    if (!use.at_random) {
      kernel.overlap_bytes += use.read.in_sectors * shares.by_chance;
      kernel.neighbour_bytes += use.read.in_sectors * std::max(shares.beside[0] - shares.common, 0.0);
    }

    // A sector that is written in part has to be read first.
    const double filled = written.used < 0.9 * written.in_sectors || use.atomics > 0 ? written.in_pairs : 0;
    kernel.memory_read_bytes += std::max(read.in_pairs, filled);
    kernel.memory_written_bytes += written.in_pairs;
    for (const Bytes& bytes : {read, written})
      kernel.sparse_bytes += std::clamp(bytes.in_lines - bytes.in_pairs, 0.0, bytes.in_pairs);
    // Updates queue at each line, and several lines fall to one slice of the cache.
    // Those of a large array are spread over time as well, and meet no more.
    const double lines = std::max(written.in_lines / line_bytes, 1.0);
    const double queues = std::pow(lines, 0.6) + lines / 16;
    kernel.contended_atomics = std::max(kernel.contended_atomics, (use.atomics + use.store_lines) / queues);

    if (use.at_random) {
      const double again = use.read.in_pairs - read.in_pairs + 2 * (use.written.in_pairs - written.in_pairs);
      add_to(kernel.later, again, touched);
      continue;
    }
    // Blocks that are next to each other in x run together, so what they share is fetched once.
    double again = use.read.in_pairs - read.in_pairs;
    std::array<double, 3> beside{};
    for (Index axis = 0; axis < beside.size(); ++axis) {
      beside[axis] = std::clamp(shares.beside[axis] * use.read.in_pairs, 0.0, std::max(again, 0.0));
      again -= beside[axis];
    }
    kernel.next_row.bytes += beside[1];
    next_plane_bytes += beside[2];
    const auto own = survey.neighbourhood.block.arrays.find(region);
    if (own != survey.neighbourhood.block.arrays.end() && use.read_span.bytes() > 0) {
      add_to(far_share, again, own->second.read_span.bytes() / use.read_span.bytes());
    }
    const double written_by_row = written.in_pairs * static_cast<double>(launch.grid[0]) / blocks;
    row_bytes += std::min(shares.row * use.read.in_sectors / blocks + written_by_row, touched);
    plane_bytes += std::min(
        shares.plane * use.read.in_sectors / blocks + written_by_row * static_cast<double>(launch.grid[1]), touched);
  }
  kernel.row_blocks = static_cast<double>(launch.grid[0]);
  kernel.next_row.working_set_bytes = row_bytes;
  add_to(kernel.later, next_plane_bytes, plane_bytes);
  add_to(kernel.later, far_share.bytes, far_share.working_set_bytes * work.working_set_bytes);
  kernel.in_iteration = step_of(survey.rereads[0]);
  kernel.in_loop = step_of(survey.rereads[1]);
  kernel.in_block = step_of(survey.rereads[2]);
}

}  // namespace roofcast::gpu
