// The lengths of rays as piecewise linear functions and the shares of parallel riders.
#include "polytopes/rays.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "base/integers.hpp"
#include "safesquares/errors.hpp"

namespace safesquares::polytopes {
namespace {

/// Inclusion and exclusion over parallel riders has a term for each lcm of some of their multiples.
constexpr std::size_t max_common_multiples = 10'000;
constexpr std::size_t max_paired_multiples = 512;

std::map<Integer, Integer> inclusion_exclusion(const std::vector<Integer>& multiples, std::size_t max_terms) {
  if (auto terms = signed_multiples(multiples, max_terms)) return *std::move(terms);
  throw TooLargeError("the riders along one line overlap in too many ways");
}

/// The distance to the wall that lies ahead along one axis.
AffineForm room(AffineForm coordinate, const Integer& side, bool forward) {
  if (forward) {
    for (Integer& entry : coordinate) entry = -entry;
    coordinate[0] += side;
  }
  return coordinate;
}

}  // namespace

Integer common_multiple(const ParallelRiders& riders) {
  Integer common = 1;
  for (const Integer& multiple : riders.multiples) common = lcm(common, multiple);
  return common;
}

Rational covered_share(const std::vector<Integer>& multiples) {
  Rational share;
  for (const auto& [multiple, sign] : inclusion_exclusion(multiples, max_common_multiples))
    share += fraction(sign, multiple);
  return share;
}

// The multiples of a, and those of b shifted, meet only if gcd(a, b) divides the shift, and then once in
// lcm(a, b).
std::map<Overlap, Rational> overlap_shares(const std::vector<Integer>& ahead,
                                           const std::vector<Integer>& behind) {
  const std::array signs{inclusion_exclusion(ahead, max_paired_multiples),
                         inclusion_exclusion(behind, max_paired_multiples)};
  std::map<Integer, Overlap> by_gcd;
  for (std::size_t stretch = 0; stretch < 3; ++stretch) {
    for (const auto& [a, first] : signs[stretch / 2]) {
      for (const auto& [b, second] : signs[(stretch + 1) / 2])
        by_gcd[gcd(a, b)][stretch] += fraction(first * second, lcm(a, b));
    }
  }
  std::vector<Integer> gcds{1};
  for (const auto& [divisor, share] : by_gcd) gcds.push_back(divisor);
  // A shift belongs to the greatest lcm of some of the gcds that divides it.
  const std::map<Integer, Integer> classes = inclusion_exclusion(gcds, max_paired_multiples);
  std::map<Integer, Rational> shifts;
  std::map<Overlap, Rational> shares;
  for (const auto& [modulus, sign] :
       std::map<Integer, Integer, std::greater<>>(classes.begin(), classes.end())) {
    Rational own = fraction(1, modulus);
    for (const auto& [larger, taken] : shifts) {
      if (larger % modulus == 0) own -= taken;
    }
    shifts[modulus] = own;
    Overlap overlap;
    for (const auto& [divisor, share] : by_gcd) {
      if (modulus % divisor == 0) std::ranges::transform(overlap, share, overlap.begin(), std::plus<>());
    }
    if (overlap != Overlap{0, 0, 0}) shares[overlap] += own;
  }
  return shares;
}

Position first_variables(std::size_t k, std::size_t variables) {
  Position position(k, AffineForm(variables + 1));
  for (std::size_t axis = 0; axis < k; ++axis) position[axis][axis + 1] = 1;
  return position;
}

Position moved(Position from, const Direction& direction, std::size_t variable) {
  for (std::size_t axis = 0; axis < from.size(); ++axis) from[axis][variable + 1] += direction[axis];
  return from;
}

std::optional<Polytope> where_inside(Polytope region, const Shape& shape, const Position& position) {
  std::optional<Polytope> part = std::move(region);
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    for (const bool forward : {false, true}) {
      if (part) part = part->where_nonnegative(room(position[axis], shape[axis], forward));
    }
  }
  return part;
}

Minimum ray_length(const Shape& shape, const Position& from, const Direction& direction) {
  Integer common = 1;
  for (const Integer& leg : direction) {
    if (!leg.is_zero()) common = lcm(common, abs(leg));
  }
  Minimum length{fraction(1, common), {}};
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    if (direction[axis].is_zero()) continue;
    const Integer scale = common / abs(direction[axis]);
    for (Integer& entry : length.forms.emplace_back(room(from[axis], shape[axis], direction[axis] > 0)))
      entry *= scale;
  }
  return length;
}

}  // namespace safesquares::polytopes
