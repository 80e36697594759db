#include "census/torus_period.hpp"

#include <algorithm>
#include <vector>

#include "board/lines.hpp"
#include "polytopes/rays.hpp"

namespace safesquares {

// Two lines meet only at multiples of n/g steps, where g is the gcd of the minors of their steps.
std::optional<PolynomialClasses> torus_period(const Family& family, const Context& context) {
  // With more lines than this, comparing them would make planning slow.
  constexpr std::size_t max_lines = 1000;
  const Moves& moves = family.moves;
  if (!(support::steps | Feature::planes | Feature::torus).includes(family.features())) return std::nullopt;
  if (moves.has(PartKind::diagonal_planes)) {
    // In three dimensions, the minors of the planes' normals divide 4.
    if (family.k != 3 || !family.has_cubes() || !as_hyper_piece(moves)) return std::nullopt;
    return PolynomialClasses{4};
  }
  // Two steps use no more axes than these.
  int axes = 2;
  for (const Step& step : moves.riders()) axes = std::max(axes, 2 * static_cast<int>(step.size()));
  axes = std::min(axes, family.k);
  std::vector<polytopes::Direction> lines;
  Integer shared = 1;
  Integer strides = 1;
  Integer longest = 1;
  for (const ParallelRiders& riders : parallel_riders(moves)) {
    if (count_directions(riders.step, axes) / 2 + lines.size() > max_lines) return std::nullopt;
    strides = lcm(strides, polytopes::common_multiple(riders));
    if (moves.has_planes()) {
      for (const Integer& length : riders.step) shared = lcm(shared, length);
    }
    longest = std::max(longest, riders.step.back());
    const std::vector<polytopes::Direction> own = polytopes::line_directions(riders.step, axes);
    lines.insert(lines.end(), own.begin(), own.end());
    // By symmetry, one line of each step will do.
    for (const polytopes::Direction& line : lines) {
      context.throw_if_stopped();
      Integer minors = 0;
      for (std::size_t i = 0; i < line.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) minors = gcd(minors, line[i] * own[0][j] - line[j] * own[0][i]);
      }
      if (minors != 0) shared = lcm(shared, minors);
    }
  }
  Integer reach;
  for (const Step& leap : leaps_of(moves, 1)) reach = std::max(reach, leap.back());
  return PolynomialClasses{shared * strides, 2 * reach * longest + 1};
}

}  // namespace safesquares
