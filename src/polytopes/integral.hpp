// The exact integral over a polytope of a product of piecewise linear factors, times exp(-d x another one).
#pragma once

#include <vector>

#include "polytopes/cells.hpp"
#include "polytopes/exponential_sum.hpp"

namespace safesquares::polytopes {

/// The integrand is weight x factors[0] x factors[1] x ... x exp(-d exponent).
struct Integral {
  Polytope region;
  PiecewiseLinear exponent;
  std::vector<PiecewiseLinear> factors = {};
  Rational weight = 1;
};

/// Gives the integral as a function of d. The result is the same for any number of threads.
ExponentialSum integrate(const Integral& integral, const Context& context);

/// Estimates the cost from a sample of so many cells; see `estimate_cells`.
Cost integration_cost(const Integral& integral, std::size_t sample_size = 40);

}  // namespace safesquares::polytopes
