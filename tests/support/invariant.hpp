// For checks that both the property tests and the fuzz targets make.
#pragma once

#include <stdexcept>
#include <string>

namespace safesquares::testing {

/// Throws what no handler of the library's errors catches.
inline void require(bool condition, const std::string& invariant) {
  if (!condition) throw std::logic_error("broken invariant: " + invariant);
}

}  // namespace safesquares::testing
