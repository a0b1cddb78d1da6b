#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

namespace llvm {
class Function;
class Module;
class Value;
}  // namespace llvm

namespace roofcast::analysis {

/// A place at which a run is observed.
struct Probe {
  enum class Kind : std::uint8_t {
    block,     ///< How often a basic block runs.
    branch,    ///< How often a branch goes its first way.
    value,     ///< An integer or a pointer that may stay the same throughout a call.
    access,    ///< The addresses of a load or store that data may steer.
    argument,  ///< A size that a library is given.
  };
  Kind kind = Kind::block;
  llvm::Value* subject = nullptr;
  unsigned place = 0;     ///< Of the argument.
  std::uint64_t key = 0;  ///< The same where the program is compiled with other constants.
};

/// Of one region. Its entry block comes first.
[[nodiscard]] std::vector<Probe> probes_of(llvm::Function& region);

/// What one run showed at one probe. The range is that within the region's call with the most iterations.
struct Reading {
  double count = 0;
  double sum = 0;  ///< Of the values; or the accesses that land beside a recent one.
  double low = 0;
  double high = 0;
};

struct RunCounts {
  std::unordered_map<std::uint64_t, Reading> readings;  ///< By key, for the probes that were reached.
  double heap_bytes = 0;                                ///< At its peak.

  [[nodiscard]] double total() const {
    double sum = 0;
    for (const auto& entry : readings) sum += entry.second.count;
    return sum;
  }
};

/// A program's copy that counts at each probe, and runs on one thread.
struct CountingProgram {
  std::string bitcode;
  std::vector<std::uint64_t> keys;  ///< In the order of its counters.
};
[[nodiscard]] CountingProgram instrument(const llvm::Module& module);

}  // namespace roofcast::analysis
