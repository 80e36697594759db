// Sums of q^f(y) over the whole points y of a polytope that grows with n, as series in z for q = exp(-z).
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "polytopes/lattice_sum.hpp"

namespace safesquares::polytopes {

/// The region and the forms are in the variables y_1/n, ..., y_m/n and 1/n, and f has the floors of n times
/// the terms. A point of the boundary counts if a small step along (1, 2, ..., m) takes it inside. The sum
/// holds for no n at or past the region's top, where 1/n is largest.
struct GrowingSum : LatticeSum {
  /// Whether the sum is 0 for even n.
  bool odd_only = false;
};

/// The sides 0, stride, 2 stride and so on. If there is a count, only so many are wanted.
struct SideMultiples {
  std::size_t stride = 1;
  std::optional<Integer> count = {};
};

/// A cone whose apex moves with n, at a constant velocity. With x = nz, its sum is exp(-rate x) z^-m times
/// the sum over i of x^i g_i(z), where the power series g_i depend only on n modulo the period.
struct MovingCone {
  /// The g_i beyond so many are 0.
  std::size_t powers() const;
  /// The g_i are analytic, and their bounds are modest, up to |z| = 3 over this.
  Rational scale() const;
  /// Bounds each |g_i(z)| for every n and |z| <= radius, which is at most 3 / `scale()`.
  std::vector<Rational> bounds(const Rational& radius) const;
  /// The series repeat after so many multiples of the stride.
  Integer period_in(std::size_t stride) const { return period / gcd(period, Integer(stride)); }

  Rational rate;
  Integer period;
  Integer weight;
  Integer volume;
  /// How much the exponent, and the mark, grow along each edge.
  std::vector<Integer> slopes;
  std::vector<Integer> marks;
  /// The apex has the mark mark_rate x n + mark_start.
  Rational mark_rate;
  Rational mark_start;
  /// The exponent is within this of the linear function that has these slopes, and is rate x n at the apex.
  Rational spread;
};

/// One cell of a growing sum's cut region, as the cones that it has for large n. It may have none.
class MovingCell {
 public:
  /// Entry i has the first coefficients of g_i.
  using Series = std::vector<std::vector<Rational>>;

  /// The sum must outlive the cell.
  MovingCell(const GrowingSum& sum, const Polytope& cell);

  /// The cones add up to the cell for every n from this on.
  const Integer& from() const { return from_; }
  const std::vector<MovingCone>& cones() const { return cones_; }

  /// Visits each cone's series for each n = multiple x stride of the sides, until they repeat. It may leave
  /// out those that are 0.
  void expand(std::size_t length, const SideMultiples& sides, const Context& context,
              const std::function<void(const MovingCone&, std::size_t multiple, const Series&)>& visit) const;
  /// The time that this takes, and the working memory.
  Cost expansion_cost(std::size_t length, const SideMultiples& sides) const;

 private:
  /// The apex is at velocity x n + start.
  struct Path {
    std::vector<Rational> velocity;
    std::vector<Rational> start;
  };

  FloorSum exponent_at(const Integer& n) const;
  /// Gives what all cones whose apex has this path have in common.
  MovingCone moving_along(const Path& path) const;

  const GrowingSum& sum_;
  std::vector<AffineForm> forms_;
  Integer from_;
  Direction marker_;
  std::vector<MovingCone> cones_;
  /// These two have an entry for each cone.
  std::vector<Path> paths_;
  std::vector<std::vector<Direction>> edges_;
};

}  // namespace safesquares::polytopes
