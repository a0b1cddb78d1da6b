#include "gpu_analysis/walk/accesses.hpp"

#include <cmath>

namespace roofcast::gpu {
namespace {

using Wait = Timeline::Wait;

// Efforts, in operations on one lane.
constexpr double request_effort = 150;
constexpr double line_effort = 25;

constexpr double texture_passes = 8;  // A core's texture units serve four lanes in a cycle.
constexpr double swap_passes = 5;     // For each lane that gets through a loop of a load and a swap, with retries.

/// Textures lie in tiles. This one is eight texels wide and four high.
Word texel_offset(const Instruction& fetch, const Registers& registers, Index lane) {
  std::array<Word, 3> at{};
  for (Index axis = 0; axis < at.size() && axis + 1 < fetch.sources.size(); ++axis) {
    const auto bits = static_cast<std::uint32_t>(registers[fetch.sources[axis + 1]][lane]);
    const float real = std::bit_cast<float>(bits);
    at[axis] = fetch.source_type.is_real() ? (real > 0 && real < 0x1p30F ? static_cast<Word>(real) : 0) : bits;
  }
  if (fetch.sources.size() < 3) return 4 * at[0];
  const Word tile = ((at[2] % 4096) << 25U) + ((at[1] / 4 % 8192) << 12U) + at[0] / 8 % 4096;
  return tile * line_bytes + at[1] % 4 * sector_bytes + at[0] % 8 * 4;
}

class Counter {
 public:
  Counter(const Code& code, Index instruction, double warps, double weight, BlockResult& result)
      : code_(code),
        in_(code.instructions[instruction]),
        warps_(warps),
        weight_(weight),
        result_(result),
        tally_(result.tally),
        site_(result.sites[instruction]) {}

  void count(const Request& request) {
    const Word first = request.addresses[static_cast<Index>(std::countr_zero(request.lanes))];
    const Index region = first >> region_shift;
    result_.effort += request_effort;
    if (region == shared_window) {
      shared(request, first);
    } else if (region == local_window) {
      // Each thread's words lie beside those of its neighbours, so lanes at one offset make one pass.
      const double words = weight_ * std::ceil(in_.bytes / 4.0);
      const int offsets = different_addresses(request);
      tally_[Count::global_wavefronts] += words * offsets;
      tally_[Count::local_bytes] += words * std::max(4 * std::popcount(request.lanes), 32 * offsets);
      if (in_.op == Op::load) wait_ = std::max(wait_, Wait::hit);
    } else if (in_.space == Space::constant) {
      // Only an address that the compiler knows to be the warp's own folds into the instruction that uses the value.
      if (code_.slots[in_.sources[0]].varies) tally_[Count::shared_wavefronts] += weight_ * 2;
      tally_[Count::constant_replays] += weight_ * (different_addresses(request) - 1);
    } else {
      global(request);
    }
  }

  [[nodiscard]] Wait wait() const { return wait_; }

 private:
  void shared(const Request& request, Word first) {
    const Passes passes = bank_passes(request, in_.op == Op::atomic);
    // Only integers are updated in place. All else is a loop of a load and a swap, which other warps can spoil.
    const bool swaps = in_.op == Op::atomic && (in_.type.is_real() || in_.type.bytes == 8);
    const double rounds = swaps ? swap_passes * (code_.slots[in_.sources[0]].varies ? 1 : warps_) : 1;
    tally_[Count::shared_wavefronts] += weight_ * passes.needed * rounds;
    if (rounds > 1) tally_[Count::instructions] += weight_ * passes.needed * 5;
    Word highest = first;
    for (std::uint32_t left = request.lanes; left != 0; left &= left - 1) {
      highest = std::max(highest, request.addresses[static_cast<Index>(std::countr_zero(left))]);
    }
    result_.shared_bytes = std::max(result_.shared_bytes, highest + request.bytes - region_base(shared_window));
    if (in_.op == Op::copy) return;
    site_.shared = true;
    site_.add({.requests = 1, .wavefronts = 1.0 * passes.needed, .least_wavefronts = 1.0 * passes.least}, weight_);
  }

  void global(const Request& request) {
    std::array<LinePart, warp_lanes> room;
    const std::span<const LinePart> parts = lines_of(request, room);
    const bool writes = in_.op == Op::store || in_.op == Op::atomic || (in_.op == Op::texture && in_.results.empty());
    Site site{.requests = 1, .lines = static_cast<double>(parts.size())};
    result_.effort += line_effort * site.lines;
    for (const LinePart& part : parts) {
      site.sectors += std::popcount(sectors_of(part.words));
      site.least_sectors += std::popcount(part.words) / 8.0;
      if (writes) {
        result_.reuse.write(part, weight_);
      } else {
        const bool misses = result_.reuse.read(part, weight_);
        wait_ = std::max(wait_, misses ? Wait::miss : Wait::hit);
        if (!misses && in_.has(flag::past_l1))
          tally_[Count::uncached_bytes] += weight_ * 32 * std::popcount(sectors_of(part.words));
      }
    }
    if (in_.has(flag::past_l1) && !writes) wait_ = Wait::miss;
    const Passes passes = bank_passes(request, false);
    site.wavefronts =
        std::max<double>(passes.needed, std::ceil(site.lines / 4));  // Four tags are looked up in a cycle.
    site.least_wavefronts = passes.least;
    if (in_.op == Op::texture) site.wavefronts = site.least_wavefronts = std::max(site.wavefronts, texture_passes);
    site.least_sectors = std::ceil(site.least_sectors);
    site_.add(site, weight_);
    tally_[Count::global_wavefronts] += weight_ * site.wavefronts;
    if (in_.op == Op::atomic) {
      atomic(request, site, result_.reuse.array_at(parts[0].line));
    } else if (writes) {
      tally_[Count::store_lines] += weight_ * site.lines;
      result_.reuse.array_at(parts[0].line).store_lines += weight_ * site.lines;
      tally_[Count::store_sectors] += weight_ * site.sectors;
    } else {
      tally_[Count::global_loads] += weight_;
    }
    const double elements = weight_ * std::popcount(request.lanes) * std::max(1, in_.bytes / in_.type.bytes);
    tally_[writes ? Count::stores : Count::loads] += elements;
    if (code_.slots[in_.sources[0]].guessed && site.lines > 2 * site.least_sectors) {
      tally_[writes ? Count::scattered : Count::gathered] += elements;
      result_.reuse.array_at(parts[0].line).at_random = true;
    }
  }

