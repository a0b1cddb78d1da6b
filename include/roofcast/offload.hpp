#pragma once

#include <optional>
#include <string>
#include <vector>

#include "roofcast/select.hpp"

// Whether to move a kernel from its host to an accelerator. The data starts and ends in the host's memory, whatever
// `options.data` says. with_host_link() puts the accelerator behind another link. Every function throws InputError for
// a bad parameter, a host that is no CPU, and an accelerator that is one or has no link.

namespace roofcast {

struct OffloadPayoff {
  Prediction on_host;
  Prediction offloaded;  ///< With one transfer each way around `options.iterations` executions.
  bool pays = false;
  double speedup = 0;           ///< The host's time over the offloaded time.
  double resident_speedup = 0;  ///< The same without transfers: the limit for many iterations.
  /// The fewest iterations between transfers with which offloading pays. None if it never does.
  std::optional<double> break_even_iterations;
};

OffloadPayoff offload_payoff(Mix mix, const Device& host, const Device& accelerator, const Options& options = {});

/// A nest or a phase of a program, over all its runs.
struct OffloadRegion {
  std::string name;
  double host_s = 0;
  std::optional<double> accelerator_s;  ///< With its data there. None if only a host runs it.
  double copies_s = 0;                  ///< If it stays on the host, to fetch what it reads and return what it writes.
  bool moves = false;
};

/// The best port of a program: a region stays on the host if that, with its copies, is faster.
struct OffloadPort {
  std::vector<OffloadRegion> regions;  ///< Longest on the host first.
  double moved_s = 0;                  ///< The regions that move, on the accelerator.
  double staying_s = 0;                ///< The rest, on the host.
  double copies_s = 0;                 ///< Theirs, and those at the program's start and end.
  double speedup = 1;                  ///< If the port is no faster, nothing moves.
};

OffloadPort offload_port(const Problem& problem, const Device& host, const Device& accelerator,
                         const Options& options = {});

/// The two sizes of LogCA (Altaf and Wood), found on the full forecast. None where the range has no such size.
struct OffloadSizes {
  std::optional<double> break_even;    ///< The first size at which offloading pays.
  std::optional<double> half_speedup;  ///< The first at which it pays and has half of `best_speedup`.
  std::optional<double> pays_up_to;    ///< The last at which it pays, as before the accelerator's memory is full.
  double best_speedup = 0;
};

OffloadSizes offload_sizes(Mix mix, const Range& range, const Device& host, const Device& accelerator,
                           const Options& options = {});

/// A program that calls the kernel, `options.iterations` times in a row, and then runs serial code on the same data.
struct OffloadProgram {
  double calls = 1;
  double serial_s = 0;  ///< After each call, on one core of the host.
};

/// Seconds of the whole program in each way to run it.
struct ExecutionModes {
  double host_s = 0;
  double offload_s = 0;  ///< The serial code stays on the host, and the data crosses the link in every call.
  /// Only on a vector engine, which can run the whole program: the data crosses once, and the serial code is slower.
  std::optional<double> native_s;
  /// The serial time for each call above which offloading beats native execution.
  std::optional<double> serial_limit_s;
};

ExecutionModes execution_modes(Mix mix, const OffloadProgram& program, const Device& host, const Device& accelerator,
                               const Options& options = {});

}  // namespace roofcast
