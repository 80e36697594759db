// On a box, a tuple that spans s_a on axis a has prod (n - s_a) translates. So one walk over a flat's
// parameters gives its count on every board up to some side, and enough of those fix the formula.
#include "formulas/flat_count.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <vector>

#include "base/integers.hpp"
#include "formulas/flat_bounds.hpp"

namespace safesquares::formulas {
namespace {

__extension__ using SpanSum = unsigned __int128;

class FlatWalk {
 public:
  FlatWalk(const Lattice& flat, std::size_t k, std::int64_t first, std::int64_t last, const Context& context)
      : flat_(&flat),
        context_(&context),
        k_(k),
        first_(first),
        last_(last),
        settled_(flat.rank()),
        tuples_(flat.rank(), Vector(flat.row(0).begin(), flat.row(0).end())),
        products_(k + 1),
        sums_(static_cast<std::size_t>(last - first + 1) * (k + 1)) {
    for (std::size_t column = 1; column < flat.width(); ++column) {
      std::size_t row = flat.rank() - 1;
      while (row > 0 && flat.row(row)[column] == 0) --row;
      settled_[row].push_back(column);
    }
  }

  /// On the sides from the first to the last.
  std::vector<Integer> counts() {
    walk(1);
    std::vector<Integer> totals(k_ + 1);
    std::vector<Integer> counts;
    auto sum = sums_.begin();
    for (std::int64_t n = first_; n <= last_; ++n) {
      Integer& count = counts.emplace_back();
      for (std::size_t order = 0; order <= k_; ++order, ++sum) {
        totals[order] += from_128_bits(*sum);
        count = count * n + (order % 2 == 0 ? totals[order] : -totals[order]);
      }
    }
    return counts;
  }

 private:
  /// Tries each multiple of this row for which the coordinates that it settles stay near the origin.
  void walk(std::size_t row) {
    const Vector& before = tuples_[row - 1];
    if (row == flat_->rank()) return tally(before);
    context_->throw_if_stopped();
    const std::span<const std::int64_t> step = flat_->row(row);
    std::int64_t least = std::numeric_limits<std::int64_t>::min();
    std::int64_t most = std::numeric_limits<std::int64_t>::max();
    for (const std::size_t column : settled_[row]) {
      const std::int64_t at = step[column] > 0 ? before[column] : -before[column];
      least = std::max(least, -floor_quotient(last_ - 1 + at, std::abs(step[column])));
      most = std::min(most, floor_quotient(last_ - 1 - at, std::abs(step[column])));
    }
    Vector& tuple = tuples_[row];
    for (std::int64_t times = least; times <= most; ++times) {
      for (std::size_t column = 1; column < tuple.size(); ++column)
        tuple[column] = multiply_add(before[column], times, step[column]);
      walk(row + 1);
    }
  }

  /// Adds the elementary symmetric functions of the spans, under the first side that has room.
  void tally(const Vector& tuple) {
    std::int64_t side = first_;
    products_[0] = 1;
    for (std::size_t axis = 0; axis < k_; ++axis) {
      std::int64_t low = 0;
      std::int64_t high = 0;
      for (std::size_t column = 1 + k_ + axis; column < tuple.size(); column += k_) {
        low = std::min(low, tuple[column]);
        high = std::max(high, tuple[column]);
      }
      side = std::max(side, high - low);
      if (side > last_) return;
      products_[axis + 1] = 0;
      for (std::size_t order = axis + 1; order > 0; --order)
        products_[order] += products_[order - 1] * static_cast<std::uint64_t>(high - low);
    }
    for (std::size_t order = 0; order <= k_; ++order)
      sums_[static_cast<std::size_t>(side - first_) * (k_ + 1) + order] += products_[order];
  }

  const Lattice* flat_;
  const Context* context_;
  std::size_t k_;
  std::int64_t first_;
  std::int64_t last_;
  /// For each row, the columns that it is the last to change. Its pivot's column is always among them.
  std::vector<std::vector<std::size_t>> settled_;
  std::vector<Vector> tuples_;
  std::vector<SpanSum> products_;
  std::vector<SpanSum> sums_;
};

/// No fewer than the walk visits.
double tuples_within(const Lattice& flat, std::int64_t side) {
  double tuples = 1;
  for (std::size_t row = 1; row < flat.rank(); ++row) {
    const std::int64_t pivot =
        *std::ranges::find_if(flat.row(row), [](std::int64_t entry) { return entry != 0; });
    tuples *= 1 + 2 * static_cast<double>(side) / static_cast<double>(pivot);
  }
  return tuples;
}

}  // namespace

BoxCountPlan plan_box_count(const Lattice& flat, std::size_t k, const Context& context) {
  const FlatBounds bounds = flat_bounds(flat, k, context);
  const std::size_t period = checked_period(bounds.period);
  const auto degree = static_cast<int>(k + flat.rank() - 1);
  const std::int64_t values = bounds.period * (degree + 1);
  // By Ehrhart's reciprocity, a centred flat's counts give those at the negative sides too.
  const std::int64_t last = bounds.centred ? (values + 1) / 2 : multiply_add(bounds.from, 1, values);
  const double tuples = tuples_within(flat, last);
  if (std::log2(tuples) + static_cast<double>(k) * std::log2(static_cast<double>(last) + 1) > 126)
    refuse_long_steps();

  const auto run = [=, &flat](const Context& running) {
    std::vector<Integer> counts = FlatWalk(flat, k, bounds.from, last, running).counts();
    if (!bounds.centred) return QuasiPolynomial::through(counts, bounds.from, period, degree, running);
    std::vector<Integer> both_ways(counts.rbegin(), counts.rend());
    for (Integer& count : both_ways) count *= degree % 2 == 0 ? 1 : -1;
    both_ways.emplace_back(0);
    both_ways.insert(both_ways.end(), counts.begin(), counts.end());
    return QuasiPolynomial::through(both_ways, -last, period, degree, running);
  };
  const auto numbers = static_cast<double>(values);
  return {{"arrangement",
           {tuples * static_cast<double>(flat.width()) * 1e-9 + numbers * degree * 3e-7,
            numbers * (150 + 16 * static_cast<double>(k))},
           run},
          period};
}

QuasiPolynomial torus_count(const Lattice& equations) {
  // f x = c has gcd(f, n) solutions modulo n if that divides c, and else none.
  const std::vector<LoneEquation> lone = separated(equations);
  Integer period = 1;
  for (const LoneEquation& equation : lone) period = lcm(period, Integer(equation.factor));
  const Polynomial free = monomial(static_cast<int>(equations.width() - 1 - lone.size()));
  std::vector<Polynomial> classes(checked_period(period));
  for (std::size_t residue = 0; residue < classes.size(); ++residue) {
    Rational solutions = 1;
    for (const auto& [factor, constant] : lone) {
      const std::int64_t common = std::gcd(factor, static_cast<std::int64_t>(residue));
      solutions *= constant % common == 0 ? common : 0;
    }
    classes[residue] = free * solutions;
  }
  return {std::move(classes), 1};
}

}  // namespace safesquares::formulas
