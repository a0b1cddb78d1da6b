// What is done with the list of kernels: fusing, training, and the memory that it needs.
#include <algorithm>
#include <cmath>

#include "program/neural/kernel.hpp"
#include "program/neural/layer_calls.hpp"

namespace roofcast::neural {
namespace {

/// Each tensor's first or last kernel.
using Places = std::map<const Tensor*, std::size_t>;

Places last_reads(const std::vector<Kernel>& kernels) {
  Places last;
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    for (const Access& read : kernels[i].reads) last[read.storage] = i;
  }
  return last;
}

bool touches(const std::vector<Access>& accesses, const Tensor* storage) {
  return std::ranges::count(accesses, storage, &Access::storage) > 0;
}

/// In arrays of a pointwise call's size. Smaller operands come from the caches.
double arrays_in(const std::vector<Access>& accesses, const Call& call) {
  const double array_bytes = std::max(call.params.at("n").sample() * call.type.bytes(), 1.0);
  double arrays = 0;
  for (const Access& access : accesses)
    arrays += 8 * access.bytes.sample() >= array_bytes ? access.bytes.sample() / array_bytes : 0;
  return std::round(8 * arrays) / 8;
}

class Fusion {
 public:
  explicit Fusion(Kernels& kernels) : kernels_(kernels) {}

  void run() {
    for (Kernel& kernel : kernels_.all) {
      Kernel* host = kernel.is_pointwise ? host_for(kernel) : nullptr;
      const std::size_t place = host != nullptr ? static_cast<std::size_t>(host - fused_.data()) : fused_.size();
      for (const Access& write : kernel.writes) written_[write.storage] = place;
      host != nullptr ? join(*host, kernel) : fused_.push_back(std::move(kernel));
    }
    const Places last = last_reads(fused_);
    for (Kernel& kernel : fused_) {
      if (kernel.writes.size() < 2) continue;
      std::erase_if(kernel.writes, [&](const Access& write) {
        return !last.contains(write.storage) && !kernels_.results.contains(write.storage);
      });
    }
    for (const std::size_t place : grown_) {
      Call& call = fused_[place].call;
      call.params["inputs"] = arrays_in(fused_[place].reads, call);
      call.params["outputs"] = arrays_in(fused_[place].writes, call);
    }
    kernels_.all = std::move(fused_);
  }

 private:
  /// The kernel that gives its last input, if that has as many elements.
  Kernel* host_for(const Kernel& kernel) {
    std::optional<std::size_t> latest;
    for (const Access& read : kernel.reads) {
      if (const auto found = written_.find(read.storage); found != written_.end())
        latest = std::max(latest.value_or(0), found->second);
    }
    if (!latest || fused_[*latest].writes.empty() || kernel.writes.empty()) return nullptr;
    Kernel& host = fused_[*latest];
    return host.writes[0].storage->elements() == kernel.writes[0].storage->elements() ? &host : nullptr;
  }

  void join(Kernel& host, const Kernel& guest) {
    auto& params = host.call.params;
    const auto maths = guest.call.params.find("maths");
    const bool has_maths = maths != guest.call.params.end();
    for (const Access& read : guest.reads) {
      if (touches(host.writes, read.storage) || touches(host.reads, read.storage)) continue;
      host.reads.push_back(read);
      if (host.call.workload == "gemm" && read.storage->is_data()) params["beta"] = 1;
    }
    for (const Access& write : guest.writes) {
      if (!touches(host.writes, write.storage)) host.writes.push_back(write);
    }
    host.keeps_inputs = host.keeps_inputs || guest.keeps_inputs;
    if (host.call.workload == "elementwise") {
      if (has_maths) params["maths"] = params["maths"] + maths->second;
      if (host.is_pointwise) grown_.insert(static_cast<std::size_t>(&host - fused_.data()));
      if (host.backward.empty()) host.backward = guest.backward;
    } else if (guest.keeps_inputs && joined_gradients_.insert(host.writes[0].storage).second) {
      host.backward.insert(host.backward.end(), guest.backward.begin(), guest.backward.end());
    }
  }

