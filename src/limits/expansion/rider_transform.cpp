// The mean over the cells of exp(-x alpha) for riders on boxes and cylinders, from the cones of their
// generating function. docs/cones.md has the derivation, and the proofs of the periods and the bounds.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>
#include <optional>
#include <tuple>
#include <utility>

#include "base/integers.hpp"
#include "base/polynomial.hpp"
#include "base/text.hpp"
#include "base/unit_costs.hpp"
#include "census/cones.hpp"
#include "census/sorted_tuples.hpp"
#include "limits/expansion/safe_chance.hpp"
#include "limits/expansion/sources.hpp"
#include "polytopes/growing_sum.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

using polytopes::MovingCell;
using polytopes::MovingCone;

/// Each cone is kept until the radius is known.
constexpr double moving_cone_bytes = 1000;

/// The coefficients up to 1/n have no period, and the lcm of the rays' coordinates is one for 1/n^2. Without
/// leaps it is one for 1/n^3 too. Later ones can have the periods of the corners. All are periods in n over
/// the class's divisor.
std::optional<Integer> low_order_period(const Moves& moves, const RayTerms& piece, std::size_t length) {
  const bool leaps =
      moves.has(PartKind::king) || moves.has(PartKind::leaper) || moves.has(PartKind::oriented_step);
  if (length > (leaps ? 3U : 4U)) return std::nullopt;
  Integer period = 1;
  if (length < 3) return period;
  for (const StepTerm& term : piece.terms) {
    for (const Integer& leg : term.step) period = term.rides && !leg.is_zero() ? lcm(period, leg) : period;
  }
  return period;
}

double transform_series_bytes(std::size_t length) {
  const auto entries = static_cast<double>(length);
  return 50 + entries * (100 + 2 * entries);
}

[[noreturn]] void refuse_transform(const Family& family) {
  throw TooLargeError(
      fmt::format("the expansion of {} is out of reach at k = {}: its moves cut the box into too many parts",
                  in_quotes(family.piece.name()), family.k));
}

/// The transform on one class of n. Entry i of a table is for n = i x the class's divisor.
class RiderTransform {
 public:
  RiderTransform(const Family& family, const GrowingRays& rays, std::size_t length)
      : k_(rays.piece.sides.size()),
        length_(length),
        growth_(rays.constant.rate),
        sides_{static_cast<std::size_t>(rays.divisor), low_order_period(family.moves, rays.piece, length)} {
    std::optional<GrowingChamber> chamber = growing_chamber(rays);
    if (!chamber) refuse_transform(family);
    chamber_ = *std::move(chamber);
    for (const Integer& side : rays.piece.sides) volume_ *= side / rays.n;
  }

  /// Judges by a sample of the cells. The plan has nothing to run yet.
  TransformPlan estimate() const {
    constexpr std::size_t sampled_cells = 8;
    TransformPlan plan{{"cones", {}, {}}, 0, 0};
    double working_bytes = 0;
    for (const auto& [index, count] : chamber_.typical) {
      const polytopes::GrowingSum sum = chamber_.sum_over(index);
      const polytopes::CellEstimate cells =
          estimate_cells(sum.region, simplified(sum.terms, sum.region), sampled_cells);
      plan.cost.seconds +=
          count * (cells.seconds + 100 * static_cast<double>(sum.terms.size()) * seconds_per::allocation);
      std::map<Key, double> sizes;
      for (const polytopes::Polytope& part : cells.sample) {
        const MovingCell cell(sum, part);
        const Cost cost = cell_cost(cell, sum);
        const double copies = count * cells.cells_for_each;
        plan.cost.seconds += copies * cost.seconds;
        plan.cost.bytes += copies * static_cast<double>(cell.cones().size()) * moving_cone_bytes;
        working_bytes = std::max(working_bytes, cost.bytes);
        for (const MovingCone& cone : cell.cones()) {
          for (std::size_t i = 0; i < cone.powers(); ++i) sizes[key(cone, i)] = approximate(table_size(cone));
        }
      }
      // Neighbouring cells share their corners, and the corners of a face are those of the chamber.
      const double copies = std::pow(cells.cells_for_each, 0.7);
      double series = 0;
      for (const auto& [term, size] : sizes) series += size;
      plan.terms = std::max(plan.terms, copies * static_cast<double>(sizes.size()));
      plan.series = std::max(plan.series, copies * series);
    }
    plan.cost.bytes += working_bytes + plan.series * transform_series_bytes(length_);
    return plan;
  }

