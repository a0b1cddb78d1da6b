// Code as a CPU's compiler builds it. Times called measured are from one Emerald Rapids core, with GCC 12 at -O3.

#include "analysis/reading.hpp"
#include "roofcast/error.hpp"
#include "roofcast/prediction.hpp"
#include "support/catch.hpp"

namespace roofcast::test {
namespace {

Device xeon() { return load_device("xeon-emerald-rapids-16"); }

Prediction on_xeon(const Workload& workload, const std::vector<Argument>& sizes, const Options& options = {}) {
  return predict(workload.at(sizes), xeon(), options);
}

double nanoseconds_for_400(const std::string& file) { return 1e9 * on_xeon(read_case(file), {{"n", 400}}).time_s; }

constexpr std::string_view scale_source =
    "void f(int n, float* restrict a, const float* restrict b) { for (int i = 0; i < n; i++) a[i] = b[i] * b[i] + 1; }";

TEST_CASE("loops vectorise where the compiler vectorises them") {
  for (const char* file : {"loop_read_ahead.c", "loop_distance16.c"}) {  // 27 to 54 ns measured
    INFO(file);
    CHECK(nanoseconds_for_400(file) > 20);
    CHECK(nanoseconds_for_400(file) < 130);
  }
  for (const char* file : {"loop_complex.c", "loop_eight_pointers.c"}) {  // 570 to 820 ns measured
    INFO(file);
    CHECK(nanoseconds_for_400(file) > 400);
    CHECK(nanoseconds_for_400(file) < 1200);
  }
}

TEST_CASE("a call of the maths library costs what that function does") {
  CHECK(nanoseconds_for_400("loop_fmod.c") == Approx(6900).epsilon(0.3));
}

TEST_CASE("a load waits for the one that gives its address") {
  const Prediction chain = on_xeon(read_case("index_chain.c"), {{"n", 4e6}});
  CHECK(chain.time_s > 0.17);
  CHECK(chain.time_s < 0.4);
  CHECK(chain.limit == Term::latency);
}

TEST_CASE("a merge of random keys mispredicts its branches") {
  const double time_s = on_xeon(read_case("tasks.c", "msort"), {{"n", 1 << 20}}).time_s;  // 129 ms measured
  CHECK(time_s > 0.129 / 1.6);
  CHECK(time_s < 0.129 * 1.6);
}

TEST_CASE("the user's flags decide the code") {
  const std::string_view sum =
      "float f(int n, const float* a) { float s = 0; for (int i = 0; i < n; i++) s += a[i]; return s; }";
  const Prediction ordered = on_xeon(analysed(sum), {{"n", 4000}});
  CHECK(ordered.limit == Term::chain);
  CHECK(ordered.time_s == Approx(4000 * 2 / 2.533e9).epsilon(0.25));  // two cycles for each addition
  CHECK(on_xeon(analysed(sum, "sum.c", {.cflags = "-O3 -ffast-math"}), {{"n", 4000}}).time_s < ordered.time_s / 4);
}

TEST_CASE("a recurrence through memory waits for the store") {
  const auto seconds = [](const std::string& qualifier) {
    const std::string source = "void f(int n, double* " + qualifier + " s, double* t, const double* a) {\n" +
                               "for (int i = 0; i < n; i++) { *s += a[i];\n t[i] = 0.5; } }";
    return on_xeon(analysed(source, "sum.c", {.cflags = "-O1"}), {{"n", 1000}}).time_s;
  };
  CHECK(seconds("") > 2 * seconds("restrict"));
}

TEST_CASE("a walk down columns pays for lines and pages") {
  const auto seconds = [](const std::string& element) {
    const std::string source =
        "double f(long n, const double* a) { double s = 0;\nfor (long i = 0; i < n; i++)\n"
        "for (long j = 0; j < n; j++)\n s += " +
        element + ";\nreturn s; }";
    return on_xeon(analysed(source), {{"n", 4000}}).time_s;
  };
  CHECK(seconds("a[j * n + i]") > 2 * seconds("a[i * n + j]"));
}

TEST_CASE("a static schedule waits for the longest rows of a triangle") {
  const auto seconds = [](const std::string& clause) {
    const std::string source =
        "void f(int n, double* y, const double* x) {\n#pragma omp parallel for " + clause +
        "\nfor (int i = 0; i < n; i++) { double s = 0;\nfor (int j = 0; j < i; j++) s += x[j];\n y[i] = s; } }";
    return on_xeon(analysed(source), {{"n", 32000}}).time_s;
  };
  CHECK(seconds("") / seconds("schedule(static, 1)") == Approx(1.94).epsilon(0.1));
}

TEST_CASE("fresh pages cost faults, and lie where they were first touched") {
  const auto workload = [](const std::string& array, const std::string& first_pragma) {
    return analysed(
        "#include <stdlib.h>\ndouble f(long n, double* given) { double* a = " + array + ";\n" + first_pragma +
            "\nfor (long i = 0; i < n; i++) a[i] = i;\ndouble s = 0;\nfor (int t = 0; t < 1000; t++) {\n"
            "#pragma omp parallel for simd reduction(+ : s)\nfor (long i = 0; i < n; i++) s += a[i];\n}\nreturn s; }",
        "touch.c", {.architectures = {"skylake-avx512"}});
  };
  const Device two_sockets = load_device("xeon-8160").replace({{"sockets", 2}});
  const std::vector<Argument> sizes{{"n", 1e8}};
  const auto phases = [&](const Workload& one) {
    std::vector<double> seconds;
    for (const Work& phase : one.phases_at(sizes)) seconds.push_back(predict(phase, two_sockets).time_s);
    return seconds;
  };
  const std::vector<double> given = phases(workload("given", ""));
  const std::vector<double> serial = phases(workload("malloc(8 * n)", ""));
  const std::vector<double> shared = phases(workload("malloc(8 * n)", "#pragma omp parallel for"));
  CHECK(serial.at(0) - given.at(0) == Approx(8e8 / 4096 * (1e-6 + 0.4e-6)).epsilon(0.05));
  CHECK(serial.at(1) / shared.at(1) == Approx(2).epsilon(0.1));
}

TEST_CASE("one busy core runs at its own clock") {
  const Work work = analysed(scale_source).at({{"n", 2000}});
  CHECK(predict(work, xeon().replace({{"core.boost", 1}})).time_s /
            predict(work, xeon().replace({{"core.boost", 1.25}})).time_s ==
        Approx(1.25));
}

TEST_CASE("x86-64 and AArch64 are compiled for from any host") {
  const std::string text = [] {
    const TemporaryFolder folder;
    return analyze_source(folder.write("scale.c", scale_source),
                          {.architectures = {"znver4", "haswell", "neoverse-n1", "neoverse-v2", "a64fx"}});
  }();
  for (const std::string name : {"znver4", "haswell", "neoverse-n1", "neoverse-v2", "a64fx"}) {
    const std::size_t form = text.find("architecture: [" + name);
    INFO(name);
    REQUIRE(form != std::string::npos);
    const std::string_view remark = std::string_view(text).substr(text.find('#', form));
    CHECK(remark.substr(0, remark.find('\n')).find("in vectors") != std::string_view::npos);
  }
}

TEST_CASE("without a choice, a file is compiled for the catalogue's CPUs") {
  const TemporaryFolder folder;
  const std::string path = folder.write("scale.c", scale_source);
  CHECK(on_xeon(load_workload(path), {{"n", 2000}}).time_s == on_xeon(analysed(scale_source), {{"n", 2000}}).time_s);
}

TEST_CASE("a port divides the compiled loop among the cores") {
  const Workload workload = analysed(scale_source);
  CHECK(on_xeon(workload, {{"n", 2e6}}, {.port = true}).time_s < on_xeon(workload, {{"n", 2e6}}).time_s / 8);
}

TEST_CASE("a file of bare loops is compiled too") {
  const TemporaryFolder folder;
  const std::string path =
      folder.write("bare.c", "double a[N], b[N];\ndouble c;\nfor (int i = 0; i < N; ++i)\n  a[i] = c * b[i];\n");
  CHECK(analyze_source(path, {.architectures = {"haswell"}}).find("in vectors") != std::string::npos);
}

TEST_CASE("a compiler that does not exist, or flags that none takes, are refused") {
  CHECK_THROWS_AS(analysed(scale_source, "scale.c", {.compiler = "no-such-compiler"}), InputError);
  CHECK_THROWS_AS(analysed(scale_source, "scale.c", {.cflags = "-O3 --no-such-flag"}), InputError);
}

}  // namespace
}  // namespace roofcast::test
