// GPU kernels as their compilers make them.
#include "base/text.hpp"
#include "price/compose.hpp"
#include "roofcast/source.hpp"
#include "roofcast/what_if.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

namespace roofcast::test {
namespace {

using Sizes = std::map<std::string, double>;

std::string case_text(const std::string& name) { return read_text_file(source_path("tests/gpu/cases/" + name)); }

Problem kernel_at(const std::string& file, const std::string& text, const Sizes& sizes) {
  const TemporaryFolder folder;
  const SourceOptions options{.sizes = {sizes.begin(), sizes.end()}, .architectures = {"none"}};
  return {load_workload_with(folder.write(file, text), options), {sizes.begin(), sizes.end()}};
}

Work work_of(const Problem& problem) { return problem.workload.at(problem.arguments()); }

detail::CompiledKernel counts_of(const Problem& problem) {
  return std::get<detail::CompiledKernel>(detail::lower(work_of(problem), load_device("h100-sxm"), {}).at(0).compiled);
}

TEST_CASE("one kernel has the same counts in C, CUDA, HIP, OpenCL and SYCL") {
  constexpr double n = 1 << 20;
  const std::string cuda = replace_all(case_text("hip.cpp"), "#include <hip/hip_runtime.h>", "");
  const std::string sycl =
      "#include <sycl/sycl.hpp>\nvoid halve(sycl::queue& q, size_t n, double* u) {\n"
      "  q.parallel_for(sycl::range<1>(n), [=](sycl::id<1> i) { u[i] *= 0.5; });\n}\n";
  for (const Problem& problem :
       {kernel_at("halve.c", "void halve(int n, double* u) { for (int i = 0; i < n; i++) u[i] *= 0.5; }", {{"n", n}}),
        kernel_at("halve.cu", cuda, {{"n", n}}), kernel_at("hip.cpp", case_text("hip.cpp"), {{"n", n}}),
        kernel_at("halve.cl", case_text("opencl.cl"), {{"grid_x", n / 256}, {"block_x", 256}}),
        kernel_at("sycl.cpp", sycl, {{"n", n}})}) {
    CHECK(work_of(problem).flops == n);
    CHECK(work_of(problem).bytes == 16 * n);
    for (const char* device : {"mi100", "xeon-8160"}) CHECK(rankable(predict({&problem, 1}, load_device(device))));
  }
}

TEST_CASE("bank conflicts cost time, and are named by their line") {
  const Sizes sizes{{"n", 4096}, {"grid_x", 128}, {"grid_y", 128}, {"block_x", 32}, {"block_y", 32}};
  const std::string text = case_text("tile_conflicts.cu");
  const Problem square = kernel_at("tile.cu", text, sizes);
  const Problem padded = kernel_at("tile.cu", replace_all(text, "[32][32]", "[32][33]"), sizes);
  constexpr double warps = 4096.0 * 4096 / 32;
  CHECK(counts_of(square).shared_wavefronts - counts_of(padded).shared_wavefronts == 31 * warps);

  const Device gpu = load_device("h100-sxm");
  const double padded_s = predict({&padded, 1}, gpu).time_s;
  CHECK(predict({&square, 1}, gpu).time_s > 1.2 * padded_s);
  const std::vector<Advice> advice = advise({&square, 1}, gpu);
  const auto mend =
      std::ranges::find_if(advice, [](const Advice& one) { return one.text.find("32-way") != std::string::npos; });
  REQUIRE(mend != advice.end());
  CHECK_THAT(mend->text, ContainsSubstring("tile.cu:8"));
  CHECK(mend->time_s == Approx(padded_s).epsilon(0.2));
}

TEST_CASE("dynamic shared memory and barriers count") {
  const detail::CompiledKernel counts = counts_of(
      kernel_at("sum.cu", case_text("dynamic_shared.cu"), {{"n", 1 << 20}, {"grid_x", 4096}, {"block_x", 256}}));
  CHECK(counts.shared_bytes == 1024);
  CHECK(counts.barriers == 9 * 8 * 4096);
}

TEST_CASE("a file's own launch gives the shape, and vector loads and strides are seen") {
  const detail::CompiledKernel counts = counts_of(kernel_at("copy.cu", R"(#include <cuda_fp16.h>
    __global__ void every_other(int n, const float4* x, float4* y) {
      int i = blockIdx.x * blockDim.x + threadIdx.x;
      if (i < n) y[4 * i] = x[i];
    }
    void run(int n, const float4* x, float4* y) { every_other<<<(n + 127) / 128, 128>>>(n, x, y); })",
                                                            {{"n", 1 << 16}}));
  CHECK(counts.block_size == 128);
  CHECK(counts.blocks == 512);
  CHECK(counts.global_loads == 2048);
  CHECK(counts.store_sectors == 1 << 16);
}

TEST_CASE("a kernel that is analysed once answers at other sizes") {
  const TemporaryFolder folder;
  const Workload halve = load_workload(folder.write("halve.hip", case_text("hip.cpp")));
  CHECK(halve.at({{"n", 3e7}}).bytes == Approx(16 * 3e7).epsilon(0.02));
}

TEST_CASE("PTX is read as it is") {
  const Problem problem = kernel_at("mark.ptx", R"(.version 8.0
    .target sm_80
    .address_size 64
    .visible .entry mark(.param .u64 out) {
      .reg .b32 %r<5>; .reg .b64 %rd<4>;
      ld.param.u64 %rd1, [out];
      mov.u32 %r1, %ctaid.x; mov.u32 %r2, %ntid.x; mov.u32 %r3, %tid.x;
      mad.lo.s32 %r4, %r1, %r2, %r3;
      mul.wide.u32 %rd2, %r4, 4; add.s64 %rd3, %rd1, %rd2;
      st.global.u32 [%rd3], %r4;
      ret;
    })",
                                    {{"grid_x", 1000}, {"block_x", 64}});
  CHECK(work_of(problem).written_bytes == 4 * 64000);
}

TEST_CASE("code that does not compile gets the compiler's message and status 2") {
  const TemporaryFolder folder;
  const ProcessResult result =
      run_cli({"select", folder.write("bad.cu", "__global__ void f(float* x) {\n  x[0] = y;\n}\n")});
  CHECK(result.status == 2);
  CHECK_THAT(result.errors, ContainsSubstring("bad.cu(2)") && ContainsSubstring("\"y\""));
}

TEST_CASE("a bound that is read anew in each iteration is a row's length") {
  const std::string rows = R"(__global__ void fill(const int* length, int* out) {
      int i = blockIdx.x * blockDim.x + threadIdx.x;
      for (int k = 0; k < length[i]; k++) out[k * 4096 + i] = k;
    })";
  const Sizes sizes{{"grid_x", 16}, {"block_x", 256}, {"row_length", 10}};
  CHECK(counts_of(kernel_at("rows.cu", rows, sizes)).store_sectors == Approx(10 * 4096 / 8).epsilon(0.1));
}

}  // namespace
}  // namespace roofcast::test
