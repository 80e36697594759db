// The limit of p times the variance for riders and rays, as a formula in the density d. Let alpha be a cell's
// attackers over n, and w = exp(-d alpha). The limit is
//
//     d   x the sum over the lines v   of the mean of w(x) Int w(x + s v) (E exp(d I(x, s)) - 1) ds
//   + d^2 x the sum over lines u != v  of the mean of w(x) Int Int c(-s u) c(t v) w(x + s u + t v) ds dt
//   - d^2 x (the mean of alpha w)^2.
//
// Here I is the attackers that x and x + s v share, over n, and c is the share of a ray that the piece
// reaches. Every point, x + s u too, stays on the board. docs/variance.md has the proof.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <memory>

#include "base/integers.hpp"
#include "base/parallel.hpp"
#include "limits/limit_methods.hpp"
#include "polytopes/chamber.hpp"
#include "polytopes/integral.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

using polytopes::ExponentialSum;

/// Beyond these, even the estimate would take long.
constexpr std::size_t max_variance_dimensions = 6;
constexpr int max_variance_lines = 200;
constexpr std::size_t sampled_pairs = 6;
constexpr std::size_t sampled_cells = 8;
/// An estimate of this many seconds is refused, so further samples would only delay that.
constexpr double enough_to_refuse_seconds = 1e6;

class RiderVariance {
 public:
  RiderVariance(polytopes::Chamber chamber, const Family& family, const LeadingPart& part)
      : chamber_(std::move(chamber)),
        riders_(ridden_lines(family.moves, family.k)),
        closed_(part.uniform_attackers()) {
    std::size_t line = 0;
    for (const UniformLines& closed : part.lines) {
      for (int copy = 0; copy < closed.count; ++copy)
        add_path(line++, {polytopes::Direction(chamber_.axes.size()), closed.multiples, closed.multiples}, 0,
                 closed.size);
    }
    const Rational longest = std::ranges::max(chamber_.shape);
    for (RiddenLine open : riders_) {
      open.direction = chamber_.projected(open.direction);
      if (step_gcd(open.direction).is_zero()) continue;
      const bool two_sided = open.ahead == open.behind;
      add_path(line, open, two_sided ? -longest : 0, longest);
      if (!two_sided) add_path(line, {opposite(open.direction), open.behind, open.ahead}, 0, longest);
      ++line;
    }
  }

  ExponentialSum limit(const Context& context) const {
    const std::size_t count = paths_.size();
    std::vector<ExponentialSum> sums(context.threads());
    const Context one_thread = context.with_threads(1);
    parallel_for_workers(context, count * count, [&](std::size_t pair, std::size_t worker) {
      const ExponentialSum densities(1, pair / count == pair % count ? 1 : 2, 0);
      for (const polytopes::Integral& integral : pair_integrals(paths_[pair / count], paths_[pair % count]))
        sums[worker] += densities * polytopes::integrate(integral, one_thread);
    });
    const polytopes::PiecewiseLinear alpha = attackers(chamber_.position());
    const ExponentialSum slope =
        polytopes::integrate({chamber_.region, alpha, {alpha}, chamber_.weight}, context);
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
    const std::size_t count = paths_.size();
    const auto paths = static_cast<double>(count);
    std::size_t overlaps = 0;
    for (const Path& path : paths_) overlaps += path.overlaps.size() + 1;
    Cost total = polytopes::integration_cost(line_integral(paths_.back(), {1, 1, 1}, 1), sampled_cells);
    total.seconds *= static_cast<double>(overlaps);
    const std::size_t samples = count == 1 ? 0 : std::min(sampled_pairs, count);
    for (std::size_t sample = 0; sample < samples && total.seconds < enough_to_refuse_seconds; ++sample) {
      const std::size_t first = sample * count / samples;
      const std::size_t second = (first + 1 + sample * 7 % (count - 1)) % count;
      const Cost pair =
          polytopes::integration_cost(path_integral({&paths_[first], &paths_[second]}, 1), sampled_cells);
      total = {total.seconds + pair.seconds * paths * (paths - 1) / static_cast<double>(samples),
               std::max(total.bytes, paths * pair.bytes)};
    }
    return total;
  }

 private:
  /// The points x + s v, for s from `low` to `high`. It is a whole line, or half of one whose two senses
  /// differ. The direction v is in the chamber's axes, so it is 0 for a line that closes.
  struct Path {
    std::size_t line;
    polytopes::Direction direction;
    Rational low;
    Rational high;
    /// These are the shares of the cells that the piece reaches along v, and against it.
    Rational ahead;
    Rational behind;
    std::map<polytopes::Overlap, Rational> overlaps;
  };

  void add_path(std::size_t line, const RiddenLine& riders, const Rational& low, const Rational& high) {
    paths_.push_back({line, riders.direction, low, high, polytopes::covered_share(riders.ahead),
                      polytopes::covered_share(riders.behind),
                      polytopes::overlap_shares(riders.ahead, riders.behind)});
  }

