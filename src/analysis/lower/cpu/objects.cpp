#include "analysis/lower/cpu/objects.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "analysis/front/compile/units.hpp"

namespace roofcast::analysis::cpu {

Objects::Object Objects::of(const SourceRequest& unit, const Architecture& architecture) {
  std::unique_lock lock(mutex_);
  Shelf& shelf = shelves_[architecture.name];
  lock.unlock();
  if (const auto found = shelf.objects.find(unit.path); found != shelf.objects.end()) return found->second;
  Object object{compile(unit, architecture, shelf.folder.path()),
                shelf.folder.path(fmt::format("{}.o", shelf.objects.size()))};
  if (!object.compilation.compiler.empty()) {
    std::filesystem::rename(shelf.folder.path("code.o"), object.path);
    shelf.objects[unit.path] = object;
  }
  lock.lock();
  compilers_.insert(object.compilation.tried.begin(), object.compilation.tried.end());
  return object;
}

const std::vector<SourceRequest>& Objects::units() {
  if (units_.empty()) units_ = units_of(request_);
  return units_;
}

}  // namespace roofcast::analysis::cpu
