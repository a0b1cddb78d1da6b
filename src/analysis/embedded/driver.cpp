// measure [RESULT.json]: checks a port against the original, and times the function. The libraries lie beside it.
#include <dlfcn.h>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <numeric>
#include <random>
#include <stdexcept>

#include "call.hpp"
#include "harness/power.hpp"

namespace roofcast::driver {
namespace {

using Image = std::vector<char>;

template <class Visit>
void for_each_number(const Series& series, const Block& block, Visit visit) {
  if (series.stride == 0) return visit(block.before + series.offset, 0L);
  const long start = series.offset - (series.offset + block.before) / series.stride * series.stride;
  for (long at = start; at + series.bytes <= block.bytes; at += series.stride)
    visit(block.before + at, (at - series.offset) / series.stride);
}

template <class T>
T load(const char* place) {
  T value;
  std::memcpy(&value, place, sizeof value);
  return value;
}

void fill(const Series& series, const Block& block, long address, Image& image) {
  if (series.values == Values::kept) return;
  std::mt19937_64 random(static_cast<std::uint64_t>(series.block + 4096 * series.offset));
  std::uniform_real_distribution<double> share;
  const long choices = std::lround(series.last - series.first) + 1;
  std::vector<long> order(series.values == Values::shuffled ? static_cast<std::size_t>(choices) : 0);
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), random);
  long drawn = 0;
  std::size_t taken = 0;
  for_each_number(series, block, [&](long at, long index) {
    double value = series.first + series.step * static_cast<double>(index);
    if (series.values == Values::real) value += (series.last - series.first) * share(random);
    if (series.values == Values::shuffled) drawn = order[taken++ % order.size()];
    if (series.values == Values::whole)
      drawn = (share(random) < series.locality ? drawn + 1 : static_cast<long>(random() / 2)) % choices;
    const long whole = address + drawn + std::lround(value);
    const auto narrow = static_cast<float>(value);
    const void* number = &whole;  // little-endian
    if (series.floating) number = series.bytes == sizeof narrow ? static_cast<const void*>(&narrow) : &value;
    std::memcpy(image.data() + at, number, static_cast<std::size_t>(series.bytes));
  });
}

/// One build of the function, with its own copy of the data.
class Build {
 public:
  Build(const std::string& path, const Call& call) : call_(call), library_(dlopen(path.c_str(), RTLD_LAZY)) {
    if (library_ == nullptr) throw std::runtime_error(dlerror());  // NOLINT(concurrency-mt-unsafe)
    for (const Block& block : call.blocks) {
      starts_.push_back(block.global >= 0 ? find<char*(int)>("roofcast_global")(block.global)
                                          : find<char*(long, int)>("roofcast_allocate")(block.before + block.bytes,
                                                                                        static_cast<int>(block.place)));
      if (starts_.back() == nullptr) throw std::runtime_error(std::string("there is no memory for ") + block.name);
    }
    for (std::size_t i = 0; i < starts_.size(); ++i) set_up(i);
  }
  Build(const Build&) = delete;
  Build& operator=(const Build&) = delete;
  ~Build() {
    for (std::size_t i = 0; i < starts_.size(); ++i) {
      if (call_.blocks[i].global < 0) find<void(char*)>("roofcast_free")(starts_[i]);
    }
  }

  /// Seconds by the device's clock, or else by the host's.
  double run(long repeats) const {
    auto* const call = find<double(char*, long)>("roofcast_run");
    const double start_s = kernels::now_s();
    const double own_s = call(starts_[0], repeats);
    return own_s > 0 ? own_s : kernels::now_s() - start_s;
  }

  [[nodiscard]] Image read(std::size_t block) const {
    Image image(static_cast<std::size_t>(call_.blocks[block].before + call_.blocks[block].bytes));
    find<void(char*, const char*, long)>("roofcast_copy")(image.data(), starts_[block], std::ssize(image));
    return image;
  }

  [[nodiscard]] kernels::EnergyCounter energy_counter() const { return find<double()>("roofcast_energy_j"); }