  /// The second level updates a sector at a time, once for each lane that has the same address. The assembler first
  /// sums integers over the warp where it can see that they go to one address.
  void atomic(const Request& request, const Site& site, ArrayUse& array) {
    const bool summed = !code_.slots[in_.sources[0]].varies && !in_.type.is_real() && !in_.has(flag::swap_if);
    const double lanes = std::popcount(request.lanes);
    const double updates = summed ? 1 : site.sectors * lanes / different_addresses(request);
    tally_[Count::atomics] += weight_ * updates;
    tally_[Count::atomic_updates] += weight_ * lanes;
    array.atomics += weight_ * updates;
    if (!in_.results.empty()) wait_ = Wait::miss;
  }

  const Code& code_;
  const Instruction& in_;
  double warps_;  ///< That are at this instruction together.
  double weight_;
  BlockResult& result_;
  Tally& tally_;
  Site& site_;
  Wait wait_ = Wait::nothing;
};

/// A warp moves a matrix in pieces of 16 bytes.
void count_tile(const Instruction& access, Word start, Word stride, Counter& counter) {
  const auto pieces = static_cast<Word>(std::max(access.tile.row_bytes / 16, 1));
  const auto rows = static_cast<Word>(access.tile.rows);
  for (Word first = 0; first < rows * pieces; first += warp_lanes) {
    Request request{.bytes = 16};
    for (Word lane = 0; lane < warp_lanes && first + lane < rows * pieces; ++lane) {
      request.addresses[lane] = start + (first + lane) % rows * stride + (first + lane) / rows * 16;
      request.lanes |= 1U << lane;
    }
    counter.count(request);
  }
}

/// A bulk copy moves whole lines, as a warp with the widest accesses would.
void count_bulk(Word start, Word bytes, Counter& counter) {
  constexpr Word piece = 16;
  constexpr Word most_bytes = 256 << 10;  // More than any shared memory holds.
  bytes = std::min(bytes & 0xffffffffU, most_bytes);
  for (Word first = 0; first < bytes; first += piece * warp_lanes) {
    Request request{.bytes = piece};
    for (Word lane = 0; lane < warp_lanes && first + lane * piece < bytes; ++lane) {
      request.addresses[lane] = start + first + lane * piece;
      request.lanes |= 1U << lane;
    }
    counter.count(request);
  }
}

}  // namespace

void Site::add(const Site& other, double weight) {
  shared = shared || other.shared;
  requests += weight * other.requests;
  wavefronts += weight * other.wavefronts;
  least_wavefronts += weight * other.least_wavefronts;
  lines += weight * other.lines;
  sectors += weight * other.sectors;
  least_sectors += weight * other.least_sectors;
}

Word address_of(const Instruction& access, const Registers& registers, Index lane, Index which) {
  const Word address = registers[access.sources[which]][lane] + static_cast<Word>(access.offsets[which]);
  if (access.op == Op::texture) return address + texel_offset(access, registers, lane);
  if (access.space == Space::shared || which == 1) return region_base(shared_window) + (address & 0xffffffU);
  return access.space == Space::local ? region_base(local_window) + (address & 0xffffffU) : address;
}

Wait count_access(const Code& code, Index instruction, const Registers& registers, const Active& active, double weight,
                  BlockResult& result) {
  const Instruction& access = code.instructions[instruction];
  if (access.bytes == 0 || access.has(flag::seldom)) return Wait::nothing;
  Counter counter(code, instruction, active.warps, weight, result);
  if (access.has(flag::bulk)) {
    active.mask.for_each([&](Index lane) {
      count_bulk(address_of(access, registers, lane), registers[access.sources[1]][lane], counter);
    });
    return counter.wait();
  }
  const std::uint32_t addressing = access.lanes > 0 ? ~0U >> (32 - access.lanes) : ~0U;
  for (Index warp = active.begin / warp_lanes; warp * warp_lanes < active.end; ++warp) {
    Request request{.lanes = active.mask.warps[warp] & addressing, .bytes = static_cast<Word>(access.bytes)};
    if (request.lanes == 0) continue;
    const Index first = warp * warp_lanes + static_cast<Index>(std::countr_zero(request.lanes));
    if (access.tile.rows > 0) {
      const Word stride =
          (registers[access.sources[1]][first] & 0xffffffffU) * static_cast<Word>(access.tile.element_bytes);
      count_tile(access, address_of(access, registers, first), stride, counter);
      continue;
    }
    for (Index which = 0; which < (access.op == Op::copy ? 2U : 1U); ++which) {
      for (Index lane = first; lane < std::min(active.end, (warp + 1) * warp_lanes); ++lane) {
        request.addresses[lane % warp_lanes] = address_of(access, registers, lane, which);
      }
      counter.count(request);
    }
  }
  return counter.wait();
}

}  // namespace roofcast::gpu
