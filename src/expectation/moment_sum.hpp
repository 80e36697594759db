// A miss sum from the moments of a census. A cell with s fewer attackers than the most has the chance
// R(most) exp(tilt u + bend(u)), where u = s / spread. On a large board the bend is tiny, so a polynomial of
// low degree stands for exp(bend). docs/limits.md has the error bounds.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "expectation/miss_sum.hpp"

namespace safesquares {

/// Attackers range from most - spread to most.
struct AttackerRange {
  Integer most;
  Integer spread;
};

/// Entry j, up to the degree, is the mean over cells of u^j exp(tilt x u), at the precision of the tilt.
using TiltedMoments = std::function<std::vector<Interval>(const Interval& tilt, std::size_t degree)>;

/// About how many moments the sum asks for. Empty when the board is too full for the series to converge well.
std::optional<double> moment_sum_degree(const AttackerRange& range, const Draw& draw, Precision precision);

/// About log2 of the tilt, for p > 0.
double moment_sum_log2_tilt(const AttackerRange& range, const Draw& draw);

/// The mean of R over the cells, with a relative width of about 2^-precision. The spread is positive, and
/// `moment_sum_degree` is not empty.
Interval moment_sum(const AttackerRange& range, const TiltedMoments& moments, const Draw& draw,
                    Precision precision, const Context& context);

}  // namespace safesquares
