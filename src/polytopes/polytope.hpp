// Convex polytopes with rational corners, cut by half-spaces and split into simplices, all in exact integers.
#pragma once

#include <boost/dynamic_bitset.hpp>

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <random>
#include <span>
#include <vector>

#include "base/lattice.hpp"
#include "safesquares/numbers.hpp"

namespace safesquares::polytopes {

/// The point (x[1], ..., x[m]) / x[0], in lowest terms and with x[0] > 0.
using Point = std::vector<Integer>;
/// The affine function c[0] + c[1] z_1 + ... + c[m] z_m.
using AffineForm = std::vector<Integer>;
/// A whole vector, with one coordinate for each axis.
using Direction = std::vector<Integer>;

/// The form's value at the point, times the point's denominator.
inline Integer scaled_value(const AffineForm& form, const Point& point) { return dot(form, point); }

/// The volume of the simplex with these m + 1 corners, times m!.
Rational scaled_volume(std::span<const Point* const> corners);

/// A convex polytope of full dimension, held as its corners. Copies share their points.
class Polytope {
 public:
  /// The single point of dimension 0, from which `product` builds others.
  Polytope();
  /// The simplex low <= z_1 <= ... <= z_count <= high, where low < high. A count of 1 gives an interval.
  static Polytope ascending(std::size_t count, const Rational& low, const Rational& high);
  /// The coordinates of `left` come first.
  static Polytope product(const Polytope& left, const Polytope& right);

  std::size_t dimension() const { return corner(0).size() - 1; }
  std::size_t corner_count() const { return corners_.size(); }
  const Point& corner(std::size_t index) const { return *corners_[index].point; }

  /// The part on which the form is 0 or more. There is none if that part has no volume.
  std::optional<Polytope> where_nonnegative(const AffineForm& form) const;

  /// Visits simplices that tile the polytope, each as the indices of its corners.
  void triangulate(const std::function<void(std::span<const std::size_t>)>& visit) const;
  /// A random number whose mean is the number of those simplices.
  double sample_simplex_count(std::mt19937& random) const;
  /// Visits cones that tile the cone at each corner. Each has as many edges as there are dimensions, and
  /// they are the shortest whole steps along edges of the polytope.
  void for_each_cone(const std::function<void(const Point& apex, std::vector<Direction> edges)>& visit) const;

 private:
  /// A set of planes, or of corners, by index.
  using IndexSet = boost::dynamic_bitset<>;
  struct Corner {
    std::shared_ptr<const Point> point;
    /// Which of the planes that bound the polytope pass through it.
    IndexSet planes;
  };

  explicit Polytope(std::vector<Corner> corners) : corners_(std::move(corners)) {}
  bool spans_edge(const IndexSet& common_planes) const;
  /// Lists the corners on each plane.
  std::vector<IndexSet> faces() const;

  std::vector<Corner> corners_;
};

}  // namespace safesquares::polytopes