  Transform run(Cost planned, const Context& context) const {
    std::vector<Tables> workers(context.threads());
    for (std::size_t index = 0; index < chamber_.parts; ++index) {
      const polytopes::GrowingSum sum = chamber_.sum_over(index);
      for_each_cell(sum.region, simplified(sum.terms, sum.region), context,
                    [&](const polytopes::Polytope& part, std::size_t worker) {
                      const MovingCell cell(sum, part);
                      // The sample may have missed a corner with a very long period.
                      check_extra_resources(cell_cost(cell, sum), planned, context, "this expansion");
                      add_cell(cell, missing_dimensions(sum), workers[worker], context);
                    });
    }
    return joined(std::move(workers), context);
  }

 private:
  /// A term's rate, the i of its power x^(i-k), and the size of its table.
  using Key = std::tuple<Rational, std::size_t, Integer>;
  struct Table {
    std::vector<std::vector<Rational>> series;
    Rational bound;
  };
  struct Tables {
    std::map<Key, Table> terms;
    std::vector<MovingCone> cones;
    Integer from = 1;
  };

  /// A part that lacks so many dimensions first shows at that order.
  std::size_t missing_dimensions(const polytopes::GrowingSum& sum) const {
    return k_ + 1 - sum.region.dimension();
  }
  std::size_t length_after(std::size_t missing) const { return length_ - std::min(length_, missing); }
  Integer table_size(const MovingCone& cone) const {
    return sides_.count.value_or(cone.period_in(sides_.stride));
  }
  Key key(const MovingCone& cone, std::size_t i) const { return {cone.rate + growth_, i, table_size(cone)}; }

  Cost cell_cost(const MovingCell& cell, const polytopes::GrowingSum& sum) const {
    Cost cost = cell.expansion_cost(length_after(missing_dimensions(sum)), sides_);
    double largest = 0;
    for (const MovingCone& cone : cell.cones()) {
      const double series = approximate(table_size(cone) * cone.powers());
      cost.seconds += series * static_cast<double>(length_) * seconds_per::fraction_operation;
      largest = std::max(largest, series);
    }
    cost.bytes += largest * transform_series_bytes(length_);
    return cost;
  }

  Table& table_of(const Key& term, Tables& tables) const {
    Table& table = tables.terms[term];
    if (table.series.empty()) {
      table.series.assign(static_cast<std::size_t>(to_int64(std::get<Integer>(term))),
                          std::vector<Rational>(length_));
    }
    return table;
  }

  void add_cell(const MovingCell& cell, std::size_t missing, Tables& tables, const Context& context) const {
    tables.from = std::max(tables.from, cell.from());
    tables.cones.insert(tables.cones.end(), cell.cones().begin(), cell.cones().end());
    cell.expand(length_after(missing), sides_, context,
                [&](const MovingCone& cone, std::size_t n, const MovingCell::Series& series) {
                  const auto step = static_cast<std::size_t>(
                      to_int64(std::min(cone.period_in(sides_.stride), table_size(cone))));
                  for (std::size_t i = 0; i < series.size(); ++i) {
                    Table& table = table_of(key(cone, i), tables);
                    for (std::size_t residue = n; residue < table.series.size(); residue += step)
                      add_shifted(table.series[residue], 1, series[i], missing);
                  }
                });
  }

  /// Adds the workers' tables and the cones' bounds, and divides by the volume of the box.
  Transform joined(std::vector<Tables> workers, const Context& context) const {
    Transform transform;
    Rational scale = 1;
    for (const Tables& tables : workers) {
      transform.from = std::max(transform.from, tables.from);
      for (const MovingCone& cone : tables.cones) scale = std::max(scale, cone.scale());
    }
    transform.radius = fraction(3, ceil_of(scale));
    Tables total;
    for (Tables& tables : workers) {
      total.terms.merge(tables.terms);
      for (const auto& [term, table] : std::exchange(tables.terms, {})) {
        context.throw_if_stopped();
        Table& sum = total.terms.at(term);
        for (std::size_t n = 0; n < sum.series.size(); ++n) add_shifted(sum.series[n], 1, table.series[n], 0);
      }
      for (const MovingCone& cone : tables.cones) {
        context.throw_if_stopped();
        const Rational factor = fraction_power(transform.radius, k_ - cone.slopes.size());
        const std::vector<Rational> bounds = cone.bounds(transform.radius);
        for (std::size_t i = 0; i < bounds.size(); ++i)
          table_of(key(cone, i), total).bound += factor * bounds[i];
      }
    }
    for (auto& [term, table] : total.terms) {
      context.throw_if_stopped();
      shorten_to_period(table.series);
      for (std::vector<Rational>& series : table.series) {
        for (Rational& entry : series) entry /= volume_;
      }
      transform.terms.push_back(
          {std::get<Rational>(term), static_cast<int>(std::get<std::size_t>(term)) - static_cast<int>(k_),
           std::move(table.series), Interval(Rational(table.bound / volume_), bound_precision)});
    }
    return transform;
  }