 private:
  template <class Function>
  Function* find(const char* name) const {
    return reinterpret_cast<Function*>(dlsym(library_, name));
  }

  void set_up(std::size_t index) {
    const Block& block = call_.blocks[index];
    Image image = block.global >= 0 ? read(index) : Image(static_cast<std::size_t>(block.before + block.bytes));
    for (const Series& series : call_.series) {
      if (series.block != static_cast<int>(index)) continue;
      const auto target = static_cast<std::size_t>(series.points_into);
      const char* address = series.points_into < 0 ? nullptr : starts_[target] + call_.blocks[target].before;
      fill(series, block, reinterpret_cast<long>(address), image);
    }
    find<void(char*, const char*, long)>("roofcast_copy")(starts_[index], image.data(), std::ssize(image));
  }

  const Call& call_;
  void* library_;
  std::vector<char*> starts_;
};

/// The largest difference over the largest result; infinite if whole numbers differ, or only one side is finite.
double difference_in(const Series& series, const Block& block, const Image& wanted, const Image& got) {
  double largest = DBL_MIN;
  double worst = 0;
  for_each_number(series, block, [&](long at, long /*index*/) {
    const auto real = [&](const Image& image) {
      return series.bytes == sizeof(float) ? load<float>(image.data() + at) : load<double>(image.data() + at);
    };
    if (!series.floating) {
      if (std::memcmp(wanted.data() + at, got.data() + at, static_cast<std::size_t>(series.bytes)) != 0)
        worst = HUGE_VAL;
    } else if (std::isfinite(real(wanted)) != std::isfinite(real(got))) {
      worst = HUGE_VAL;
    } else if (std::isfinite(real(wanted))) {
      largest = std::max(largest, std::abs(real(wanted)));
      worst = std::max(worst, std::abs(real(wanted) - real(got)));
    }
  });
  return worst / largest;
}

/// Both are built without fused multiply-adds, so that only the order of sums and the maths library differ.
double checked_difference(const std::filesystem::path& folder, const Call& call) {
  const Build original(folder / "original.so", call);
  const Build port(folder / "checked.so", call);
  original.run(0), port.run(0);
  double worst = 0;
  for (const Series& series : call.series) {
    if (!series.is_result) continue;
    const auto index = static_cast<std::size_t>(series.block);
    const double difference = difference_in(series, call.blocks[index], original.read(index), port.read(index));
    const bool narrow = series.bytes == sizeof(float);
    if (difference > (narrow ? 1e-3 : 1e-9) + call.reordered_terms * (narrow ? FLT_EPSILON : DBL_EPSILON) / 8) {
      throw std::runtime_error(std::string("the port gives other results than the original in ") +
                               call.blocks[index].name + "; its iterations may depend on each other");
    }
    worst = std::max(worst, difference);
  }
  return worst;
}

void measure(std::ostream& result) {
  const std::filesystem::path folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  const Call call = made_up_call();
  const double difference = call.is_port ? checked_difference(folder, call) : 0;
  const Build build(folder / "timed.so", call);
  const kernels::Burst burst = [&](long repeats) { return build.run(repeats); };
  const kernels::Timing timing = kernels::time_bursts(burst, {.max_repeats = 4096, .budget_s = 0.2});
  const kernels::Fields power = kernels::measure_power(build.energy_counter(), burst, timing);
  result << R"({"time_s": )" << timing.time_s << R"(, "spread": )" << timing.spread << R"(, "energy_j": )"
         << (power.empty() ? 0 : std::stod(power[0].json) * std::stod(power[1].json)) << R"(, "difference": )"
         << difference << "}\n";
}

}  // namespace
}  // namespace roofcast::driver

int main(int argc, char** argv) {
  setenv("OMP_PROC_BIND", "true", 0);  // NOLINT(concurrency-mt-unsafe)
  try {
    std::ofstream file;
    if (argc > 1) file.open(argv[1]);
    roofcast::driver::measure(argc > 1 ? file : std::cout);
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "%s\n", error.what()));
    return 1;
  }
}
