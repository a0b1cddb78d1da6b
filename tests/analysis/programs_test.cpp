// Fortran, several files, data clauses and calls of libraries.
#include "analysis/reading.hpp"
#include "roofcast/prediction.hpp"
#include "support/catch.hpp"

namespace roofcast::test {
namespace {

void check_like_c(const std::string& file, const std::string& fortran, const std::string& c) {
  const Work twin = analysed(c, "twin.c", for_counts({})).at({{"n", 1000}});
  const Workload workload = analysed(fortran, file, for_counts({}));
  std::vector<Argument> sizes;
  for (const Parameter& parameter : workload.parameters()) {
    if (parameter.required()) sizes.push_back({parameter.name, 1000});
  }
  CHECK(workload.at(sizes).flops == twin.flops);
  CHECK(workload.at(sizes).bytes == Approx(twin.bytes).epsilon(0.01));
}

TEST_CASE("each file of a compilation database is compiled with its own flags") {
  const TemporaryFolder folder;
  static_cast<void>(folder.write("main.c", "void halve(int, double*);\nvoid f(int n, double* u) { halve(n, u); }\n"));
  static_cast<void>(
      folder.write("halve.c", "void halve(int n, double* u) {\n for (int i = 0; i < n; i++) u[i] *= 0.5;\n}\n"));
  const auto time_s = [&](const std::string& level) {
    const std::string database = folder.write("compile_commands.json", R"([
        {"directory": ".", "file": "main.c", "command": "cc -O3 -c main.c"},
        {"directory": ".", "file": "halve.c", "command": "cc )" + level + R"( -c halve.c"}])");
    SourceOptions options;
    options.function = "f";
    options.architectures = {load_device("xeon-8160").architecture()};
    return predict(load_workload_with(database, options).at({{"n", 2000}}), load_device("xeon-8160")).time_s;
  };
  CHECK(time_s("-O1") > 2 * time_s("-O3"));
}

TEST_CASE("a kernel in Fortran has the counts of its C twin") {
  const std::string halve = "void f(int n, double* u) { for (int i = 0; i < n; i++) u[i] *= 0.5; }";
  check_like_c("case.f90", read_text_file(source_path("tests/analysis/cases/fortran.f90")), halve);
  check_like_c("fixed.f",
               "      SUBROUTINE F(N, U)\n      REAL*8 U(N)\nC     A comment\n      DO 10 I = 1, N\n"
               "         U(I) = U(I)\n     &      * 0.5D0\n   10 CONTINUE\n      END\n",
               halve);
  check_like_c("field.f90", R"(module fields
      type field
        real(8), allocatable :: u(:)
      end type
    contains
      subroutine halve(x)
        type(field), intent(inout) :: x
        x%u(:) = x%u(:) * 0.5d0
      end subroutine
    end module)",
               halve);
  check_like_c(
      "smooth.f90", R"(subroutine smooth(a, b, n)
      integer :: n, i, j
      real(8) :: a(n, n), b(:, :)
      do concurrent (j = 2:n-1, i = 2:n-1)
        b(i, j) = 0.25d0 * (a(i-1, j) + a(i+1, j) + a(i, j-1) + a(i, j+1))
      end do
    end subroutine)",
      "void f(int n, double a[n][n], double b[n][n]) { for (int j = 1; j < n - 1; j++) for (int i = 1; i < n - 1; i++)"
      " b[j][i] = 0.25 * (a[j][i-1] + a[j][i+1] + a[j-1][i] + a[j+1][i]); }");
}

TEST_CASE("Fortran's OpenMP loops are shared among the cores") {
  const std::string body = "do i = 1, n\nu(i) = sqrt(u(i))\nend do\nend subroutine\n";
  const auto seconds = [&](const std::string& directive) {
    const Workload workload = analysed("subroutine f(n, u)\ninteger n, i\nreal(8) u(n)\n" + directive + body, "f.f90");
    return predict(workload.at({{"n", 1e6}}), load_device("xeon-emerald-rapids-16")).time_s;
  };
  CHECK(seconds("!$omp parallel do\n") < seconds("") / 8);
}