  static void shorten_to_period(std::vector<std::vector<Rational>>& series) {
    for (std::size_t period = 1; period < series.size(); ++period) {
      if (series.size() % period == 0 &&
          std::equal(series.begin() + static_cast<std::ptrdiff_t>(period), series.end(), series.begin()))
        series.resize(period);
    }
  }

  GrowingChamber chamber_;
  std::size_t k_;
  std::size_t length_;
  /// The piece's constant grows by this times n.
  Rational growth_;
  /// Where they have a count, all cones with equal rates are added up in a table of that size.
  polytopes::SideMultiples sides_;
  Integer volume_ = 1;
};

/// Puts the transforms of a cylinder's classes together. Each fills the entries of its own n.
Transform transform_by_classes(const Family& family, const std::vector<GrowingRays>& classes,
                               std::size_t length, Cost planned, const Context& context) {
  const auto period = static_cast<std::size_t>(classes.front().classes.period);
  Transform whole{{}, 3};
  std::map<std::tuple<Rational, int, std::size_t>, TransformTerm> terms;
  for (const GrowingRays& rays : classes) {
    const Transform own = RiderTransform(family, rays, length).run(planned, context);
    const auto divisor = static_cast<std::size_t>(rays.divisor);
    whole.radius = std::min(whole.radius, own.radius);
    whole.from = std::max(whole.from, own.from);
    for (const TransformTerm& term : own.terms) {
      context.throw_if_stopped();
      const std::size_t size = std::lcm(period, checked_product(divisor, term.series.size()));
      const double bytes = static_cast<double>(size * (terms.size() + 1)) * transform_series_bytes(length);
      check_extra_resources({0, bytes}, planned, context, "this expansion");
      TransformTerm& sum = terms[{term.rate, term.power, size}];
      if (sum.series.empty())
        sum = {term.rate, term.power, {size, std::vector<Rational>(length)}, Interval(bound_precision)};
      sum.bound += term.bound;
      for (std::size_t n = 0; n < size; n += divisor) {
        if (std::gcd(n, period) == divisor)
          add_shifted(sum.series[n], 1, term.series[n / divisor % term.series.size()], 0);
      }
    }
  }
  for (auto& [key, term] : terms) whole.terms.push_back(std::move(term));
  return whole;
}

}  // namespace

TransformPlan plan_rider_transform(const Family& family, std::size_t length, const Context& context) {
  if (family.is_torus() || !has_only_rays(family.moves) || reach_of(family.moves)) {
    throw InputError(
        fmt::format("no expansion in 1/n is known for {} on these boards: cones take riders on boxes and "
                    "cylinders, with any leaps or king",
                    in_quotes(family.piece.name())));
  }
  const std::optional<std::vector<GrowingRays>> classes = growing_rays(family, context);
  if (!classes) refuse_transform(family);
  // The last class has the most walls, and stands for all in the estimate.
  const RiderTransform last(family, classes->back(), length);
  TransformPlan plan = last.estimate();
  if (!std::isfinite(plan.cost.seconds)) refuse_transform(family);
  if (classes->size() == 1) {
    plan.run = std::bind_front(&RiderTransform::run, last, plan.cost);
    return plan;
  }
  const auto count = static_cast<double>(classes->size());
  plan.series *= approximate(classes->back().divisor) * std::sqrt(count);
  plan.cost = {count * plan.cost.seconds, plan.cost.bytes + plan.series * transform_series_bytes(length)};
  plan.run = std::bind_front(transform_by_classes, family, *classes, length, plan.cost);
  return plan;
}

}  // namespace safesquares
