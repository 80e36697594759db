// The Pfaffian of a skew matrix whose entries lie near the diagonal.
#pragma once

#include <span>

#include "safesquares/context.hpp"
#include "safesquares/numbers.hpp"

namespace safesquares {

/// Above the diagonal: row < column.
struct SkewEntry {
  int row;
  int column;
  int value;
};

/// Exact, with its sign. For entries up to w from the diagonal, it takes about (size w)^2 / 1000 products.
Integer band_pfaffian(int size, std::span<const SkewEntry> entries, const Context& context);

}  // namespace safesquares
