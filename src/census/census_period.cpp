// Put the cells' centres at the points z of (Z + 1/2)^k in the box scaled by n. A ray then holds the whole
// numbers j with 0 < j <= its length at z, exactly. So over one cell of the cut chamber, a product of m rays'
// counts adds up to the number of points (z, j_1, ..., j_m) of a shifted lattice in n times a polytope. Each
// corner of that polytope has z at a corner of the cell, and each j at 0 or at its ray's length there. By
// Ehrhart's theorem, the common denominator of the corners is a period of the count.
#include "census/census_period.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "base/integers.hpp"
#include "census/ray_terms.hpp"
#include "census/rooks.hpp"
#include "census/torus.hpp"
#include "polytopes/rays.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

using polytopes::Polytope;

/// The chamber of the box, scaled by 1/n, and the functions whose changes of form cut it.
struct CutChamber {
  Polytope region;
  polytopes::PiecewiseLinear cuts;
};

/// Listing evaluates each leg of each ray at each corner of the chamber. This allows for half a second.
bool can_list_cuts(const RayTerms& piece) {
  double corners = 1;
  for (const LikeAxes& group : piece.groups) corners *= static_cast<double>(group.count + 1);
  double legs = 0;
  for (const StepTerm& term : piece.terms)
    legs += term.rides ? piece.count_directions(term) * static_cast<double>(term.step.size()) : 0;
  return corners <= 256 && legs * (corners + 30) * static_cast<double>(piece.sides.size() + 10) <= 5e7;
}

CutChamber cut_chamber(const GrowingRays& rays) {
  const RayTerms& piece = rays.piece;
  const std::size_t k = piece.sides.size();
  CutChamber chamber;
  polytopes::Shape shape;
  for (const LikeAxes& group : piece.groups) {
    shape.resize(group.first + group.count, group.side / rays.n);
    const Rational end = fraction(shape.back(), group.folds ? 2 : 1);
    chamber.region = Polytope::product(chamber.region, Polytope::ascending(group.count, 0, end));
    // A leap that grows with n has a wall inside the box.
    for (const Integer& start : leap_starts(piece, group)) {
      const Rational wall = rays.in_n(start).rate;
      for (std::size_t axis = group.first; axis < shape.size(); ++axis) {
        polytopes::AffineForm beyond(k + 1);
        beyond[0] = -numerator(wall);
        beyond[axis + 1] = denominator(wall);
        chamber.cuts.push_back({1, {polytopes::AffineForm(k + 1), std::move(beyond)}});
      }
    }
  }
  const polytopes::Position position = polytopes::first_variables(k, k);
  for (const StepTerm& term : piece.terms) {
    if (!term.rides) continue;
    for (const Displacement& direction : piece.directions(term))
      chamber.cuts.push_back(polytopes::ray_length(shape, position, direction));
  }
  return chamber;
}

Integer corner_denominators(const CutChamber& chamber, const Context& context) {
  std::vector<Integer> periods(context.threads(), 1);
  const auto visit = [&](const Polytope& cell, std::size_t worker) {
    Integer& period = periods[worker];
    for (std::size_t i = 0; i < cell.corner_count(); ++i) {
      period = lcm(period, cell.corner(i)[0]);
      for (const polytopes::Minimum& cut : chamber.cuts)
        period = lcm(period, denominator(value_at(cut, cell.corner(i))));
    }
  };
  for_each_cell(chamber.region, simplified(chamber.cuts, chamber.region), context, visit);
  Integer period = 1;
  for (const Integer& part : periods) period = lcm(period, part);
  return period;
}

/// Gives the period of symmetric riders on a box, or of a line piece on a cylinder, where it needs no cuts.
std::optional<Integer> period_without_cuts(const Family& family) {
  std::vector<ParallelRiders> lines = parallel_riders(family.moves);
  // A rook's lines hold the same number of cells everywhere.
  std::erase_if(lines,
                [](const ParallelRiders& line) { return line.step == Step{1} && line.multiples[0] == 1; });
  const auto is_diagonal = [](const ParallelRiders& line) { return line.step.back() == 1; };
  if (lines.empty()) return 1;
  if (!family.board(1).is_cube() || !std::ranges::all_of(lines, is_diagonal)) return std::nullopt;
  // At the chamber's corners, diagonal rays have no length, half a side or all of it.
  Integer period = 1;
  for (const ParallelRiders& line : lines) period = lcm(period, 2 * polytopes::common_multiple(line));
  return period / gcd(period, family.shape().front());
}

Plan<Integer> known_period(const Integer& period) {
  return {"known", {}, [period](const Context& /*running*/) { return period; }};
}

}  // namespace

std::optional<Plan<Integer>> plan_census_period(const Family& family, const Context& context) {
  const Features features = family.features();
  if (family.is_torus()) return std::nullopt;
  if (rook_dimension(family.moves, family.k) || reach_of(family.moves)) return known_period(1);
  if (planes_wrap_as_on_torus(family.moves, family.board(1))) {
    const std::optional<PolynomialClasses> classes = torus_period(family, context);
    return classes ? std::optional(known_period(classes->period)) : std::nullopt;
  }
  if (!ray_support.includes(features) || family.moves.has(PartKind::diagonal_planes)) return std::nullopt;
  if ((features.has(Feature::box) && !family.moves.has(PartKind::oriented_ray)) ||
      as_line_piece(family.moves)) {
    if (const std::optional<Integer> period = period_without_cuts(family)) return known_period(*period);
  }
  const std::optional<std::vector<GrowingRays>> classes = growing_rays(family, context);
  if (!classes || !std::ranges::all_of(*classes, can_list_cuts, &GrowingRays::piece)) {
    return Plan<Integer>{
        "polytopes", {std::numeric_limits<double>::infinity(), 0}, [](const Context& /*running*/) -> Integer {
          throw TooLargeError("the piece has too many rays for its period to be found");
        }};
  }
  // The last class has the most walls. Each ray's length is reduced to lowest terms, which takes longer than
  // the cutting.
  const CutChamber last = cut_chamber(classes->back());
  const double seconds = 8 * static_cast<double>(classes->size()) *
                         estimate_cells(last.region, simplified(last.cuts, last.region)).seconds;
  return Plan<Integer>{"polytopes", {seconds, 1e6}, [all = *classes](const Context& running) {
                         Integer period = all.front().classes.period;
                         for (const GrowingRays& rays : all)
                           period = lcm(period, corner_denominators(cut_chamber(rays), running));
                         return period;
                       }};
}

}  // namespace safesquares
