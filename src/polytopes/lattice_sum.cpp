// The region is cut into cells on which each floor has one form. By Brion's theorem, a cell's sum is that of
// the cones at its corners.
#include "polytopes/lattice_sum.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <utility>

#include "base/integers.hpp"
#include "polytopes/barvinok.hpp"

namespace safesquares::polytopes {
namespace {

constexpr std::size_t sampled_cells = 8;
/// Measured: making a cone, visiting a point of its parallelepiped, and keeping a term.
constexpr double cone_seconds = 3e-5;
constexpr double point_seconds = 1.3e-8;
constexpr double term_seconds = 4e-7;

/// A mean of all the corners, though not in lowest terms.
Point inner_point(const Polytope& polytope) {
  Point sum(polytope.dimension() + 1);
  for (std::size_t corner = 0; corner < polytope.corner_count(); ++corner) {
    for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += polytope.corner(corner)[i];
  }
  return sum;
}

FloorSum exponent_on(const Polytope& cell, const LatticeSum& lattice_sum) {
  const Point inner = inner_point(cell);
  FloorSum exponent{lattice_sum.constant, {}};
  for (std::size_t i = 0; i < lattice_sum.terms.size(); ++i) {
    const Minimum& term = lattice_sum.terms[i];
    const auto least = std::ranges::min_element(
        term.forms, {}, [&](const AffineForm& form) { return scaled_value(form, inner); });
    exponent.add(lattice_sum.multiples[i], *least, denominator(term.coefficient));
  }
  return exponent;
}

std::vector<SignedCone> cones_of(const Polytope& cell, const FloorSum& exponent) {
  std::vector<SignedCone> cones;
  cell.for_each_cone([&](const Point& apex, std::vector<Direction> edges) {
    decompose({Cone(apex, std::move(edges), exponent), 1}, cones);
  });
  return cones;
}

/// The first (1, j, j^2, ...) that is perpendicular to no edge with slope 0.
Direction marker_for(const std::vector<SignedCone>& cones, std::size_t dimension) {
  for (Integer base = 1;; ++base) {
    Direction marker;
    for (std::size_t i = 0; i < dimension; ++i) marker.push_back(power(base, i));
    const auto misses_an_edge = [&](const SignedCone& part) {
      const Cone& cone = part.cone;
      for (std::size_t i = 0; i < dimension; ++i) {
        if (cone.slopes()[i].is_zero() && dot(marker, cone.edges()[i]).is_zero()) return true;
      }
      return false;
    };
    if (std::ranges::none_of(cones, misses_an_edge)) return marker;
  }
}

}  // namespace

void add_lattice_sum(const LatticeSum& lattice_sum, GeneratingFunction& function, const Context& context) {
  const Polytope& region = lattice_sum.region;
  const Point inside = inner_point(region);
  std::vector<GeneratingFunction> sums(static_cast<std::size_t>(context.threads()));
  for_each_cell(region, simplified(lattice_sum.terms, region), context,
                [&](const Polytope& cell, std::size_t worker) {
                  const FloorSum exponent = exponent_on(cell, lattice_sum);
                  const std::vector<SignedCone> cones = cones_of(cell, exponent);
                  const Direction marker = marker_for(cones, cell.dimension());
                  for (const auto& [cone, sign] : cones)
                    cone.add_sum(sign * lattice_sum.weight, inside, marker, sums[worker], context);
                });
  for (GeneratingFunction& sum : sums) function.add(std::move(sum));
}

LatticeEstimate estimate_lattice_sum(const LatticeSum& lattice_sum) {
  const CellEstimate cells =
      estimate_cells(lattice_sum.region, simplified(lattice_sum.terms, lattice_sum.region), sampled_cells);
  LatticeEstimate estimate{cells.seconds, 0, {}};
  std::set<std::vector<Integer>> denominators;
  for (const Polytope& cell : cells.sample) {
    const FloorSum exponent = exponent_on(cell, lattice_sum);
    for (const auto& [cone, sign] : cones_of(cell, exponent)) {
      std::vector<Integer> strides;
      double reach = 1;
      for (const Integer& slope : cone.slopes()) reach += approximate(strides.emplace_back(abs(slope)));
      std::ranges::sort(strides);
      const double points = approximate(cone.volume());
      const double terms = std::min(points, reach);
      estimate.seconds +=
          cells.cells_for_each * (cone_seconds + (points + reach) * point_seconds + terms * term_seconds);
      estimate.bytes = std::max(estimate.bytes, 64 * reach + 100 * terms);
      estimate.size.terms += cells.cells_for_each * terms;
      estimate.size.largest_stride = std::max(estimate.size.largest_stride, reach);
      for (; !strides.empty(); strides.pop_back()) denominators.insert(strides);
    }
  }
  estimate.size.nodes = static_cast<double>(denominators.size()) * std::pow(cells.cells_for_each, 0.8);
  return estimate;
}

}  // namespace safesquares::polytopes
