// The flats through a point of a box cut slices from it, whose sizes add up to the exponent alpha. A normal
// whose coordinates lie on some axes gives, with all its signs, the hyper-bishop's g on the box with the
// sides coordinate x side. docs/flats.md derives that.
#pragma once

#include <cstddef>
#include <vector>

#include "board/moves.hpp"

namespace safesquares::cubature {

/// Alpha is the sum of g over the normals, and over the ways to put the coordinates of each on the axes.
struct Slices {
  static Slices of_hyper_bishop(const std::vector<Integer>& sides) {
    return {sides, {Step(sides.size(), 1)}};
  }
  bool is_hyper_bishop() const {
    return !times_volume && normals.size() == 1 && normals[0] == Step(shape.size(), 1);
  }

  std::vector<Integer> shape;
  /// Each has two coordinates or more, and no more than there are axes.
  std::vector<Step> normals;
  /// Whether each g is multiplied by the sides of its axes, as for flats that are not hyperplanes.
  bool times_volume = false;
};

/// For the cells with `count` attacks, exp(-d alpha) has the factor (d (alpha + uniform))^count / count!.
struct Attacks {
  int count = 0;
  /// The flats that have one size through every cell add this to alpha.
  Rational uniform = 0;
};

/// So many axes have this proportion.
struct EqualAxes {
  Integer side;
  int count = 0;
};
/// The sides ascend.
std::vector<EqualAxes> equal_axes(const std::vector<Integer>& shape);
Integer sum_of_sides(const std::vector<EqualAxes>& axes);
/// The density at 0 of a sum with so many `copies` of the centred uniform of each axis.
Rational central_density(const std::vector<EqualAxes>& axes, int copies, const Context& context);

/// The ways to put a normal's coordinates on axes that differ only within groups of like axes.
struct Dealing {
  /// So many axes of a group get a coordinate of this length.
  struct Leg {
    Integer length;
    std::size_t group = 0;
    int count = 0;
  };
  std::vector<Leg> legs;
  Integer ways = 1;
};

/// `axes` has the size of each group. Throws `TooLargeError` if there are too many to list.
std::vector<Dealing> dealings_of(const Step& normal, std::vector<int> axes);

}  // namespace safesquares::cubature
