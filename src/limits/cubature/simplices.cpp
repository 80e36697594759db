#include "limits/cubature/simplices.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <map>
#include <numeric>
#include <utility>

#include "base/integers.hpp"
#include "safesquares/errors.hpp"

namespace safesquares::cubature {

void refuse_long_numbers() {
  throw TooLargeError(
      "the box's proportions, or the coordinates of a normal, are too large for the cubature");
}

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

Exponent::Exponent(const Slices& slices) : sides(sorted_sides(slices.shape)) {
  const auto as_word = [](const Integer& value) {
    if (bit_length(value) > 62) refuse_long_numbers();
    return to_int64(value);
  };
  std::vector<Step> normals = slices.normals;
  std::ranges::stable_sort(normals, {}, &Step::size);
  std::vector<Rational> factors;
  for (const Step& normal : normals) {
    if (normal.back() * sides.back() > longest_side) refuse_long_numbers();
    const auto legs = static_cast<int>(normal.size());
    for (const Dealing& dealing : dealings_of(normal, std::vector(sides.size(), 1))) {
      std::vector<std::int64_t> widths;
      Integer weight = 1;
      Integer volume = 1;
      for (const Dealing::Leg& leg : dealing.legs) {
        volume *= widths.emplace_back(to_int64(leg.length) * sides[leg.group]);
        if (slices.times_volume) weight *= sides[leg.group];
      }
      for (const AffineForm& signs : diagonal_forms(legs)) {
        AffineForm form{};
        for (int i = 0; i < legs; ++i)
          form[dealing.legs[i].group + 1] = signs[i + 1] * to_int64(dealing.legs[i].length);
        flats.push_back({form, legs - 1, density_knots(widths)});
        factors.push_back(fraction(weight, volume << (legs - 1)));
      }
      weight <<= legs - 1;
      std::ranges::sort(widths);
      const std::vector<EqualAxes> box = equal_axes({widths.begin(), widths.end()});
      corner += weight * central_density(box, 1, {}) / 2;
      height += fraction(weight, widths.back());
      change += fraction(weight, widths[legs - 2]);
      mean += weight * central_density(box, 2, {});
    }
  }
  while (height > 128 * scale) scale *= 2;
  std::vector<Integer> whole;
  divisor = as_word(denominator(polytopes::in_whole_units(factors, whole)) * scale);
  for (std::size_t i = 0; i < flats.size(); ++i) {
    for (Knot& knot : flats[i].knots) knot.factor = as_word(whole[i] * knot.factor);
  }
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

polytopes::PiecewiseLinear walls_of(const Exponent& exponent) {
  polytopes::PiecewiseLinear walls;
  for (const Exponent::Flat& flat : exponent.flats) {
    polytopes::AffineForm wall(flat.form.begin(), flat.form.begin() + std::ssize(exponent.sides) + 1);
    for (const Knot& knot : flat.knots) {
      wall[0] = -knot.position;
      walls.push_back({1, {wall, polytopes::AffineForm(wall.size())}});
    }
  }
  return walls;
}

std::vector<Point> corners_of(const polytopes::Polytope& cell) {
  std::vector<Point> corners(cell.corner_count());
  for (std::size_t i = 0; i < corners.size(); ++i) {
    // A form or a knot is below 2^23 on the box, and sums over a simplex must fit too.
    if (bit_length(cell.corner(i).front()) > 36) refuse_long_numbers();
    std::ranges::transform(cell.corner(i), corners[i].begin(), to_int64);
  }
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

std::vector<Simplex> chamber_simplices(const Exponent& exponent, const Context& context) {
  const polytopes::Polytope chamber = chamber_of(exponent.sides);
  std::vector<Simplex> simplices;
  // One thread keeps the order, and with it the rounding of the sum, the same in every run.
  polytopes::for_each_cell(chamber, polytopes::simplified(walls_of(exponent), chamber),
                           context.with_threads(1), [&](const polytopes::Polytope& cell, std::size_t) {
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
