#include "analysis/front/read/routines.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "analysis/front/ir/library.hpp"

namespace roofcast::analysis {
namespace {

/// With their arguments in Fortran, from the reference implementations at netlib.org.
constexpr std::array<std::pair<std::string_view, std::string_view>, 20> routine_arguments{{
    {"gemm", "..mnk.A.B..C"},
    {"symm hemm", "s.mn.A.B..C"},
    {"trsm trmm", "s...mn.A.C"},
    {"syrk herk", "..nk.A..C"},
    {"syr2k her2k", "..nk.A.B..C"},
    {"gemv", ".mn.A.B..C"},
    {"symv hemv", ".n.A.B..C"},
    {"trsv trmv", "...nA.C"},
    {"ger geru gerc", "mn.A.B.C"},
    {"axpy", "n.A.C"},
    {"scal", "n.C"},
    {"copy", "nA.C"},
    {"dot dotu dotc dotu_sub dotc_sub", "nA.B"},
    {"nrm2 asum", "nA"},
    {"potrf", ".nC"},
    {"getrf geqrf", "mnC"},
    {"potrs", ".nkA.C"},
    {"getrs", ".nkA..C"},
    {"posv", ".nkA.C"},
    {"gesv", "nkA..C"},
}};

constexpr std::array<Message, 9> mpi_messages{
    {{"send isend ssend issend rsend bsend sendrecv sendrecv_replace", "p2p", 1},
     {"bcast ibcast", "broadcast", 1},
     {"reduce ireduce", "reduce", 2},
     {"allreduce iallreduce", "allreduce", 2},
     {"allgather iallgather allgatherv", "allgather", 1},
     {"gather gatherv", "gather", 1},
     {"scatter", "scatter", 1},
     {"alltoall ialltoall", "alltoall", 1},
     {"barrier", "barrier", 0}}};

LibraryCall step(const char* workload, std::vector<std::pair<std::string, Expr>> sizes, double times = 1) {
  return {.name = workload, .sizes = std::move(sizes), .times = times};
}

RoutineWork real_work(std::string_view name, const RoutineSizes& sizes) {
  const auto& [m, n, k, from_left] = sizes;
  const Expr& side = from_left ? m : n;
  const LibraryCall solves = step("trsm", {{"n", n}, {"m", k}}, 2);
  if (name == "gemm") return {{step("gemm", {{"m", m}, {"n", n}, {"k", k}})}, m * k, k * n, m * n};
  if (is_among(name, "symm hemm"))
    return {{step("gemm", {{"m", m}, {"n", n}, {"k", side}})}, side * side, m * n, m * n};
  if (is_among(name, "trsm trmm"))
    return {{step("trsm", {{"n", side}, {"m", from_left ? n : m}})}, side * side, 0, m * n};
  if (name.ends_with("k"))
    return {{step("syrk", {{"n", n}, {"k", k}}, name.ends_with("2k") ? 2 : 1)}, n * k, n * k, n * n};
  if (name == "gemv") return {{step("gemv", {{"m", m}, {"n", n}})}, m * n, n, m};
  if (is_among(name, "symv hemv")) return {{step("gemv", {{"m", n}, {"n", n}})}, n * n, n, n};
  if (is_among(name, "trsv trmv")) return {{step("gemv", {{"m", n}, {"n", ceil(n, 2)}})}, n * n, 0, n};
  if (name.starts_with("ger")) return {{step("axpy", {{"n", m * n}})}, m, n, m * n};
  if (name == "potrf") return {{step("potrf", {{"n", n}})}, 0, 0, n * n};
  if (is_among(name, "getrf geqrf"))
    return {{step(name == "getrf" ? "getrf" : "geqrf", {{"m", max(m, n)}, {"n", min(m, n)}})}, 0, 0, m * n};
  if (name.ends_with("trs")) return {{solves}, n * n, 0, n * k};
  if (name.ends_with("sv")) return {{step(name == "posv" ? "potrf" : "getrf", {{"n", n}}), solves}, n * n, 0, n * k};
  const char* workload = name == "axpy"            ? "axpy"
                         : name == "scal"          ? "scale"
                         : name == "copy"          ? "copy"
                         : name.starts_with("dot") ? "dot"
                                                   : "reduce";
  return {{step(workload, {{"n", n}})}, n, n, n};
}

}  // namespace

std::optional<Routine> find_routine(std::string_view symbol) {
  const bool from_c = is_among(symbol, "cblas_* LAPACKE_*");
  if (from_c) symbol.remove_prefix(symbol.find('_') + 1);
  if (symbol.ends_with("_work")) symbol.remove_suffix(std::string_view("_work").size());
  if (symbol.ends_with('_')) symbol.remove_suffix(1);
  if (symbol.empty() || !is_among(symbol, "s* d* c* z*")) return std::nullopt;
  const std::string_view name = symbol.substr(1);
  for (const auto& [names, arguments] : routine_arguments) {
    if (!is_among(name, names)) continue;
    const bool has_layout = from_c && !is_among(name, "axpy scal copy dot* nrm2 asum");
    return Routine{std::string(has_layout ? "." : "").append(arguments), name,
                   is_among(symbol, "s* c*") ? Precision::fp32 : Precision::fp64, is_among(symbol, "c* z*")};
  }
  return std::nullopt;
}

RoutineWork work_of(const Routine& routine, const RoutineSizes& sizes) {
  RoutineWork work = real_work(routine.name, sizes);
  for (LibraryCall& call : work.steps) {
    call.precision = routine.precision;
    // With complex numbers there are four times the flops and twice the bytes.
    if (routine.complex) call.times *= is_among(call.name, "gemm trsm syrk potrf getrf geqrf") ? 4 : 2;
  }
  return work;
}

std::string mpi_name(std::string_view symbol) {
  const std::string name = to_lower(symbol.substr(0, symbol.find_last_not_of('_') + 1));
  return name.starts_with("mpi_") ? name.substr(4) : "";
}

const Message* find_message(std::string_view name) {
  const auto* found = std::ranges::find_if(mpi_messages, [&](const Message& x) { return is_among(name, x.functions); });
  return found != mpi_messages.end() ? found : nullptr;
}

std::vector<unsigned> size_places(std::string_view symbol) {
  std::vector<unsigned> places;
  if (const Message* message = find_message(mpi_name(symbol)); message != nullptr && message->count > 0)
    places.push_back(message->count);
  const std::string arguments = find_routine(symbol).value_or(Routine{}).arguments;
  for (const char letter : {'m', 'n', 'k'}) {
    if (const std::size_t place = arguments.find(letter); place != std::string::npos)
      places.push_back(static_cast<unsigned>(place));
  }
  return places;
}

}  // namespace roofcast::analysis
