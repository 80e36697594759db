#include "limits/cubature/simplices.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <map>
#include <numeric>
#include <utility>

#include "base/integers.hpp"

namespace safesquares::cubature {

Sides sorted_sides(const std::vector<Integer>& shape) {
  Sides sides(shape.size());
  std::ranges::transform(shape, sides.begin(), to_int64);
  std::ranges::sort(sides);
  return sides;
}

std::int64_t scaled_value(const AffineForm& form, const Point& point) {
  return std::inner_product(form.begin(), form.end(), point.begin(), std::int64_t{0});
}

std::vector<AffineForm> diagonal_forms(int k) {
  std::vector<AffineForm> forms(std::size_t{1} << (k - 1));
  for (std::size_t minus = 0; minus < forms.size(); ++minus) {
    for (int axis = 0; axis < k; ++axis) forms[minus][axis + 1] = ((minus >> axis) & 1U) != 0 ? -1 : 1;
  }
  return forms;
}

std::vector<Knot> density_knots(std::span<const std::int64_t> sides) {
  std::map<std::int64_t, std::int64_t, std::greater<>> factors{{0, 1}};
  for (const std::int64_t side : sides) {
    for (const auto& [position, factor] : std::exchange(factors, {})) {
      factors[position + side] += factor;
      factors[position - side] -= factor;
    }
  }
  std::vector<Knot> knots;
  for (const auto& [position, factor] : factors) {
    if (factor != 0) knots.push_back({position, factor});
  }
  return knots;
}

Rational sum_density(std::span<const std::int64_t> sides, const Rational& w) {
  const std::size_t degree = sides.size() - 1;
  Integer sum;
  for (const auto& [position, factor] : density_knots(sides)) {
    if (position > w) sum += factor * power(position * denominator(w) - numerator(w), degree);
  }
  Integer scale = power(2 * denominator(w), degree) * factorial(degree);
  for (const std::int64_t side : sides) scale *= side;
  return fraction(sum, scale);
}

polytopes::Polytope chamber_of(const Sides& sides) {
  polytopes::Polytope chamber;
  while (chamber.dimension() < sides.size()) {
    const std::int64_t side = sides[chamber.dimension()];
    const auto axes = static_cast<std::size_t>(std::ranges::count(sides, side));
    chamber = polytopes::Polytope::product(chamber, polytopes::Polytope::ascending(axes, 0, side));
  }
  return chamber;
}

polytopes::PiecewiseLinear walls_of(const Sides& sides) {
  polytopes::PiecewiseLinear walls;
  for (const AffineForm& diagonal : diagonal_forms(static_cast<int>(sides.size()))) {
    polytopes::AffineForm wall(diagonal.begin(), diagonal.begin() + std::ssize(sides) + 1);
    for (const Knot& knot : density_knots(sides)) {
      wall[0] = -knot.position;
      walls.push_back({1, {wall, polytopes::AffineForm(wall.size())}});
    }
  }
  return walls;
}

std::vector<Point> corners_of(const polytopes::Polytope& cell) {
  std::vector<Point> corners(cell.corner_count());
  for (std::size_t i = 0; i < corners.size(); ++i)
    std::ranges::transform(cell.corner(i), corners[i].begin(), to_int64);
  return corners;
}

std::vector<Simplex> simplices_of(const polytopes::Polytope& cell) {
  const std::vector<Point> corners = corners_of(cell);
  std::vector<Simplex> simplices;
  cell.triangulate([&](std::span<const std::size_t> indices) {
    Simplex& simplex = simplices.emplace_back();
    for (const std::size_t index : indices) simplex.push_back(corners[index]);
  });
  return simplices;
}

std::vector<Simplex> chamber_simplices(const Sides& sides, const Context& context) {
  const polytopes::Polytope chamber = chamber_of(sides);
  std::vector<Simplex> simplices;
  // One thread keeps the order, and with it the rounding of the sum, the same in every run.
  polytopes::for_each_cell(chamber, polytopes::simplified(walls_of(sides), chamber), context.with_threads(1),
                           [&](const polytopes::Polytope& cell, std::size_t) {
                             std::ranges::move(simplices_of(cell), std::back_inserter(simplices));
                           });
  return simplices;
}

Rational chamber_share(const Simplex& simplex, const Sides& sides) {
  std::vector<polytopes::Point> corners;
  std::vector<const polytopes::Point*> listed;
  corners.reserve(simplex.size());
  for (const Point& vertex : simplex)
    listed.push_back(&corners.emplace_back(vertex.begin(), vertex.begin() + std::ssize(simplex)));
  // The chamber is a product of simplices, one for each run of equal sides.
  Rational share = polytopes::scaled_volume(listed);
  for (auto side = sides.begin(); side != sides.end(); ++side)
    share *= fraction(std::count(sides.begin(), side + 1, *side), *side * (side - sides.begin() + 1));
  return share;
}

}  // namespace safesquares::cubature
