// Binary splitting over R(a+1)/R(a) = (N-p-a)/(N-a), for pieces on distinct cells.
#pragma once

#include <cstddef>

#include "expectation/miss_sum.hpp"

namespace safesquares {

/// A run of histogram entries, and the steps of a from its first entry to its end.
struct SplitRun {
  Integer top = 1;     ///< The product of N-p-a over the steps.
  Integer bottom = 1;  ///< The product of N-a, so top/bottom = R(end)/R(first).
  Integer sum;         ///< sum/bottom is the sum of weight x R(a)/R(first).
};

/// The entries first..last, both included; the run ends at the last. Their attackers must be at most N-p, and
/// span less than 2^63. Without `with_products`, only `sum` is set.
SplitRun split_run(const Histogram& histogram, std::size_t first, std::size_t last, const Draw& draw,
                   bool with_products, const Context& context);

}  // namespace safesquares