TEST_CASE("a Fortran module is found in the files beside its user") {
  const TemporaryFolder folder;
  static_cast<void>(folder.write("kinds.F90", "MODULE kinds\ninteger, parameter :: wp = 4\nEND MODULE\n"));
  const std::string path =
      folder.write("f.f90", "subroutine f(n, u)\nuse :: kinds, only: wp\nreal(wp) u(n)\nu = u * u\nend\n");
  CHECK(load_workload_with(path, for_counts({.function = "f"})).at({{"n", 1000}}).bytes == 8000);
}

TEST_CASE("a callee in another file is followed") {
  const std::string folder = source_path("tests/analysis/cases/");
  const Workload whole =
      load_workload_with(folder + "other_file_main.c", for_counts({.more_files = {folder + "other_file_heavy.c"}}));
  CHECK(whole.missing().empty());
  CHECK(predict(whole.at({{"n", 1e8}, {"steps", 1000}}), load_device("h200")).time_s == Approx(0.43).epsilon(0.25));
}

TEST_CASE("data clauses copy what they say, each time") {
  const Work work = read_case("target_map.c").at({{"n", 1e8}, {"count", 100}});
  CHECK(predict(work, load_device("h200"), {.data = Residency::host}).time_s == Approx(3.2).epsilon(0.15));
}

TEST_CASE("a call of BLAS is the catalogue's operator") {
  const Workload task = read_case("tasks.c", "blas_task");
  CHECK(task.missing().empty());
  CHECK(task.at({{"t", 3}, {"b", 512}}).flops == 3 * (2.0 * 512 * 512 * 512 + 1));
}

TEST_CASE("a parallel algorithm runs on all cores, and cudaMemcpy moves what it says") {
  const auto time_s = [](const std::string& policy) {
    const std::string source =
        "#include <algorithm>\n#include <execution>\nvoid f(int n, double* x) {\n"
        "  std::for_each(std::execution::" +
        policy + ", x, x + n, [](double& a) { a *= 2; });\n}";
    const Workload workload = analysed(source, "f.cpp", for_counts({.function = "f", .architectures = {"none"}}));
    return predict(workload.at({{"n", 1e8}}), load_device("xeon-8480")).time_s;
  };
  CHECK(time_s("seq") > 5 * time_s("par"));

  const Work work =
      analysed(R"(int cudaMemcpy(void*, const void*, unsigned long, int), cudaMalloc(void**, unsigned long);
    void f(int n, int steps, double* h) {
      double* d;
      cudaMalloc((void**)&d, 8L * n);
      for (int t = 0; t < steps; t++) {
        cudaMemcpy(d, h, 8L * n, 1);
    #pragma omp target teams distribute parallel for is_device_ptr(d)
        for (int i = 0; i < n; i++) d[i] *= 2;
        cudaMemcpy(h, d, 4L * n, 4);
      }
    })")
          .at({{"n", 1000}, {"steps", 7}});
  CHECK(work.to_device_bytes == 7 * 8000);
  CHECK(work.to_host_bytes == 7 * 4000);
}

TEST_CASE("the code after a loop that retries, and a program's clock, lose no work and need no value") {
  const Workload workload = analysed(R"(#include <sys/time.h>
    double x[100000];
    int drawn[11];
    static double seconds(void) {
      static int base;
      struct timeval now;
      gettimeofday(&now, 0);
      if (base == 0) base = now.tv_sec;
      return now.tv_sec - base;
    }
    int main(void) {
      const double start = seconds();
      int found = 0, tried = 0;
        while (found < 11) {
          const int i = x[tried++];
          if (i > 50) continue;
          drawn[found++] = i;
        }
      for (int i = 0; i < 100000; i++) x[i] *= 2;
      return seconds() > start;
    })",
                                     "main.c", for_counts({.function = "main"}));
  CHECK(all_flops(workload, {}) == Approx(1e5).epsilon(0.01));
}

}  // namespace
}  // namespace roofcast::test
