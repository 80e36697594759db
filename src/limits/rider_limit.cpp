// The limits of riders, and of the planes that give every cell the same attackers, as formulas in the density
// d. Let alpha be a cell's attackers in units of N/p at density 1, and w = exp(-d alpha). The mean tends to
// the mean of w over the points x of the box (for one alpha that is the paper's Lemma 2.1), and p times the
// variance to
//
//     d   x the sum over the lines v   of the mean of w(x) Int w(x + s v) (E exp(d r l_v(x)) - 1) ds
//   + d^2 x the sum over lines u != v  of c_u c_v x the mean of w(x) Int Int w(x + s u + t v) ds dt
//   - d^2 x (the mean of alpha w)^2.
//
// Here l_v is a line's length, c_v the share of it that the piece reaches, and r the share that two of its
// cells both reach. Every point, x + s u too, stays in the box. docs/variance.md has the proof.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <memory>

#include "base/integers.hpp"
#include "base/parallel.hpp"
#include "base/unit_costs.hpp"
#include "board/lines.hpp"
#include "limits/costs.hpp"
#include "limits/limit_methods.hpp"
#include "polytopes/integral.hpp"
#include "polytopes/rays.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

using polytopes::ExponentialSum;

/// Alpha on the unit cube, at the point with so many coordinates 0 and the others 1/2. A ray along m axes
/// that starts at t walls must leave them all; it then has the length 1 if t = m, and else 1/2.
Rational diagonal_attackers(int k, int at_wall, const std::vector<ParallelRiders>& riders,
                            const std::vector<Rational>& shares) {
  Rational attackers;
  for (std::size_t index = 0; index < riders.size(); ++index) {
    const auto m = static_cast<int>(riders[index].step.size());
    Integer length = binomial(at_wall, m);
    for (int t = 0; t < m; ++t)
      length += (binomial(at_wall, t) * binomial(k - at_wall, m - t)) << (m - t - 1);
    attackers += shares[index] * length;
  }
  return attackers;
}

/// Where every step runs along a diagonal of a cube, alpha is linear on the chamber, which is one simplex.
/// Its values at the corners need no list of the rays.
Plan<ExponentialSum> plan_one_simplex(const polytopes::Shape& shape,
                                      const std::vector<ParallelRiders>& riders) {
  const auto k = static_cast<int>(shape.size());
  std::vector<Rational> shares;
  Integer common = 1;
  double legs = 0;
  for (const ParallelRiders& parallel : riders) {
    common = lcm(common, denominator(shares.emplace_back(polytopes::covered_share(parallel.multiples))));
    legs += static_cast<double>(parallel.step.size());
  }
  const auto run = [=, unit = fraction(shape.front(), common)](const Context& context) {
    std::vector<Integer> nodes;
    nodes.reserve(k + 1);
    std::vector<const Integer*> listed;
    for (int at_wall = 0; at_wall <= k; ++at_wall) {
      context.throw_if_stopped();
      listed.push_back(
          &nodes.emplace_back(floor_of(diagonal_attackers(k, at_wall, riders, shares) * common)));
    }
    polytopes::SimplexIntegrals integral;
    integral.add(factorial(k), listed, context);
    ExponentialSum sum;
    integral.add_to(sum, unit, context);
    return sum;
  };
  const auto node_bits = static_cast<double>(bit_length(count_directions(riders.back().step, k) * common));
  const double bits = k * (node_bits + static_cast<double>(bit_length(shape.front())));
  return {"closed-form",
          {k * (2 * fraction_step_seconds(bits) +
                0.01 * k * bits * (1 + node_bits / 64) * seconds_per::word_operation +
                legs * fraction_step_seconds(node_bits)),
           2 * k * (160 + bits)},
          run};
}

Plan<ExponentialSum> plan_rider_mean(const polytopes::Shape& shape, const Moves& moves,
                                     const Context& context) {
  const std::vector<ParallelRiders> riders = parallel_riders(moves);
  if (!by_definition(context) && polytopes::runs_along_diagonals(shape, riders))
    return plan_one_simplex(shape, riders);
  if (polytopes::can_list_rays(shape, moves.riders())) {
    const polytopes::Integral mean{.region = polytopes::chamber(shape),
                                   .exponent = polytopes::scaled_attackers(
                                       shape, polytopes::first_variables(shape.size(), shape.size()), riders),
                                   .weight = polytopes::chamber_weight(shape)};
    if (const Cost cost = polytopes::integration_cost(mean); std::isfinite(cost.seconds))
      return {"polytopes", cost,
              [mean](const Context& running) { return polytopes::integrate(mean, running); }};
  }
  throw TooLargeError(fmt::format(
      "this limit is out of reach at k = {}: the rays cut the box into too many parts", shape.size()));
}

/// Beyond these, even the estimate would take long.
constexpr std::size_t max_variance_dimensions = 6;
constexpr int max_variance_lines = 200;
constexpr std::size_t sampled_pairs = 6;
constexpr std::size_t sampled_cells = 8;
/// An estimate of this many seconds is refused, so further samples would only delay that.
constexpr double enough_to_refuse_seconds = 1e6;

