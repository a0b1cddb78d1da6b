#include "roofcast/offload.hpp"

#include "roofcast/link.hpp"
#include "support/catch.hpp"

namespace roofcast::test {
namespace {

std::array<Problem, 1> axpy_of(double n) { return {Problem{load_workload("axpy"), {{"n", n}}}}; }

TEST_CASE("one AXPY over PCIe loses to the server CPU, and wins once the data stays") {
  const Device cpu = load_device("xeon-8160");
  const Device gpu = load_device("v100-pcie");
  const OffloadPayoff once = offload_payoff(axpy_of(1e8), cpu, gpu);
  CHECK(!once.pays);
  CHECK(once.resident_speedup > 4);
  const double iterations = once.break_even_iterations.value_or(0);
  REQUIRE((iterations > 4 && iterations < 20));
  CHECK(offload_payoff(axpy_of(1e8), cpu, gpu, {.iterations = iterations}).pays);
  CHECK(!offload_payoff(axpy_of(1e8), cpu, gpu, {.iterations = iterations - 1}).pays);
  CHECK(offload_payoff(axpy_of(1e8), cpu, with_host_link(gpu, load_link("pcie5"))).break_even_iterations < iterations);
  CHECK(!offload_sizes(axpy_of(1), {{"n"}, 1e5, 1e9}, cpu, gpu).break_even);
  CHECK(!offload_payoff(axpy_of(1e11), cpu, gpu).break_even_iterations);
}

TEST_CASE("a matrix product pays from one size until the memory is full") {
  const Device cpu = load_device("xeon-8160");
  const Device gpu = load_device("v100-pcie-16");
  const auto gemm_of = [](double n) {
    return std::array{Problem{load_workload("gemm"), {{"m", n}, {"n", n}, {"k", n}}}};
  };
  const OffloadSizes sizes = offload_sizes(gemm_of(1), {{"m", "n", "k"}, 16, 30000}, cpu, gpu);
  const double first = sizes.break_even.value_or(0);
  CHECK(offload_payoff(gemm_of(first), cpu, gpu).pays);
  CHECK(!offload_payoff(gemm_of(first - 1), cpu, gpu).pays);
  CHECK(sizes.half_speedup >= first);
  CHECK(sizes.pays_up_to == 26754);  // Three matrices of doubles in 16 GiB.
}

TEST_CASE("native execution saves the transfers and pays for serial code") {
  const Device cpu = load_device("xeon-6126");
  const Device engine = load_device("sx-aurora-10b");
  const ExecutionModes pure = execution_modes(axpy_of(1e7), {.calls = 100}, cpu, engine);
  CHECK(pure.native_s < pure.offload_s / 10);
  const ExecutionModes even = execution_modes(axpy_of(1e7), {100, pure.serial_limit_s.value_or(0)}, cpu, engine);
  CHECK(even.native_s.value_or(0) == Approx(even.offload_s));
  CHECK(!execution_modes(axpy_of(1e7), {}, cpu, load_device("v100-pcie")).native_s);
}

TEST_CASE("offloading needs a host and an accelerator") {
  const Device cpu = load_device("xeon-8160");
  const Device gpu = load_device("v100-pcie");
  CHECK_THROWS_WITH(offload_payoff(axpy_of(1), gpu, gpu), ContainsSubstring("must be a CPU"));
  CHECK_THROWS_WITH(offload_payoff(axpy_of(1), cpu, cpu), ContainsSubstring("no host link"));
}

TEST_CASE("a phase that is the host's alone adds to an accelerator's time") {
  const auto time_s = [](const std::string& phase) {
    const std::string text = "format: roofcast-workload/2\nphases:\n  - {flops: 1e12, bytes: 1e9}\n  - " + phase;
    return predict(parse_workload(text, "program").at({}), load_device("v100-pcie")).time_s;
  };
  CHECK(time_s("{bytes: 0, host_s: 0.1, repeats: 3}") - time_s("{bytes: 0, repeats: 3}") == Approx(0.3).epsilon(0.01));
}

TEST_CASE("a port moves the parallel regions, and keeps a serial one that needs little data") {
  const Problem program{parse_workload(R"(format: roofcast-workload/2
footprint_bytes: 1e9
to_device_bytes: 1e9
phases:
  - {name: sweep, repeats: 1000, flops: 1e8, bytes: 1e9}
  - {name: decide, repeats: 1000, flops: 1e6, bytes: 1e3, work_items: 1, scalar_share: 1, as_written: true}
)",
                                       "program")};
  const Device cpu = load_device("xeon-8160");
  const Device gpu = load_device("v100-pcie");
  const OffloadPort port = offload_port(program, cpu, gpu);
  REQUIRE(port.regions.size() == 2);
  CHECK((port.regions[0].name == "sweep" && port.regions[0].moves));
  CHECK_FALSE(port.regions[1].moves);
  CHECK(port.staying_s == port.regions[1].host_s);
  CHECK(port.copies_s > port.regions[1].copies_s + 1e9 / 16e9);
  CHECK(port.speedup > offload_payoff({&program, 1}, cpu, gpu).speedup);
  CHECK(offload_port(axpy_of(1e8)[0], cpu, gpu).speedup == 1);
}

}  // namespace
}  // namespace roofcast::test
