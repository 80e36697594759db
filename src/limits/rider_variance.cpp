// With w = exp(-d alpha), and means over the points x of the box, p times the variance tends to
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
#include <memory>

#include "base/integers.hpp"
#include "base/parallel.hpp"
#include "limits/rider_limit.hpp"
#include "polytopes/integral.hpp"

namespace safesquares {
namespace {

using polytopes::ExponentialSum;

/// Beyond these, even the estimate would take long.
constexpr std::size_t most_variance_dimensions = 6;
constexpr int most_variance_lines = 200;
constexpr std::size_t sampled_pairs = 6;
constexpr std::size_t sampled_cells = 8;

class RiderVariance {
 public:
  RiderVariance(polytopes::Shape shape, const std::vector<Step>& riders)
      : shape_(std::move(shape)), kinds_(polytopes::line_kinds(riders)) {
    for (const polytopes::LineKind& kind : kinds_) {
      Line line{{}, polytopes::covered_share(kind.multiples), polytopes::overlap_shares(kind.multiples)};
      for (polytopes::Direction& direction :
           polytopes::line_directions(kind.step, static_cast<int>(shape_.size()))) {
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

  /// From a few of the crossings, which are the most work, and one line.
  Cost cost() const {
    const std::size_t count = lines_.size();
    const auto lines = static_cast<double>(count);
    std::size_t overlaps = 0;
    for (const Line& line : lines_) overlaps += line.overlaps.size() + 1;
    Cost total = polytopes::integration_cost(line_integral(lines_.back(), 1, 1), sampled_cells);
    total.seconds *= static_cast<double>(overlaps);
    const std::size_t samples = std::min(sampled_pairs, count);
    for (std::size_t sample = 0; sample < samples && total.seconds < 1e6; ++sample) {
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
    return polytopes::scaled_attackers(shape_, position, kinds_);
  }

  /// Of w(start) w(end), for a start in the chamber and an end that these moves reach within the box.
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
  std::vector<polytopes::LineKind> kinds_;
  std::vector<Line> lines_;
};

}  // namespace

Plan<ExponentialSum> plan_rider_variance(polytopes::Shape shape, const std::vector<Step>& riders) {
  std::ranges::sort(shape);
  Integer lines;
  for (const polytopes::LineKind& kind : polytopes::line_kinds(riders))
    lines += count_directions(kind.step, static_cast<int>(shape.size())) / 2;
  if (shape.size() <= most_variance_dimensions && lines <= most_variance_lines) {
    const auto variance = std::make_shared<const RiderVariance>(shape, riders);
    if (const Cost cost = variance->cost(); std::isfinite(cost.seconds))
      return {"polytopes", cost, [variance](const Context& context) { return variance->limit(context); }};
  }
  throw TooLargeError(
      fmt::format("the limit of the variance is out of reach for {} lines through a cell at k = {}",
                  brief(lines), shape.size()));
}

// Where w is constant, the crossings cancel against the last term, but for -d^2 (c l w)^2 for each line.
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

}  // namespace safesquares
