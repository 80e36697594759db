#include "limits/expansion/periodic_series.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/integers.hpp"
#include "base/parallel.hpp"
#include "limits/costs.hpp"
#include "limits/expansion/first_order.hpp"

namespace safesquares {
namespace {

/// Encloses the function for all n of the class.
Interval hull_over(const Periodic<Interval>& function, const ResidueClass& n_class) {
  Interval sum;
  for (const auto& [period, table] : function) {
    const auto step = static_cast<std::size_t>(gcd(n_class.modulus(), Integer(period)));
    auto n = static_cast<std::size_t>(n_class.residue() % step);
    Interval range = table[n];
    while ((n += step) < period) range = hull(range, table[n]);
    sum += range;
  }
  return sum;
}

std::optional<CensusSeriesPlan> plan_census_series(const SeriesJob& job, const Context& context) {
  const Family& family = job.family;
  const Moves& moves = family.moves;
  if (moves.has(PartKind::predicate) || reach_of(moves)) return std::nullopt;
  if (auto uniform = plan_uniform_series(job, context)) return uniform;
  if (family.is_torus()) return std::nullopt;
  if (!has_only_rays(moves))
    return has_hyper_moments(family) ? std::optional(plan_hyper_series(job, context)) : std::nullopt;
  const bool rings = family.has_cubes() && as_line_piece(moves);
  return plan_transform_series(job, rings ? plan_ring_transform(family, job.length)
                                          : plan_rider_transform(family, job.length, context));
}

/// The residues below the period that meet the class.
std::vector<Integer> residues_in(const ResidueClass& n_class, const Integer& period) {
  const Integer step = gcd(n_class.modulus(), period);
  std::vector<Integer> residues;
  for (Integer residue = n_class.residue() % step; residue < period; residue += step)
    residues.push_back(residue);
  return residues;
}

}  // namespace

Interval enclose_closely(const Value& value, Precision precision) {
  if (!value.form()) return value.real().enclose(precision);
  for (Precision working = precision + 32;; working *= 2) {
    Interval enclosure = enclose(*value.form(), working);
    Interval share(working);
    mpfi_diam_rel(&share.get()->right, std::as_const(enclosure).get());
    if (!enclosure.contains_zero() && mpfr_cmp_ui_2exp(share.upper(), 1, -precision) < 0) return enclosure;
    // The terms are distinct exponentials, so their sum is not zero; but each may be too small to hold.
    if (enclose(ClosedForm::exp(value.form()->terms().front().exponent), working).contains_zero())
      refuse_exponent();
  }
}

PeriodicSeries::PeriodicSeries(const SeriesJob& job, const CensusSeries& census, const ResidueClass& n_class,
                               Cost planned, const Context& context)
    : growth_(job.family), length_(job.length), planned_(planned), rests_(census.rests) {
  const Integer period = shortfall_period(length_ - 1);
  for (const Integer& n : residues_in(n_class, period)) by_shortfall_[growth_.shortfall(n)];
  std::vector<std::pair<const Rational, ForShortfall>*> entries;
  entries.reserve(by_shortfall_.size());
  for (auto& entry : by_shortfall_) entries.push_back(&entry);
  std::vector<ChanceSeries> chances(entries.size());
  parallel_for(context, entries.size(), [&](std::size_t index) {
    auto& [shortfall, found] = *entries[index];
    ChanceSeries chance = safe_chance_series(growth_, shortfall, length_, context, job.attacked);
    found.values = census.mean_coefficients(chance, context);
    if (!job.with_tails) return;
    chances[index] = std::move(chance);
    for (const Periodic<Value>& order : found.values) {
      Periodic<Interval>& enclosures = found.enclosures.emplace_back();
      for (const auto& [size, table] : order) {
        context.throw_if_stopped();
        for (const Value& value : table) {
          enclosures[size].push_back(
              enclose_closely(value, value.is_exact() ? closed_form_precision : job.precision));
        }
      }
    }
  });
  if (job.with_tails && rests_.empty()) bound_rests(job.family, census, chances, context);
}

// Rounding p down first shows at the order of its exponent.
Integer PeriodicSeries::shortfall_period(std::size_t order) const {
  return order >= static_cast<std::size_t>(growth_.exponent) ? growth_.period() : Integer(1);
}

// Where the rounding does not show, any shortfall serves. That includes the n outside the class.
const PeriodicSeries::ForShortfall& PeriodicSeries::at(const Integer& n) const {
  const auto found = by_shortfall_.find(growth_.shortfall(n));
  return (found == by_shortfall_.end() ? by_shortfall_.begin() : found)->second;
}

Integer PeriodicSeries::period(std::size_t order) const {
  Integer period = shortfall_period(order);
  for (const auto& [shortfall, found] : by_shortfall_) {
    for (const auto& [size, table] : found.values[order]) period = lcm(period, Integer(size));
  }
  return period;
}

Value PeriodicSeries::coefficient(std::size_t order, const Integer& n) const {
  const Periodic<Value>& tables = at(n).values[order];
  ClosedForm sum;
  for (const auto& [size, table] : tables) {
    const Value& entry = table[static_cast<std::size_t>(n % size)];
    if (tables.size() == 1) return entry;
    sum = sum + entry.closed_form().value();
  }
  return Value(std::move(sum));
}

void PeriodicSeries::check_classes(const Integer& count, std::size_t order, const Context& context) const {
  double terms = 1;
  for (const auto& [size, table] : by_shortfall_.begin()->second.values[order])
    terms += table.front().form() ? static_cast<double>(table.front().form()->terms().size()) : 1;
  const double steps = approximate(count) * terms;
  check_extra_resources({2 * steps * seconds_per::fraction_operation, 200 * steps}, planned_, context,
                        fmt::format("order {}, with {} classes of n,", order, brief(count)));
}

std::map<Integer, Value> PeriodicSeries::coefficients(std::size_t order, const ResidueClass& n_class,
                                                      const Context& context) const {
  const Integer modulus = period(order);
  check_classes(modulus / gcd(modulus, n_class.modulus()), order, context);
  std::map<Integer, Value> by_residue;
  for (const Integer& n : residues_in(n_class, modulus)) {
    context.throw_if_stopped();
    by_residue.emplace_hint(by_residue.end(), n, coefficient(order, n));
  }
  return by_residue;
}

Integer PeriodicSeries::least_period(std::size_t order, const Context& context) const {
  const std::map<Integer, Value> by_residue = coefficients(order, {}, context);
  for (std::size_t period = 1;; ++period) {
    const auto repeats = [&](const auto& entry) {
      return entry.first < period || known_equal(entry.second, by_residue.at(entry.first - period));
    };
    if (by_residue.size() % period == 0 && std::ranges::all_of(by_residue, repeats)) return period;
  }
}

BoundedSeries PeriodicSeries::enclosed(const ResidueClass& n_class, const Context& context) const {
  BoundedSeries series{{}, rests_};
  for (std::size_t order = 0; order < length_; ++order) {
    const Integer modulus = lcm(n_class.modulus(), shortfall_period(order));
    for (Integer n = n_class.residue(); n < modulus; n += n_class.modulus()) {
      context.throw_if_stopped();
      Interval range = hull_over(at(n).enclosures[order], {n, modulus});
      if (series.coefficients.size() == order) series.coefficients.push_back(range);
      series.coefficients.back() = hull(series.coefficients.back(), range);
    }
  }
  return series;
}

// A bound from a larger side on is smaller at first, as the board is less crowded, and then grows again.
void PeriodicSeries::bound_rests(const Family& family, const CensusSeries& census,
                                 const std::vector<ChanceSeries>& chances, const Context& context) {
  std::map<std::pair<std::size_t, std::size_t>, Interval> weights;
  for (const ChanceSeries& chance : chances) {
    for (std::size_t j = 0; j < length_; ++j) {
      for (std::size_t l = 0; l < chance[j].size(); ++l) {
        if (chance[j][l].is_zero()) continue;
        Interval& weight = weights[{j, l}];
        weight = hull(weight, abs(Interval(chance[j][l], bound_precision)));
      }
    }
  }
  const AttackerGrowth attackers(family);
  const Interval one(std::int64_t{1}, bound_precision);
  for (Integer from = census.from;; from *= 2) {
    const std::optional<Interval> chance_rest =
        safe_chance_rest(growth_, attackers.most_from(from), length_, from, context);
    if (!chance_rest || !chance_rest->is_bounded()) continue;
    const MomentTail tail = census.tail_from(from);
    const Interval whole = tail(0, 0);
    Interval size = *chance_rest * (upper_is_below(whole, one) ? whole : one);
    for (const auto& [index, weight] : weights) {
      context.throw_if_stopped();
      size += weight * tail(index.second, length_ - index.first);
    }
    if (!size.is_bounded()) continue;
    if (!rests_.empty() && !upper_is_below(size + size, rests_.back().size)) return;
    rests_.push_back({from, length_, std::move(size)});
  }
}

std::optional<PeriodicSeriesPlan> plan_periodic_series(const SeriesJob& job, const ResidueClass& n_class,
                                                       const Context& context) {
  const std::optional<CensusSeriesPlan> census = plan_census_series(job, context);
  if (!census) return std::nullopt;
  const PieceGrowth growth(job.family);
  const auto length = static_cast<double>(job.length);
  const double shortfalls =
      length > growth.exponent ? approximate(growth.period() / gcd(growth.period(), n_class.modulus())) : 1;
  const double bits = 3 * length * std::log2(growth.k * length) + 2 * length * fraction_bits(growth.scale);
  // Measured: most fractions are far shorter than the longest, and many are zero.
  Cost each = census->each_call + Cost{(std::pow(length, 4) / 60 + 20) * fraction_step_seconds(bits), 0};
  if (const double j = job.attacked; j > 0) {
    // The polynomials in alpha are longer, and each attack multiplies them by one more factor.
    const double more_bits = bits + j * (std::log2(j) + fraction_bits(growth.scale));
    const double steps = (j * length + census->modes) * (j + length) * length;
    each =
        each + Cost{steps * fraction_step_seconds(more_bits), (j + length) * length * (160 + more_bits / 2)};
  }
  if (job.with_tails) {
    each = each + closed_form_rounding_cost(2 * census->modes * length, default_digits) +
           Cost{0, length * length * (160 + bits / 4)};
  }
  const double tails = job.with_tails ? 200 * length * length * seconds_per::fraction_operation : 0;
  const Cost cost = census->cost + Cost{shortfalls * each.seconds + tails, shortfalls * each.bytes};
  const auto run = [=](const Context& running) {
    return PeriodicSeries(job, census->run(running), n_class, cost, running);
  };
  return PeriodicSeriesPlan{{"expansion", cost, run}, census->modes};
}

}  // namespace safesquares
