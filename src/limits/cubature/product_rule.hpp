// The conical product of Gauss rules on a simplex, in fixed point, for the exponential of a Bernstein form.
#pragma once

#include <map>
#include <mutex>
#include <tuple>
#include <vector>

#include "limits/cubature/fixed_point.hpp"
#include "safesquares/context.hpp"

namespace safesquares::cubature {

/// Approximates the mean of exp(2^scale (x - 1)) over a k-simplex, for a polynomial x of degree below k.
/// With a power above 0, that is multiplied by this power of a second such polynomial y.
struct RuleShape {
  /// Axis i runs from vertex i to the face of the later vertices.
  std::vector<int> points;
  int scale = FixedExp::least_scale;
  int power = 0;
};

/// The most units by which `ProductRules::apply` falls short of the rule's true value, when the coefficients
/// fall short by a unit at most.
Integer rounding_shortfall(const RuleShape& shape, std::size_t limbs);

/// Keeps the tables that simplices share. Several threads may use it at once.
class ProductRules {
 public:
  struct Axis {
    FixedArray weights;
    /// For each node, this holds the Bernstein basis polynomials of each degree up to that of x at it.
    FixedArray basis;
  };

  /// The shapes that are applied have a power above 0 just if `with_power` is set.
  ProductRules(int k, int degree, bool with_power = false);

  /// Returns the rule's value in units, from the Bernstein coefficients of x in the order of `Monomials`, and
  /// then those of any y.
  Integer apply(const RuleShape& shape, const FixedArray& coefficients, const Context& context);

 private:
  const Axis& axis(int index, int points, std::size_t limbs, const Context& context);
  const FixedExp& exponential(std::size_t limbs);

  int k_;
  int degree_;
  /// For each axis, this holds the power of its vertex in each coefficient of the simplex that ends there.
  std::vector<std::vector<int>> last_powers_;
  std::mutex mutex_;
  std::map<std::tuple<int, int, std::size_t>, Axis> axes_;
  std::map<std::size_t, FixedExp> exponentials_;
};

}  // namespace safesquares::cubature