class RiderVariance {
 public:
  RiderVariance(polytopes::Shape shape, const Moves& moves)
      : shape_(std::move(shape)), riders_(parallel_riders(moves)) {
    for (const ParallelRiders& parallel : riders_) {
      Line line{
          {}, polytopes::covered_share(parallel.multiples), polytopes::overlap_shares(parallel.multiples)};
      for (polytopes::Direction& direction :
           polytopes::line_directions(parallel.step, static_cast<int>(shape_.size()))) {
        line.direction = std::move(direction);
        lines_.push_back(line);
      }
    }
  }

  ExponentialSum limit(const Context& context) const {
    const std::size_t count = lines_.size();
    std::vector<ExponentialSum> sums(context.threads());
    const Context one_thread = context.with_threads(1);
    parallel_for_workers(context, count * count, [&](std::size_t pair, std::size_t worker) {
      const ExponentialSum densities(1, pair / count == pair % count ? 1 : 2, 0);
      for (const polytopes::Integral& integral : pair_integrals(pair / count, pair % count))
        sums[worker] += densities * polytopes::integrate(integral, one_thread);
    });
    const polytopes::PiecewiseLinear alpha =
        attackers(polytopes::first_variables(shape_.size(), shape_.size()));
    const ExponentialSum slope = polytopes::integrate(
        {polytopes::chamber(shape_), alpha, {alpha}, polytopes::chamber_weight(shape_)}, context);
    ExponentialSum total;
    for (const auto& [key, coefficient] : slope.terms()) {
      context.throw_if_stopped();
      total += ExponentialSum(-coefficient, key.second + 2, key.first) * slope;
    }
    for (const ExponentialSum& sum : sums) total += sum;
    return total;
  }

  /// The estimate samples one line, and a few of the crossings, which are the most work.
  Cost cost() const {
    const std::size_t count = lines_.size();
    const auto lines = static_cast<double>(count);
    std::size_t overlaps = 0;
    for (const Line& line : lines_) overlaps += line.overlaps.size() + 1;
    Cost total = polytopes::integration_cost(line_integral(lines_.back(), 1, 1), sampled_cells);
    total.seconds *= static_cast<double>(overlaps);
    const std::size_t samples = std::min(sampled_pairs, count);
    for (std::size_t sample = 0; sample < samples && total.seconds < enough_to_refuse_seconds; ++sample) {
      const std::size_t first = sample * count / samples;
      const std::size_t second = (first + 1 + sample * 7 % (count - 1)) % count;
      const Cost pair =
          polytopes::integration_cost(crossing_integral(lines_[first], lines_[second]), sampled_cells);
      total = {total.seconds + pair.seconds * lines * (lines - 1) / static_cast<double>(samples),
               std::max(total.bytes, lines * pair.bytes)};
    }
    return total;
  }

 private:
  struct Line {
    polytopes::Direction direction;
    Rational share;
    std::map<Rational, Rational> overlaps;
  };

  polytopes::PiecewiseLinear attackers(const polytopes::Position& position) const {
    return polytopes::scaled_attackers(shape_, position, riders_);
  }

  /// The integral of w(start) w(end), for a start in the chamber and an end that these moves reach within the
  /// box.
  polytopes::Integral path_integral(const std::vector<const Line*>& moves, const Rational& weight) const {
    const std::size_t k = shape_.size();
    const polytopes::Position start = polytopes::first_variables(k, k + moves.size());
    polytopes::Polytope region = polytopes::chamber(shape_);
    polytopes::Position end = start;
    while (region.dimension() < k + moves.size())
      region = polytopes::Polytope::product(
          region, polytopes::Polytope::ascending(1, -Rational(shape_.back()), shape_.back()));
    for (std::size_t move = 0; move < moves.size(); ++move) {
      end = polytopes::moved(std::move(end), moves[move]->direction, k + move);
      region = polytopes::where_inside(std::move(region), shape_, end).value();
    }
    polytopes::Integral integral{
        std::move(region), attackers(start), {}, weight * polytopes::chamber_weight(shape_)};
    std::ranges::move(attackers(end), std::back_inserter(integral.exponent));
    return integral;
  }

  polytopes::Integral line_integral(const Line& line, const Rational& overlap, const Rational& weight) const {
    polytopes::Integral integral = path_integral({&line}, weight);
    const polytopes::Position start = polytopes::first_variables(shape_.size(), shape_.size() + 1);
    std::ranges::move(polytopes::line_length(shape_, start, line.direction, -overlap),
                      std::back_inserter(integral.exponent));
    return integral;
  }

  polytopes::Integral crossing_integral(const Line& first, const Line& second) const {
    return path_integral({&first, &second}, first.share * second.share);
  }

  std::vector<polytopes::Integral> pair_integrals(std::size_t first, std::size_t second) const {
    if (first != second) return {crossing_integral(lines_[first], lines_[second])};
    std::vector<polytopes::Integral> integrals;
    Rational overlapping;
    for (const auto& [overlap, shifts] : lines_[first].overlaps) {
      integrals.push_back(line_integral(lines_[first], overlap, shifts));
      overlapping += shifts;
    }
    integrals.push_back(path_integral({&lines_[first]}, -overlapping));
    return integrals;
  }

