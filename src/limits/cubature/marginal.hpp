// At k = 3, the integral W(c) of exp(-d g) over the plane on which a linear form has the value c, divided by
// the box's volume. With Taylor polynomials in place of exp, it is a piecewise polynomial, which is found
// here.
#pragma once

#include <array>
#include <vector>

#include "base/interval.hpp"
#include "limits/cubature/simplices.hpp"
#include "safesquares/context.hpp"

namespace safesquares::cubature {

/// A node of a rule, with a point of the open interval that the rule spans, which tells the piece to use.
struct Node {
  Interval value;
  Rational inside;
};
Node operator+(Node node, const Rational& shift);
Node operator-(const Node& node);

/// The least degree M with radius^M exp(radius) / M! <= 2^-bits. Within the radius, that bounds the relative
/// error of the Taylor polynomials of exp(x) and, for x > 0, of exp(x) - 1.
int taylor_degree(const Rational& radius, Precision bits, const Context& context);

/// W is an even function of c. It is found with a relative error below 2^-bits everywhere.
class Marginal {
 public:
  /// The forms, in u, are all those that the box's symmetries make of one, up to sign.
  Marginal(const Sides& sides, const std::vector<AffineForm>& forms, const Rational& d, Precision bits,
           Precision precision, const Context& context);

  /// The pieces meet at these levels, which ascend from 0. Past the last, W is 0.
  const std::vector<Rational>& levels() const { return levels_; }
  int degree() const { return degree_; }
  /// Returns W for order 0, and for the orders 1 and 2 its repeated integrals from 0.
  Interval at(const Node& c, std::size_t order = 0) const;

 private:
  void add_antiderivatives();
  Rational width(std::size_t piece) const;

  std::vector<Rational> levels_;
  int degree_ = 0;
  /// For each order and level, this holds a polynomial in the share of the way to the next level.
  std::array<std::vector<std::vector<Interval>>, 3> pieces_;
};

}  // namespace safesquares::cubature
