// The two commands that run the user's code: `profile` and `measure`.
#include "roofcast/running.hpp"

#include "analysis/reading.hpp"
#include "roofcast/prediction.hpp"
#include "support/catch.hpp"

namespace roofcast::test {
namespace {

TEST_CASE("a profile carries counts that data decides to a size that was not run") {
  const TemporaryFolder folder;
  const std::string program = folder.write("main.c", R"(#include <stdio.h>
    #include <stdlib.h>
    int main(int argc, char** argv) {
      int n;
      if (fscanf(fopen(argv[1], "r"), "%d", &n) != 1) return 1;
      double* u = malloc(sizeof(double) * n * n);
      for (int i = 0; i < n * n; i++) u[i] = n;
      while (u[0] > 0.5) {
        for (int i = 0; i < n * n; i++) u[i] -= 1;
      }
      return u[1] > 1;
    })");
  const ProfileOptions options{{{"n", {24, 32, 48}}}, "deck", {folder.write("deck", "{n}\n")}};
  const Workload workload = parse_workload(profile_program(program, for_counts({}), options), "main");
  CHECK(parameter_names(workload) == "n");
  CHECK(all_flops(workload, {{"n", 4000}}) == Approx(4000.0 * 4000 * 4000).epsilon(0.001));
  CHECK(workload.at({{"n", 4000}}).footprint_bytes == Approx(8.0 * 4000 * 4000).epsilon(0.05));

  const ProfileOptions unused{{{"n", {24, 32}}}, "deck", {folder.write("deck", "20\n")}};
  CHECK_THROWS_WITH(profile_program(program, for_counts({}), unused), ContainsSubstring("does the same"));
}

constexpr std::string_view solver = R"(#include <math.h>
struct grid { int n; double* u; double* v; int* start; int* column; };
static const double weight[2] = {0.25, 0.5};
double floor_value;
static double square(double x) { return x * x; }

double relax(struct grid* g, int steps, double omega) {
  int t, i, j;
  double change = 0, largest = 0, mean;
  const int n = g->n;
  double* restrict u = g->u;
  double* restrict v = g->v;
  for (t = 0; t < steps; t++) {
    for (i = n - 1; i >= 0; i--) {  /* for (a comment) { */
      double sum = floor_value, unused = 0;
      for (j = g->start[i]; j < g->start[i + 1]; j++) sum += weight[j & 1] * u[g->column[j]];
      mean = omega * sum;
      v[i] = mean + unused;
    }
    for (i = 0; i < n; i++) {
      change += square(v[i] - u[i]);
      largest = fmax(largest, v[i]);
      u[i] = v[i];
    }
  }
  return change + largest;
})";

std::string emitted(std::string_view source, Port port, const std::string& file, const SourceOptions& options) {
  const TemporaryFolder folder;
  static_cast<void>(measure_function(folder.write("kernel.c", source), options, {port, folder.path("code"), false}));
  return read_text_file(folder.path("code/" + file));
}

TEST_CASE("a port of loops over a record's arrays gives the original's results") {
  const TemporaryFolder folder;
  const SourceOptions options{.sizes = {{"g_n", 3000}, {"steps", 2}, {"omega", 0.1}, {"row_length", 5}}};
  const auto call = measure_function(folder.write("solver.c", solver), options, {Port::openmp, folder.path("code")});
  REQUIRE(call);
  CHECK(call->time_s > 0);
  CHECK(call->difference < 1e-12);
  CHECK_THAT(read_text_file(folder.path("code/port.c")),
             ContainsSubstring("parallel for lastprivate(j, mean)\n") &&
                 ContainsSubstring("parallel for reduction(+ : change) reduction(max : largest)\n"));
  CHECK_THROWS_WITH(measure_function(folder.path("solver.c"), options, {Port::openmp, folder.path("code")}),
                    ContainsSubstring("is not empty"));

  CHECK_THAT(emitted(solver, Port::cuda, "port.cu", options),
             ContainsSubstring("__host__ __device__ square") && ContainsSubstring("__managed__ double floor_value") &&
                 ContainsSubstring("__device__ static const double weight") &&
                 ContainsSubstring("roofcast::axis(n - 1, (0) - 1L, -1)") &&
                 ContainsSubstring("roofcast::total<'>', 1>(largest)"));
}

TEST_CASE("a port that gives other results is refused") {
  const TemporaryFolder folder;
  const std::string path = folder.write("kernel.c", R"(void f(int n, double* x) {
      for (int i = 0; i < n; i++) x[i] *= 2;
    #ifdef _OPENMP
      x[7] = 0;
    #endif
    })");
  const ProcessResult result = run_cli({"measure", path, "-p", "n=100", "--port", "openmp"});
  CHECK(result.status == 2);
  CHECK_THAT(result.errors, ContainsSubstring("other results than the original in x"));
}

TEST_CASE("a GPU's warp runs along the contiguous loop, and a vector engine gets the whole function") {
  const std::string scale = R"(void f(int n, int m, float* restrict a) {
    for (int j = 0; j < m; j++)
      for (int i = 0; i < n; i++) a[i * m + j] *= 2;
  })";
  const SourceOptions options{.sizes = {{"n", 30}, {"m", 50}}};
  CHECK_THAT(emitted(scale, Port::hip, "port.hip", options),
             ContainsSubstring("int j = roofcast_at[0];") && ContainsSubstring("int i = roofcast_at[1];"));
  CHECK_THAT(emitted(scale, Port::veda, "port.c", options), ContainsSubstring("#pragma omp parallel for collapse(2)"));
  CHECK_THAT(emitted(scale, Port::none, "call.cpp", options), ContainsSubstring(R"({"a", 0, 6000,)"));
}

TEST_CASE("what cannot be measured or ported gets the reason") {
  const std::string scan = "void f(int n, double* x) {\n for (int i = 1; i < n; i++) x[i] += x[i - 1];\n}";
  CHECK_THROWS_WITH(emitted(scan, Port::openmp, "", {.sizes = {{"n", 9}}}), ContainsSubstring("line 2"));
  CHECK_THROWS_WITH(emitted(scan, Port::none, "", {}), ContainsSubstring("-p n=VALUE"));
  CHECK_THROWS_WITH(emitted(scan, Port::none, "", {.sizes = {{"n", 9}, {"nn", 9}}}), ContainsSubstring("'nn'"));
  const std::string hidden = "void f(double* x) { static int n; for (int i = 0; i < n; i++) x[i] = 1; }";
  CHECK_THROWS_WITH(emitted(hidden, Port::none, "", {.sizes = {{"n", 9}}}), ContainsSubstring("no driver can set"));
}

}  // namespace
}  // namespace roofcast::test
