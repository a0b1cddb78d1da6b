#include <random>

#include "roofcast/correction_fit.hpp"
#include "roofcast/error.hpp"
#include "roofcast/workload.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

namespace roofcast::test {
namespace {

Work product(double m, double n, double k) { return load_workload("gemm").at({{"m", m}, {"n", n}, {"k", k}}); }

TEST_CASE("operators have their textbook operations") {
  const auto flops = [](const char* name, std::initializer_list<Argument> sizes) {
    return load_workload(name).at(sizes).flops;
  };
  CHECK(flops("potrf", {{"n", 3000}}) == Approx(9e9).epsilon(1e-3));
  CHECK(flops("getrf", {{"n", 3000}}) == Approx(18e9).epsilon(1e-3));
  CHECK(flops("geqrf", {{"n", 3000}}) == Approx(36e9).epsilon(1e-3));
  CHECK(flops("trsm", {{"m", 3000}, {"n", 3000}}) == Approx(27e9).epsilon(1e-3));
  CHECK(flops("syrk", {{"n", 3000}}) == Approx(27e9).epsilon(1e-3));
  CHECK(flops("gemm", {{"m", 10}, {"n", 10}, {"k", 10}, {"complex", 1}}) == 8000);
  CHECK(flops("conv2d", {{"batch", 1},
                         {"channels", 3},
                         {"height", 224},
                         {"width", 224},
                         {"filters", 64},
                         {"kernel", 7},
                         {"stride", 2}}) == 2.0 * 112 * 112 * 64 * 147);
  CHECK(flops("attention", {{"batch", 2}, {"heads", 4}, {"n", 100}, {"head_size", 64}}) == 4.0 * 8 * 100 * 100 * 64);
}

/// A library that takes three times as long for deep products.
Device with_slow_deep_products(const Device& plain) {
  std::mt19937 random(3);
  const auto size = [&] { return std::exp2(6 + static_cast<double>(random() % 7)); };
  std::vector<Measurement> rows(200);
  for (Measurement& row : rows) {
    row.workload = "gemm";
    const auto [m, n, k] = std::array{size(), size(), size()};
    row.params = {{"m", m}, {"n", n}, {"k", k}};
    row.time_s = predict(product(m, n, k), plain).time_s * (k >= 2048 ? 3 : 1);
  }
  return fit_corrections(plain, rows, "a made-up library");
}

TEST_CASE("a correction learns a library's habit, and is saved with its device") {
  const Device plain = load_device("mi210").with_corrections({});
  const TemporaryFolder folder;
  save_device(with_slow_deep_products(plain), folder.path("fitted.yaml"));
  const Device fitted = load_device(folder.path("fitted.yaml"));
  const auto factor = [&](const Work& work) { return predict(work, fitted).time_s / predict(work, plain).time_s; };
  CHECK(factor(product(700, 900, 3000)) == Approx(3).epsilon(0.05));
  CHECK(factor(product(700, 900, 300)) == Approx(1).epsilon(0.05));
  CHECK(factor(load_workload("triad").at({{"n", 1e7}})) == 1);
  CHECK_THROWS_AS(fit_corrections(plain, {}, "nothing"), InputError);
}

TEST_CASE("a correction that is written by hand applies, but not beyond the datasheet") {
  const auto with_rule = [](const std::string& rule) {
    return parse_device(
        "extends: mi210\ncorrections:\n  - {operator: gemm, precisions: fp64, source: mine, spread: 0.1, " +
        ("rules: [" + rule + "]}"));
  };
  const Work work = product(4096, 4096, 4096);
  const double plain_s = predict(work, load_device("mi210")).time_s;
  CHECK(predict(work, with_rule("2 m>=4096")).time_s == Approx(2 * plain_s));
  CHECK(predict(work, with_rule("2 m<4096")).time_s == Approx(plain_s));
  CHECK(predict(work, with_rule("0.01")).flops_per_s == Approx(*load_device("mi210").figure("matrix.fp64.peak")));
  std::string many = "2";
  for (int rule = 0; rule < 200; ++rule) many += ", 1.01";
  CHECK(predict(work, with_rule(many)).time_s == Approx(2 * std::pow(1.01, 200) * plain_s).epsilon(1e-3));
  CHECK_THROWS_WITH(with_rule("2 rows<4"), ContainsSubstring("rows"));
}

}  // namespace
}  // namespace roofcast::test