  polytopes::Shape shape_;
  std::vector<ParallelRiders> riders_;
  std::vector<Line> lines_;
};

Plan<ExponentialSum> plan_rider_variance(const polytopes::Shape& shape, const Moves& moves) {
  Integer lines;
  for (const ParallelRiders& parallel : parallel_riders(moves))
    lines += count_directions(parallel.step, static_cast<int>(shape.size())) / 2;
  if (shape.size() <= max_variance_dimensions && lines <= max_variance_lines) {
    const auto variance = std::make_shared<const RiderVariance>(shape, moves);
    if (const Cost cost = variance->cost(); std::isfinite(cost.seconds))
      return {"polytopes", cost, [variance](const Context& context) { return variance->limit(context); }};
  }
  throw TooLargeError(
      fmt::format("the limit of the variance is out of reach for {} lines through a cell at k = {}",
                  brief(lines), shape.size()));
}

/// With a constant w, the crossings in the formula for the variance cancel against its last term, but for
/// -d^2 (c l w)^2 for each line.
ExponentialSum uniform_variance(const LeadingPart& part) {
  const Rational both = 2 * part.uniform_attackers();
  ExponentialSum sum;
  for (const UniformLines& line : part.lines) {
    for (const auto& [overlap, shifts] : polytopes::overlap_shares(line.multiples)) {
      const Rational weight = line.count * line.size * shifts;
      sum.add(weight, 1, both - overlap * line.size);
      sum.add(-weight, 1, both);
      sum.add(-weight * overlap * line.size, 2, both);
    }
  }
  return sum;
}

/// Bounds alpha from below. The corners have the fewest attackers, and only their inward rays count.
Rational least_rider_attackers(const Family& family) {
  Rational attackers;
  for (const ParallelRiders& riders : parallel_riders(family.moves)) {
    const Integer inward = count_directions(riders.step, family.k) >> riders.step.size();
    attackers += fraction(inward, riders.step.back() * riders.multiples.front());
  }
  return attackers * std::ranges::min(family.shape());
}

/// The exponent of a `Decimal`, and that of MPFR, must fit in 64 bits with room to spare.
constexpr std::int64_t largest_decay = 1'000'000'000'000'000'000;

void check_has_decimal(const Rational& decay) {
  if (decay <= largest_decay) return;
  throw TooLargeError(
      fmt::format("the limit is about exp(-{}), too small to write as a decimal; use a smaller d or k",
                  brief(floor_of(decay))));
}

/// Puts the density into a formula whose terms have powers of d down to d^-poles.
Plan<Value> at_density(Plan<ExponentialSum> formula, const Rational& d, int poles, int digits) {
  // The memory of an integral over polytopes is mostly its terms.
  constexpr double term_bytes = 2000;
  const double terms = formula.method == "polytopes" ? formula.cost.bytes / term_bytes : poles + 1;
  const double bits = (poles + 1) * fraction_bits(d);
  // The terms are as large as d^-poles, and cancel down to the size of the limit.
  const double cancelled =
      d == 0 ? 0 : 0.3 * poles * static_cast<double>(bit_length(denominator(d) / numerator(d)));
  const Cost evaluation =
      Cost{terms * fraction_step_seconds(bits), terms * bits} +
      closed_form_rounding_cost(terms, static_cast<int>(std::min(1e9, digits + cancelled)));
  return {formula.method, formula.cost + evaluation,
          [d, derive = std::move(formula.run)](const Context& context) {
            return Value(derive(context).at(d, context));
          }};
}

}  // namespace

Plan<ExponentialSum> plan_uniform_formula(const Family& /*family*/, const LeadingPart& part, LimitOf of,
                                          const Context& /*context*/) {
  ExponentialSum sum =
      of == LimitOf::mean ? ExponentialSum(1, 0, part.uniform_attackers()) : uniform_variance(part);
  return {"closed-form", {}, [sum](const Context&) { return sum; }};
}

Plan<ExponentialSum> plan_rider_formula(const Family& family, const LeadingPart& /*part*/, LimitOf of,
                                        const Context& context) {
  polytopes::Shape shape = family.shape();
  std::ranges::sort(shape);
  return of == LimitOf::mean ? plan_rider_mean(shape, family.moves, context)
                             : plan_rider_variance(shape, family.moves);
}

Plan<Value> plan_uniform_value(const Family& family, const LeadingPart& part, LimitOf of, Accuracy accuracy,
                               const Context& context) {
  if (accuracy.rounded) check_has_decimal(family.density() * part.uniform_attackers());
  return at_density(plan_uniform_formula(family, part, of, context), family.density(), 0, accuracy.digits);
}

Plan<Value> plan_rider_value(const Family& family, const LeadingPart& part, LimitOf of, Accuracy accuracy,
                             const Context& context) {
  if (accuracy.rounded) check_has_decimal(family.density() * least_rider_attackers(family));
  return at_density(plan_rider_formula(family, part, of, context), family.density(), family.k,
                    accuracy.digits);
}

}  // namespace safesquares
