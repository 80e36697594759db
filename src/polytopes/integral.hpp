// The exact integral over a polytope of a product of piecewise linear factors, times exp(-d x another one).
#pragma once

#include <vector>

#include "polytopes/cells.hpp"
#include "polytopes/exponential_sum.hpp"

namespace safesquares::polytopes {

/// Of weight x factors[0] x factors[1] x ... x exp(-d exponent). A polynomial is a sum of such products.
struct Integral {
  Polytope region;
  PiecewiseLinear exponent;
  std::vector<PiecewiseLinear> factors = {};
  Rational weight = 1;
};

/// As a function of d. It is the same for any number of threads.
ExponentialSum integrate(const Integral& integral, const Context& context);

/// See `estimate_cells` for the sample.
Cost integration_cost(const Integral& integral, std::size_t sample_size = 40);

}  // namespace safesquares::polytopes