  Kernels& kernels_;
  std::vector<Kernel> fused_;
  Places written_;
  std::set<std::size_t> grown_;
  std::set<const Tensor*> joined_gradients_;
};

void add_unless_covered(Extents& peaks, const Extent& bytes) {
  constexpr std::size_t most = 12;
  if (std::ranges::any_of(peaks, [&](const Extent& peak) { return peak.covers(bytes); })) return;
  std::erase_if(peaks, [&](const Extent& peak) { return bytes.covers(peak); });
  peaks.push_back(bytes);
  if (peaks.size() > most) peaks.erase(std::ranges::min_element(peaks, {}, &Extent::sample));
}

}  // namespace

void fuse(Kernels& kernels) { Fusion(kernels).run(); }

void add_training(Kernels& kernels, bool sums_over_ranks) {
  std::vector<Kernel> later;
  std::set<const Tensor*> has_gradient;
  for (auto kernel = kernels.all.rbegin(); kernel != kernels.all.rend(); ++kernel) {
    const std::string name = "gradient of " + kernel->name;
    for (const Call& call : kernel->backward) later.push_back({name, call, kernel->reads});
    // The gradients from a tensor's several users are added up.
    for (const Access& read : kernel->reads) {
      const Tensor& tensor = *read.storage;
      const bool is_whole = read.bytes.sample() == kernels.bytes(tensor).sample();
      if (!tensor.is_data() || !tensor.type.is_real() || !is_whole || touches(kernel->writes, &tensor) ||
          has_gradient.insert(&tensor).second)
        continue;
      later.push_back({name, pointwise_call(read.bytes / kernels.element_bytes(tensor.type), tensor.type, 2), {read}});
    }
  }
  for (Kernel& kernel : later) kernel.is_gradient = true;
  const Extent bytes = kernels.weight_bytes();
  if (sums_over_ranks) later.push_back({"gradients", {"allreduce", {{"bytes", bytes}}, {}, 1, true}});
  // It reads each weight, its gradient and two moments, and writes all but the gradient.
  later.push_back({"Adam",
                   pointwise_call(bytes / kernels.element_bytes(kernels.type), kernels.type, 4, 3),
                   {{nullptr, 4 * bytes}}});
  kernels.all.insert(kernels.all.end(), later.begin(), later.end());
}

Extents peak_bytes(const Kernels& kernels, const Network& network, bool training) {
  const Places last = last_reads(kernels.all);
  std::set<const Tensor*> kept = kernels.results;
  std::map<const Tensor*, Extent> alive;
  Extent now;
  for (const Tensor* input : network.inputs) {
    kept.insert(input);
    now = now + kernels.bytes(*input);
  }
  Extents peaks{now};
  Extents gradients{0};
  for (std::size_t i = 0; i < kernels.all.size(); ++i) {
    const Kernel& kernel = kernels.all[i];
    Extent touched;
    for (const Access& write : kernel.writes) {
      if (alive.try_emplace(write.storage, write.bytes).second) now = now + write.bytes;
      touched = touched + write.bytes;
    }
    add_unless_covered(peaks, now);
    for (const Access& read : kernel.reads) {
      if (training && kernel.keeps_inputs) kept.insert(read.storage);
      if (read.storage->is_data()) touched = touched + read.bytes;
      const auto found = alive.find(read.storage);
      if (found == alive.end() || last.at(read.storage) != i || kept.contains(read.storage)) continue;
      now = now - found->second;
      alive.erase(found);
    }
    if (training) add_unless_covered(gradients, touched);
  }
  // Going back starts with all that was kept, and needs the gradients on both sides of a kernel.
  for (const Extent& bytes : gradients) add_unless_covered(peaks, now + bytes);
  return peaks;
}

}  // namespace roofcast::neural
