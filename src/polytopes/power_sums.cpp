// Put q = exp(-z) into a generating function, and expand in z, exactly. The fractions have poles at z = 0,
// which cancel in their sum.
#include <algorithm>
#include <cmath>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "polytopes/generating_function.hpp"
#include "safesquares/errors.hpp"

namespace safesquares::polytopes {
namespace {

/// Entry i is the coefficient of z^(i - poles), where `poles` is the depth of the whole tree.
using LaurentSeries = std::vector<Rational>;

void add_exponentials(std::span<Rational> series, const std::map<Integer, Rational>& terms,
                      const Integer& origin, const Context& context) {
  Integer common = common_denominator(terms);
  std::vector<Integer> sums(series.size());
  for (const auto& [exponent, coefficient] : terms) {
    context.throw_if_stopped();
    const Integer rate = origin - exponent;
    Integer term = common / denominator(coefficient) * numerator(coefficient);
    for (Integer& sum : sums) {
      sum += term;
      term *= rate;
    }
  }
  for (std::size_t j = 0; j < series.size(); common *= ++j) series[j] += fraction(sums[j], common);
}

/// The first `length` entries for q^-origin times the node.
LaurentSeries expand_at_one(const GeneratingFunction& node, const Integer& origin, std::size_t poles,
                            std::size_t length, const Context& context) {
  LaurentSeries series(node.stride > 0 ? length + 1 : length);
  add_exponentials(std::span(series).subspan(poles), node.terms, origin, context);
  for (const GeneratingFunction& part : node.parts) {
    const LaurentSeries added = expand_at_one(part, origin, poles, series.size(), context);
    for (std::size_t i = 0; i < series.size(); ++i) series[i] += added[i];
  }
  if (node.stride == 0) return series;
  // Divide by z, and then by (1 - q^stride) / z.
  series.erase(series.begin());
  std::vector<Rational> divisor{node.stride};
  for (std::size_t i = 0; i < length; ++i) {
    context.throw_if_stopped();
    for (std::size_t j = 1; j <= i; ++j) series[i] -= divisor[j] * series[i - j];
    series[i] /= divisor[0];
    divisor.emplace_back(divisor.back() * fraction(-node.stride, i + 2));
  }
  return series;
}

}  // namespace

std::vector<Integer> power_sums(const GeneratingFunction& function, const Integer& origin, std::size_t degree,
                                const Context& context) {
  const std::size_t poles = function.depth();
  const LaurentSeries series = expand_at_one(function, origin, poles, poles + degree + 1, context);
  if (!std::ranges::all_of(std::span(series).first(poles), &Rational::is_zero))
    throw InternalError("the poles of a generating function do not cancel");
  std::vector<Integer> sums;
  for (std::size_t j = 0; j <= degree; ++j) sums.push_back(floor_of(series[poles + j] * factorial(j)));
  return sums;
}

Cost power_sums_cost(const FunctionSize& size, int dimension, const Integer& origin, double degree) {
  const double length = degree + 1.5 * dimension + 1;
  const auto origin_bits = static_cast<double>(bit_length(origin));
  const double bits = length * (origin_bits + std::log2(length));
  // The denominators are about as long as a factorial.
  const double fraction_step = 2.5e-7 + 1e-11 * bits * std::sqrt(length * std::log2(length + 1));
  const double power_step = 2e-8 + (length + 1) * seconds_per::product(origin_bits) / 16;
  return {size.terms * (3e-7 + length * power_step) + size.nodes * length * (length + 6) / 2 * fraction_step,
          (dimension + 3) * length * (100 + bits / 4)};
}

}  // namespace safesquares::polytopes
