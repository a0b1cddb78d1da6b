#include <random>

#include "roofcast/error.hpp"
#include "roofcast/prediction.hpp"
#include "roofcast/source.hpp"
#include "support/catch.hpp"
#include "support/onnx_writer.hpp"
#include "support/support.hpp"

namespace roofcast::test {
namespace {

Workload network_of(const std::string& bytes, const NetworkOptions& options = {}) {
  const TemporaryFolder folder;
  return load_workload_with(folder.write("net.onnx", bytes), {.network = options});
}

/// Layers of causal attention in eight heads, each followed by two products.
std::string transformer(int layers, int width) {
  OnnxWriter net;
  std::string x = net.input({"batch", "tokens", width});
  const auto linear = [&](const std::string& input, int from, int to) {
    return net.node("MatMul", {input, net.weight({from, to})});
  };
  for (int layer = 0; layer < layers; ++layer) {
    const std::vector<std::string> qkv{linear(x, width, width), linear(x, width, width), linear(x, width, width)};
    x = net.node("Attention", qkv, {{"q_num_heads", {8}}, {"kv_num_heads", {8}}, {"is_causal", {1}}});
    x = linear(net.node("Relu", {linear(linear(x, width, width), width, 4 * width)}), 4 * width, width);
  }
  return net.bytes();
}

TEST_CASE("ResNet-50 has its published operations and weights") {
  const Workload resnet = network_of(resnet50_onnx());
  const Work one = resnet.at({{"batch", 1}});
  CHECK(one.flops == Approx(2 * 4.09e9).epsilon(0.015));  // torchvision: 4.09e9 multiply-adds, 25.56e6 weights
  CHECK(one.footprint_bytes > 4 * 25.56e6);
  CHECK(one.footprint_bytes < 4 * 25.56e6 + 16e6);
  CHECK(resnet.at({{"batch", 32}}).flops == Approx(32 * one.flops).epsilon(1e-3));
  CHECK(resnet.at({{"batch", 1}}, Precision::bf16).footprint_bytes == Approx(one.footprint_bytes / 2));
}

TEST_CASE("fusing saves traffic, and a training step has three times the products") {
  const Work eager = network_of(resnet50_onnx()).at({{"batch", 32}});
  const Work fused = network_of(resnet50_onnx(), {.fuse = true}).at({{"batch", 32}});
  const Work step = network_of(resnet50_onnx(), {.phase = NetworkPhase::training}).at({{"batch", 32}});
  const Device gpu = load_device("h100-sxm");
  CHECK(fused.bytes < eager.bytes / 2);
  CHECK(predict(fused, gpu).time_s < predict(eager, gpu).time_s);
  CHECK(step.flops == Approx(3 * eager.flops).epsilon(0.03));
  CHECK(step.footprint_bytes > 4 * eager.footprint_bytes);
}

TEST_CASE("all layers' weights must fit the device together") {
  OnnxWriter net;
  std::string x = net.input({1, 20000});
  for (int layer = 0; layer < 80; ++layer) x = net.node("MatMul", {x, net.weight({20000, 20000})});
  const Work work = network_of(net.bytes()).at({});
  CHECK(work.footprint_bytes == Approx(80 * 1.6e9).epsilon(1e-3));
  CHECK(predict(work, load_device("v100-pcie-16")).notes.has(Note::exceeds_memory));
  CHECK(predict(work, load_device("h200")).feasible);
}

TEST_CASE("decoding reads the weights and the cached keys and values for one token") {
  constexpr double width = 1024;
  const Work work = network_of(transformer(4, 1024), {.phase = NetworkPhase::decode}).at({{"tokens", 2048}});
  const double weights = 4 * 12 * width * width;
  const double cached = 4 * 2 * 2048 * width;
  CHECK(work.bytes == Approx(4 * (weights + cached)).epsilon(0.01));
  CHECK(work.flops == Approx(2 * (weights + cached)).epsilon(0.01));
  CHECK(predict(work, load_device("h100-sxm")).time_s > work.bytes / 3.35e12);
}

TEST_CASE("ranks share a network by tensors or by data, and sum what they must") {
  const std::string bytes = transformer(2, 512);
  const std::vector<Argument> sizes{{"batch", 8}, {"tokens", 256}, {"ranks", 4}};
  const auto summed_bytes = [&](const Workload& workload) {
    double sum = 0;
    for (const Communication& one : workload.communications_at(sizes)) sum += one.bytes * one.repeats;
    return sum;
  };
  const double whole_flops = network_of(bytes).at({{"batch", 8}, {"tokens", 256}}).flops;
  const Workload by_tensor = network_of(bytes, {.parallel = Parallelism::tensor});
  CHECK(by_tensor.at(sizes).flops == Approx(whole_flops / 4).epsilon(0.01));
  CHECK(summed_bytes(by_tensor) == 2 * 2 * 8 * 256 * 512 * 4);
  const Workload by_data = network_of(bytes, {.phase = NetworkPhase::training, .parallel = Parallelism::data});
  CHECK(summed_bytes(by_data) == 2 * 12 * 512 * 512 * 4);
}

TEST_CASE("an unknown operator is named, and the answer is a bound") {
  OnnxWriter net;
  net.node("Mystery", {net.node("Relu", {net.input({1000})})});
  const Workload workload = network_of(net.bytes());
  REQUIRE(workload.missing().size() == 1);
  CHECK_THAT(workload.missing()[0], ContainsSubstring("Mystery"));
  CHECK_FALSE(rankable(predict(workload.at({}), load_device("h200"))));
}

TEST_CASE("a truncated or damaged ONNX file gets a located message") {
  const TemporaryFolder folder;
  const std::string whole = transformer(1, 64);
  const ProcessResult cut = run_cli({"select", folder.write("cut.onnx", whole.substr(0, whole.size() / 2))});
  CHECK(cut.status == 2);
  CHECK_THAT(cut.errors, ContainsSubstring("cut.onnx") && ContainsSubstring("byte"));

  std::mt19937 random(1);
  int refused = 0;
  for (int trial = 0; trial < 300; ++trial) {
    std::string damaged = whole;
    damaged[random() % damaged.size()] = static_cast<char>(random());
    try {
      static_cast<void>(network_of(damaged));
    } catch (const InputError& error) {
      CHECK_THAT(error.what(), ContainsSubstring("net.onnx"));
      ++refused;
    }
  }
  CHECK(refused > 100);
}

TEST_CASE("the host paces a small batch, unless the kernels are captured") {
  const Workload resnet = network_of(resnet50_onnx());
  const auto forecast = [&](double batch, double host_us, const char* device = "h100-sxm") {
    return predict(resnet.at({{"batch", batch}, {"host_us", host_us}}, Precision::bf16), load_device(device));
  };
  CHECK(forecast(1, 100).time_s == Approx(2 * forecast(1, 50).time_s).epsilon(0.01));
  CHECK(forecast(1, 15).limit == Term::launch);
  CHECK(forecast(1, 15).time_s > 2 * forecast(1, 0).time_s);
  CHECK(forecast(512, 15).time_s == Approx(forecast(512, 0).time_s).epsilon(0.01));
  CHECK(forecast(1, 100, "xeon-8480").time_s == forecast(1, 0, "xeon-8480").time_s);
}

TEST_CASE("a tensor that is split into a sequence is read part by part") {
  OnnxWriter net;
  const std::string size = net.node("Constant", {}, {{"value_int", {400}}});
  const std::string parts = net.node("SplitToSequence", {net.input({8, 1000}), size}, {{"axis", {1}}});
  const std::string last = net.node("SequenceAt", {parts, net.node("Constant", {}, {{"value_int", {2}}})});
  net.node("MatMul", {last, net.weight({200, 50})});
  const Workload workload = network_of(net.bytes());
  CHECK(workload.missing().empty());
  CHECK(workload.at({}).flops == 2 * 8 * 200 * 50);
}

}  // namespace
}  // namespace roofcast::test
