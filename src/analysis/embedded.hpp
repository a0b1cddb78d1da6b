#pragma once

#include <algorithm>
#include <string_view>

#include "base/embedded_files.hpp"

namespace roofcast {

/// The code that is compiled with the user's: the folder embedded/, and the harness of the calibration kernels.
/// cmake/Embed.cmake writes the definition.
[[nodiscard]] std::span<const EmbeddedFile> driver_files();

/// Of the one whose path ends so.
[[nodiscard]] inline std::string_view embedded_text(std::string_view name) {
  return std::ranges::find_if(driver_files(), [&](const EmbeddedFile& file) { return file.path.ends_with(name); })
      ->text;
}

}  // namespace roofcast
