// The region is cut into cells on which the exponent and every factor are linear, and each cell into
// simplices. On a simplex, a factor is the sum of its values at the corners times the barycentric
// coordinates.
#include "polytopes/integral.hpp"

#include <algorithm>
#include <cmath>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"

namespace safesquares::polytopes {
namespace {

Integral simplified_integral(const Integral& integral) {
  Integral result{integral.region, simplified(integral.exponent, integral.region), {}, integral.weight};
  for (const PiecewiseLinear& factor : integral.factors)
    result.factors.push_back(simplified(factor, integral.region));
  return result;
}

PiecewiseLinear all_terms(const Integral& integral) {
  PiecewiseLinear terms = integral.exponent;
  for (const PiecewiseLinear& factor : integral.factors)
    terms.insert(terms.end(), factor.begin(), factor.end());
  return terms;
}

std::vector<Rational> corner_values(const PiecewiseLinear& function, const Polytope& cell) {
  std::vector<Rational> values;
  values.reserve(cell.corner_count());
  for (std::size_t i = 0; i < cell.corner_count(); ++i) values.push_back(value_at(function, cell.corner(i)));
  return values;
}

void add_cell(const Integral& integral, const Polytope& cell, ExponentialSum& sum, const Context& context) {
  std::vector<Integer> nodes;
  const Rational unit = in_whole_units(corner_values(integral.exponent, cell), nodes);
  std::vector<std::vector<Rational>> factors;
  factors.reserve(integral.factors.size());
  for (const PiecewiseLinear& factor : integral.factors) factors.push_back(corner_values(factor, cell));

  SimplexIntegrals integrals;
  std::vector<const Point*> points;
  std::vector<const Integer*> listed;
  cell.triangulate([&](std::span<const std::size_t> simplex) {
    points.clear();
    listed.clear();
    for (const std::size_t corner : simplex) {
      points.push_back(&cell.corner(corner));
      listed.push_back(&nodes[corner]);
    }
    const auto expand = [&](const auto& self, std::size_t factor, const Rational& weight) -> void {
      if (factor == factors.size()) return integrals.add(weight, listed, context);
      for (const std::size_t corner : simplex) {
        const auto times = std::ranges::count(listed, &nodes[corner]);
        listed.push_back(&nodes[corner]);
        self(self, factor + 1, Rational(weight * factors[factor][corner] * times));
        listed.pop_back();
      }
    };
    expand(expand, 0, Rational(integral.weight * scaled_volume(points)));
  });
  integrals.add_to(sum, unit, context);
}

/// The bits of the longest number that defines the integral. Those that arise from it grow in proportion.
double input_bits(const Integral& integral) {
  std::size_t bits = 1;
  for (const Minimum& term : all_terms(integral)) {
    for (const AffineForm& form : term.forms) {
      for (const Integer& entry : form) bits = std::max(bits, bit_length(entry));
    }
  }
  for (std::size_t i = 0; i < integral.region.corner_count(); ++i) {
    for (const Integer& entry : integral.region.corner(i)) bits = std::max(bits, bit_length(entry));
  }
  return static_cast<double>(bits);
}

}  // namespace

ExponentialSum integrate(const Integral& integral, const Context& context) {
  const Integral simple = simplified_integral(integral);
  std::vector<ExponentialSum> sums(context.threads());
  for_each_cell(simple.region, all_terms(simple), context, [&](const Polytope& cell, std::size_t worker) {
    add_cell(simple, cell, sums[worker], context);
  });
  ExponentialSum total;
  for (const ExponentialSum& sum : sums) total += sum;
  return total;
}

Cost integration_cost(const Integral& integral, std::size_t sample_size) {
  const Integral simple = simplified_integral(integral);
  const CellEstimate cells = estimate_cells(simple.region, all_terms(simple), sample_size);
  const auto corners = static_cast<double>(simple.region.dimension() + 1);
  const double limbs = 1 + input_bits(simple) * corners * corners * corners / 640;
  // A simplex needs a determinant, and a residue for each corner and each term of the factors' product.
  const double simplex_seconds = 1.5 * seconds_per::integer_operation * std::pow(corners, 3) +
                                 2 * seconds_per::fraction_operation * std::pow(limbs, 1.4) *
                                     std::pow(corners, 1 + simple.factors.size());
  // The sum has a term for each corner of a cell at most, and there are far fewer of those than simplices.
  return {cells.seconds + cells.simplices * simplex_seconds,
          1e5 + (200 + 64 * limbs) * corners * std::pow(cells.simplices, 0.6)};
}

}  // namespace safesquares::polytopes
