// Put the cells' centres at the points z of (Z + 1/2)^k in the box scaled by n. A ray then holds the whole
// numbers j with 0 < j <= its length at z, exactly. So over one cell of the cut chamber, a product of m rays'
// counts adds up to the number of points (z, j_1, ..., j_m) of a shifted lattice in n times a polytope. Each
// corner of that polytope has z at a corner of the cell, and each j at 0 or at its ray's length there. By
// Ehrhart's theorem, the common denominator of the corners is a period of the count.
#include "polytopes/census_period.hpp"

#include <algorithm>
#include <limits>

#include "base/integers.hpp"

namespace safesquares::polytopes {
namespace {

/// Parallel riders share the multiples of their lcm, whose ray is shorter by that factor.
Integer common_multiple(const LineKind& kind) {
  Integer common = 1;
  for (const Integer& multiple : kind.multiples) common = lcm(common, multiple);
  return common;
}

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

std::optional<Plan<Integer>> plan_census_period(Shape shape, const Moves& moves) {
  if (moves.has(PartKind::diagonal_planes) || moves.has(PartKind::predicate)) return std::nullopt;
  std::ranges::sort(shape);
  // A rook's lines hold the same number of cells everywhere.
  std::vector<Step> riders = moves.riders();
  std::erase(riders, Step{1});
  if (riders.empty()) return known_period(1);
  const std::vector<LineKind> kinds = line_kinds(riders);

  // At the chamber's corners, such rays have no length, half a side or all of it.
  if (runs_along_diagonals(shape, kinds)) {
    Integer period = 1;
    for (const LineKind& kind : kinds) period = lcm(period, 2 * common_multiple(kind));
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
  PiecewiseLinear rays;
  for (const LineKind& kind : kinds) {
    for (const Direction& direction : directions_of(kind.step, static_cast<int>(shape.size())))
      rays.emplace_back(ray_length(shape, position, direction)).coefficient /= common_multiple(kind);
  }
  // Each ray's length is reduced to lowest terms, which takes longer than the cutting.
  const double seconds = 8 * estimate_cells(region, simplified(rays, region)).seconds;
  return Plan<Integer>{"polytopes", {seconds, 1e6}, [region, rays](const Context& context) {
                         return corner_denominators(region, rays, context);
                       }};
}

}  // namespace safesquares::polytopes
