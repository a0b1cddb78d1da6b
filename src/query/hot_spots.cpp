#include "query/hot_spots.hpp"

#include <algorithm>
#include <map>

#include "price/compose.hpp"
#include "program/program.hpp"

namespace roofcast::detail {

std::vector<HotSpot> hot_spots(const Problem& problem, const Device& device, Options options) {
  options.data = Residency::device;
  std::map<std::string, HotSpot> by_name;
  double total_s = 0;
  for (const Step& step : lower(problem.workload.at(problem.arguments(), problem.precision), device, options)) {
    const Prediction own = price(step, device, options);
    // A leaf's name starts with those of the phases around it, and a nest has the same in all its forms.
    const std::string name = step.leaf != nullptr ? step.leaf->name : problem.workload.name();
    const std::string nest = name.substr(0, name.find('/'));
    HotSpot& spot = by_name.try_emplace(nest, HotSpot{nest}).first->second;
    if (own.time_s > spot.time_s) spot.limit = own.limit;
    spot.time_s += own.time_s;
    const double runs = options.iterations * (step.counts.repeats > 0 ? step.counts.repeats : 1);
    spot.on_host = step.is_hosts_alone();
    spot.runs = std::max(spot.runs, runs);
    spot.bytes += runs * step.counts.bytes;
    spot.written_bytes += runs * step.counts.written_bytes;
    total_s += own.time_s;
  }
  std::vector<HotSpot> spots;
  for (auto& [name, spot] : by_name) {
    spot.share = total_s > 0 ? spot.time_s / total_s : 0;
    spots.push_back(std::move(spot));
  }
  std::ranges::stable_sort(spots, std::greater(), &HotSpot::time_s);
  return spots;
}

}  // namespace roofcast::detail
