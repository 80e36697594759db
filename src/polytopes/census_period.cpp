// The period in n of the census of a box.
#include <algorithm>
#include <functional>
#include <limits>

#include "base/integers.hpp"
#include "polytopes/rays.hpp"
#include "safesquares/errors.hpp"

namespace safesquares::polytopes {
namespace {

Integer corner_denominators(const Polytope& region, const PiecewiseLinear& rays, const Context& context) {
  std::vector<Integer> periods(context.threads(), 1);
  for_each_cell(region, simplified(rays, region), context, [&](const Polytope& cell, std::size_t worker) {
    Integer& period = periods[worker];
    for (std::size_t i = 0; i < cell.corner_count(); ++i) {
      period = lcm(period, cell.corner(i)[0]);
      for (const Minimum& ray : rays) period = lcm(period, denominator(value_at(ray, cell.corner(i))));
    }
  });
  Integer period = 1;
  for (const Integer& part : periods) period = lcm(period, part);
  return period;
}

Plan<Integer> known_period(const Integer& period) {
  return {"known", {}, [period](const Context&) { return period; }};
}

}  // namespace

// Put the cells' centres at the points z of (Z + 1/2)^k in the box scaled by n. A ray then holds the whole
// numbers j with 0 < j <= its length at z, exactly. So over one cell of the cut chamber, a product of m rays'
// counts adds up to the number of points (z, j_1, ..., j_m) of a shifted lattice in n times a polytope. Each
// corner of that polytope has z at a corner of the cell, and each j at 0 or at its ray's length there. By
// Ehrhart's theorem, the common denominator of the corners is a period of the count.
std::optional<Plan<Integer>> plan_census_period(Shape shape, const Moves& moves) {
  if (!(support::steps | Feature::planes).includes(moves.features()) || moves.has(PartKind::diagonal_planes))
    return std::nullopt;
  std::ranges::sort(shape);
  // A rook's lines hold the same number of cells everywhere.
  std::vector<Step> riders = moves.riders();
  std::erase(riders, Step{1});
  if (riders.empty()) return known_period(1);
  std::vector<ParallelRiders> lines = parallel_riders(moves);
  std::erase_if(lines,
                [](const ParallelRiders& line) { return line.step == Step{1} && line.multiples[0] == 1; });

  // At the chamber's corners, such rays have no length, half a side or all of it.
  if (runs_along_diagonals(shape, lines)) {
    Integer period = 1;
    for (const ParallelRiders& line : lines) period = lcm(period, 2 * common_multiple(line));
    return known_period(period / gcd(period, shape.front()));
  }
  if (!can_list_rays(shape, riders)) {
    return Plan<Integer>{
        "polytopes", {std::numeric_limits<double>::infinity(), 0}, [](const Context&) -> Integer {
          throw TooLargeError("the piece has too many rays for its period to be found");
        }};
  }
  const Polytope region = chamber(shape);
  const Position position = first_variables(shape.size(), shape.size());
  // Parallel riders share a ray that is shorter by the factor of their common multiple.
  PiecewiseLinear rays;
  for (const ParallelRiders& line : lines) {
    for (const Direction& direction : directions_of(line.step, static_cast<int>(shape.size())))
      rays.emplace_back(ray_length(shape, position, direction)).coefficient /= common_multiple(line);
  }
  // Each ray's length is reduced to lowest terms, which takes longer than the cutting.
  const double seconds = 8 * estimate_cells(region, simplified(rays, region)).seconds;
  return Plan<Integer>{"polytopes", {seconds, 1e6}, std::bind_front(corner_denominators, region, rays)};
}

}  // namespace safesquares::polytopes
