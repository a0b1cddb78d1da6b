#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/model/kernel.hpp"

// The routines of BLAS and LAPACK, as workloads of the catalogue, and the messages of MPI.

namespace roofcast::analysis {

struct Routine {
  /// A letter for each argument: the sizes m, n and k; s for the side; A and B are read, C is changed; '.' is none of
  /// these.
  std::string arguments;
  std::string_view name;  ///< Without its prefix and its type.
  Precision precision = Precision::fp64;
  bool complex = false;
};

/// By its name in Fortran, CBLAS or LAPACKE.
[[nodiscard]] std::optional<Routine> find_routine(std::string_view symbol);

struct RoutineSizes {
  Expr m;
  Expr n;
  Expr k;
  bool from_left = true;
};

/// What one call does, and how many elements of A, B and C it uses.
struct RoutineWork {
  std::vector<LibraryCall> steps;
  Expr a;
  Expr b;
  Expr c;
};
[[nodiscard]] RoutineWork work_of(const Routine& routine, const RoutineSizes& sizes);

/// A function of MPI that moves data.
struct Message {
  std::string_view functions;
  const char* operation;
  unsigned count;  ///< The place of that argument. The type follows it.
};

/// "isend" for MPI_Isend and mpi_isend_; empty for a function of another library.
[[nodiscard]] std::string mpi_name(std::string_view symbol);
/// By such a name; nullptr if it is none.
[[nodiscard]] const Message* find_message(std::string_view name);

/// The places of the arguments that give the sizes of a routine or a message.
[[nodiscard]] std::vector<unsigned> size_places(std::string_view symbol);

}  // namespace roofcast::analysis