  /// The coefficient times one variable, from 1, or times 1 for the index 0.
  static polytopes::Minimum monomial(const Rational& coefficient, std::size_t index,
                                     const polytopes::Position& at) {
    polytopes::Minimum term{coefficient, {polytopes::AffineForm(at.front().size())}};
    term.forms[0][index] = 1;
    return term;
  }

  polytopes::PiecewiseLinear attackers(const polytopes::Position& position) const {
    polytopes::PiecewiseLinear alpha = polytopes::scaled_attackers(chamber_, position, riders_);
    alpha.push_back(monomial(closed_, 0, position));
    return alpha;
  }

  /// The integral of w(start) w(end), for a start in the chamber and an end that these moves reach within the
  /// board.
  polytopes::Integral path_integral(const std::vector<const Path*>& moves, const Rational& weight) const {
    const polytopes::Position start = chamber_.position(moves.size());
    polytopes::Polytope region = chamber_.region;
    polytopes::Position end = start;
    for (const Path* move : moves)
      region = polytopes::Polytope::product(region, polytopes::Polytope::ascending(1, move->low, move->high));
    for (std::size_t move = 0; move < moves.size(); ++move) {
      end = polytopes::moved(std::move(end), moves[move]->direction, start.size() + move);
      region = polytopes::where_inside(std::move(region), chamber_.shape, end).value();
    }
    polytopes::Integral integral{std::move(region), attackers(start), {}, weight * chamber_.weight};
    std::ranges::move(attackers(end), std::back_inserter(integral.exponent));
    return integral;
  }

  polytopes::Integral line_integral(const Path& path, const polytopes::Overlap& overlap,
                                    const Rational& weight) const {
    polytopes::Integral integral = path_integral({&path}, weight);
    polytopes::PiecewiseLinear& exponent = integral.exponent;
    const polytopes::Position start = chamber_.position(1);
    const auto& [before, between, beyond] = overlap;
    if (step_gcd(path.direction).is_zero()) {
      exponent.push_back(monomial(-before * path.high, 0, start));
      return integral;
    }
    exponent.emplace_back(polytopes::ray_length(chamber_.shape, start, opposite(path.direction)))
        .coefficient *= -before;
    exponent.emplace_back(polytopes::ray_length(chamber_.shape, start, path.direction)).coefficient *=
        -beyond;
    exponent.push_back(monomial(beyond - between, start.size() + 1, start));
    return integral;
  }

  std::vector<polytopes::Integral> pair_integrals(const Path& first, const Path& second) const {
    if (&first != &second) {
      const Rational share = first.behind * second.ahead;
      if (first.line == second.line || share == 0) return {};
      return {path_integral({&first, &second}, share)};
    }
    std::vector<polytopes::Integral> integrals;
    Rational overlapping;
    for (const auto& [overlap, shifts] : first.overlaps) {
      integrals.push_back(line_integral(first, overlap, shifts));
      overlapping += shifts;
    }
    integrals.push_back(path_integral({&first}, -overlapping));
    return integrals;
  }

  polytopes::Chamber chamber_;
  std::vector<RiddenLine> riders_;
  /// The lines that close add this to alpha.
  Rational closed_;
  std::vector<Path> paths_;
};

}  // namespace

Plan<ExponentialSum> plan_rider_variance(const Family& family, const LeadingPart& part) {
  Integer lines = family.moves.steps(PartKind::oriented_ray).size();
  for (const ParallelRiders& parallel : parallel_riders(family.moves))
    lines += count_directions(parallel.step, family.k) / 2;
  auto chamber = polytopes::chamber_of(family.shape(), family.wraps(), {&family.moves, 1});
  if (chamber && chamber->axes.size() <= max_variance_dimensions && lines <= max_variance_lines) {
    const auto variance = std::make_shared<const RiderVariance>(*std::move(chamber), family, part);
    if (const Cost cost = variance->cost(); std::isfinite(cost.seconds))
      return {"polytopes", cost, [variance](const Context& context) { return variance->limit(context); }};
  }
  throw TooLargeError(
      fmt::format("the limit of the variance is out of reach for {} lines through a cell at k = {}",
                  brief(lines), family.k));
}

// With a constant w, the crossings cancel against the last term, but for -d^2 (c l w)^2 for each line of the
// length l.
ExponentialSum uniform_variance(const LeadingPart& part) {
  const Rational both = 2 * part.uniform_attackers();
  ExponentialSum sum;
  for (const UniformLines& line : part.lines) {
    for (const auto& [overlap, shifts] : polytopes::overlap_shares(line.multiples, line.multiples)) {
      const Rational weight = line.count * line.size * shifts;
      const Rational shared = overlap.front() * line.size;
      sum.add(weight, 1, both - shared);
      sum.add(-weight, 1, both);
      sum.add(-weight * shared, 2, both);
    }
  }
  return sum;
}

}  // namespace safesquares
