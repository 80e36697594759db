// The Pfaffian of a skew matrix whose entries lie near the diagonal.
#pragma once

#include <span>

#include "safesquares/context.hpp"
#include "safesquares/numbers.hpp"

namespace safesquares {

/// An entry above the diagonal, so row < column.
struct SkewEntry {
  int row;
  int column;
  int value;
};

/// The result is exact, and has its sign. For entries up to w from the diagonal, it takes about (size w)^2 /
/// 1000 products.
Integer band_pfaffian(int size, std::span<const SkewEntry> entries, const Context& context);

}  // namespace safesquares
