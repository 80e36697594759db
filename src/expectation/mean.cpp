// Chooses how to find the mean, from the table `mean_table`.
#include "expectation/mean.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "base/integers.hpp"
#include "board/board.hpp"
#include "board/methods.hpp"
#include "census/pairs/pair_plan.hpp"
#include "census/ray_terms.hpp"
#include "expectation/attack_weight.hpp"
#include "expectation/mean_methods.hpp"
#include "placements/distribution/distribution_plan.hpp"
#include "safesquares/mean.hpp"

namespace safesquares {
namespace {

Plan<Real> plan_enclosed_sum(const CensusPlan& census, const PlacementLaw& law, int order, int digits) {
  const Cost cost = census.cost + interval_sum_cost(census.bounds, law, precision_for_digits(digits));
  return {census.method, cost, [=, run = census.run](const Context& running) {
            return real_sum(run(running), law, order, cost, running);
          }};
}

FractionPlan plan_census_fraction(const MeanJob& job, double /*seconds_to_beat*/, const Context& context) {
  return plan_exact_sum(job.census, job.law, 1, context);
}

EnclosurePlan plan_census_enclosure(const MeanJob& job, double /*seconds_to_beat*/, const Context& context) {
  if (by_definition(context) && !job.coin) return std::nullopt;
  return plan_enclosed_sum(job.census, job.law, 1, job.digits);
}

constexpr Features blocked_steps_on_box =
    support::steps | support::any_orientation | Feature::box | Feature::holes | support::armies;

/// Many different moves make the sums for an army long, even on a board that has few placements.
FractionPlan plan_listed_mean(const MeanJob& job, double seconds_to_beat, const Context& context) {
  // Listing is not worth estimating on a larger board, or against a quicker rival.
  constexpr int small_board = 64;
  constexpr double slow_rival_seconds = 1;
  if (!job.has_several_kinds() || job.independent()) return std::nullopt;
  const bool alone =
      must_list(job, context) || (job.blocking && !blocked_steps_on_box.includes(job.features()));
  if (!alone && (seconds_to_beat < slow_rival_seconds || job.board.cell_count() > small_board))
    return std::nullopt;
  return job.only.empty() ? plan_listed_moment(job, 1, context)
                          : plan_chance_by_listing(job, job.only, context);
}

/// A method gives the mean as a fraction, as a number to enclose, or in both ways.
struct MeanMethod {
  std::string_view name;
  Features supports;
  FractionPlan (*fraction)(const MeanJob&, double seconds_to_beat, const Context&);
  EnclosurePlan (*enclosure)(const MeanJob&, double seconds_to_beat, const Context&);
};

/// The plans of the first row keep the name of their census's method.
constexpr std::array<MeanMethod, 7> mean_table{{
    {"census", any_geometry | Feature::coin, plan_census_fraction, plan_census_enclosure},
    {"moments", ray_support | Feature::torus | Feature::coin, nullptr, plan_moments_mean},
    {"regions", regions_support, nullptr, plan_regions_mean},
    {"polynomial", ray_support, plan_polynomial_mean, nullptr},
    {"joint-census", any_geometry | Feature::several_kinds, plan_joint_census_mean, nullptr},
    {"rays", blocked_steps_on_box, plan_blocked_mean, nullptr},
    {"listing", any_geometry | support::armies, plan_listed_mean, nullptr},
}};

/// For a coin or several kinds, a forced method reaches only the census, or the listing.
std::span<const std::string_view> forcible_methods(const Problem& problem) {
  return problem.coin || problem.has_several_kinds() ? std::span<const std::string_view>() : mean_methods();
}

/// Adds the plans of one column of the table to their rivals.
template <typename Result, typename Column>
std::vector<Plan<Result>> mean_plans(const MeanJob& job, Column column, std::vector<Plan<Result>> plans,
                                     const Context& context) {
  add_plans(plans, mean_table, job.features(), "the mean", [&](const MeanMethod& method) {
    const double to_beat = rival_seconds(plans, method.name, forcible_methods(job), context);
    const bool needs_census = job.coin && method.name != "census" && forced_method(context, census_methods());
    return method.*column != nullptr && !needs_census ? (method.*column)(job, to_beat, context)
                                                      : std::nullopt;
  });
  return plans;
}

/// A census can take gigabytes to save a few seconds. This drops such plans where a lean one is not far
/// slower.
std::vector<Plan<Real>> without_wasteful(std::vector<Plan<Real>> plans, const Context& context) {
  constexpr double lean_bytes = 5e8;
  constexpr double lean_seconds = 60;
  constexpr double slowdown = 8;
  if (forced_method(context, mean_methods())) return plans;
  double quickest = std::numeric_limits<double>::infinity();
  for (const Plan<Real>& plan : plans) {
    if (plan.method != "definition" && plan.cost.bytes <= lean_bytes && plan.cost.seconds <= lean_seconds)
      quickest = std::min(quickest, plan.cost.seconds);
  }
  std::erase_if(plans, [&](const Plan<Real>& plan) {
    return plan.cost.bytes > lean_bytes && slowdown * plan.cost.seconds > quickest;
  });
  return plans;
}

Plan<Value> choose_mean(const MeanJob& job, bool exact, const Context& context) {
  std::vector<Plan<Rational>> fractions = mean_plans<Rational>(job, &MeanMethod::fraction, {}, context);
  if (exact) return as_value(choose(std::move(fractions), forcible_methods(job), context), true);

  // With very many digits, or very few pieces, the fraction is the shorter way.
  std::vector<Plan<Real>> rivals;
  for (std::size_t index = 0; index < fractions.size() && !job.coin; ++index) {
    rivals.push_back(then(fractions[index], [](const Rational& value) { return to_real(value); }));
    rivals.back().cost.bytes += 8 * static_cast<double>(precision_for_digits(job.digits));
  }
  const Plan<Real> plan =
      choose(without_wasteful(mean_plans(job, &MeanMethod::enclosure, std::move(rivals), context), context),
             forcible_methods(job), context);
  if (too_crowded_for_regions(job)) {
    check_resource_limits({0, plan.cost.bytes}, context,
                          "the method for hyper pieces on huge cubes needs p <= n^2, as with more pieces the "
                          "safe chance falls too steeply from cell to cell; without it, this mean");
  }
  return {plan.method, plan.cost,
          [plan, fraction = choose(std::move(fractions), {}, context)](const Context& running) {
            Real value = plan.run(running);
            if (!value.exact) {
              value.exact = [fraction, running, planned = plan.cost] {
                check_extra_resources(fraction.cost, planned, running, "the fraction that settles a tie");
                return fraction.run(running);
              };
            }
            return Value(std::move(value));
          }};
}

/// Calls `visit(rest, ways)` for each army that lacks at most so many pieces, from this kind on.
template <typename Visit>
void for_each_smaller_army(std::vector<Kind> rest, std::size_t kind, const Integer& most, const Integer& ways,
                           const Visit& visit) {
  if (kind == rest.size()) return visit(rest, ways);
  const Integer count = rest[kind].count;
  for (Integer left_out = 0; left_out <= std::min(count, most); ++left_out, --rest[kind].count)
    for_each_smaller_army(rest, kind + 1, most - left_out, ways * binomial(count, left_out), visit);
}

/// The pieces outside any set T are a smaller random army, and its mean is the chance that only pieces of T
/// attack. Inclusion and exclusion over T gives the chance that exactly j pieces do.
Plan<Value> plan_army_mean(const Problem& army, const Cell& only, const Integer& attacked,
                           const Context& context) {
  const auto plan_safe = [only](const Problem& part, const Context& planning) {
    return choose_mean(MeanJob(part, {.exact = true}, planning, only), true, planning);
  };
  Plan<Value> plan = plan_safe(army, context);
  if (attacked.is_zero()) return plan;
  if (attacked > army.p) return plan_known_value(0, true);
  double by_counts = 1;
  double by_total = 1;
  for (std::size_t kind = 1; kind <= army.kinds.size(); ++kind) {
    by_counts *= approximate(std::min(army.kinds[kind - 1].count, attacked) + 1);
    by_total *= approximate(attacked + kind) / static_cast<double>(kind);
  }
  constexpr double planning_seconds = 1e-3;
  plan.cost.seconds = (plan.cost.seconds + planning_seconds) * std::min(by_counts, by_total);
  plan.run = [=](const Context& running) {
    Rational sum;
    for_each_smaller_army(
        army.kinds, 0, attacked, 1, [&](const std::vector<Kind>& rest, const Integer& ways) {
          const Problem part(army.board, rest, army.model);
          const Integer more = attacked - (army.p - part.p);
          const Value safe = execute(plan_safe(part, running), running, "the mean of a part of the army");
          sum += *safe.fraction() * ways * binomial(part.p, more) * (more % 2 == 0 ? 1 : -1);
        });
    return Value(std::move(sum));
  };
  return plan;
}

/// Plans R(a) for a count of attackers that has a plan of its own, and is at most `most`.
Plan<Value> plan_chance_from(Plan<Integer> attackers, const Integer& most, const PlacementLaw& law,
                             Accuracy accuracy, const Context& context) {
  const auto one_cell = [](const Integer& count) { return Histogram::from_map({{count, 1}}); };
  const CensusPlan census{then(std::move(attackers), one_cell), {most, most}};
  if (law.gives_fraction(accuracy)) return as_value(plan_exact_sum(census, law, 0, context), true);
  return then(plan_enclosed_sum(census, law, 0, accuracy.digits),
              [](Real real) { return Value(std::move(real)); });
}

}  // namespace

std::span<const std::string_view> mean_methods() {
  static const std::vector<std::string_view> methods = [] {
    std::vector<std::string_view> names(census_methods().begin(), census_methods().end());
    // The rows for several kinds are never forced by name, and "census" stands for the names above.
    for (const MeanMethod& method : std::span(mean_table).subspan(1)) {
      if (!method.supports.has(Feature::several_kinds)) names.push_back(method.name);
    }
    return names;
  }();
  return methods;
}

void check_attacked(const Integer& attacked) {
  if (attacked < 0) throw InputError(brief(attacked) + " is negative; give a number of attacks of 0 or more");
}

Plan<Value> plan_mean(const Problem& problem, Accuracy accuracy, const Context& context,
                      const Integer& attacked) {
  if (problem.has_several_kinds()) return plan_army_mean(problem, {}, attacked, context);
  MeanJob job(problem, accuracy, context, {}, attacked);
  const bool exact = job.law.gives_fraction(accuracy);
  if (!exact) check_digits(accuracy.digits);
  job.census = plan_census(problem, context);
  if (const auto share = certain_share(job.census.bounds, job.law, context))
    return plan_known_value(*share, exact);
  return choose_mean(job, exact, context);
}

Plan<Value> plan_safe_chance(const Problem& problem, const Cell& cell, Accuracy accuracy,
                             const Context& context, const Integer& attacked) {
  check_cell(problem.board, cell);
  if (problem.has_several_kinds()) return plan_army_mean(problem, cell, attacked, context);
  return plan_chance_from(plan_attackers(problem, cell, context), census_bounds(problem, context).most,
                          PlacementLaw::of(problem, attacked), accuracy, context);
}

Plan<Value> plan_miss_chance(const Integer& attackers, const PlacementLaw& law, Accuracy accuracy,
                             const Context& context) {
  return plan_chance_from({"auto", {}, [attackers](const Context& /*running*/) { return attackers; }},
                          attackers, law, accuracy, context);
}

Plan<Rational> plan_exact_sum(const CensusPlan& census, const PlacementLaw& law, int order,
                              const Context& context) {
  return {census.method, census.cost + exact_sum_cost(census.bounds, law, context),
          [=, run = census.run](const Context& running) {
            return sum_safe_probabilities(run(running), law, order, running);
          }};
}

Plan<Rational> plan_listed_moment(const Problem& army, unsigned order, const Context& context) {
  return then(plan_distribution(army, context),
              [order, cells = army.board.cell_count()](const Distribution& rows) {
                Rational moment;
                for (const DistributionRow& row : rows) moment += row.probability * power(row.safe, order);
                return Rational(moment / power(cells, order));
              });
}

std::optional<Rational> certain_share(const HistogramBounds& bounds, const PlacementLaw& law,
                                      const Context& context) {
  if (least_weighted(law) > bounds.most) return Rational(0);
  if (law.coin || forced_method(context, mean_methods()) || forced_method(context, pair_methods()))
    return std::nullopt;
  if (law.pieces.is_zero() && law.attacking.is_zero()) return Rational(1);
  if (bounds.least > law.max_missable()) return Rational(0);
  return std::nullopt;
}

Plan<Value> as_value(Plan<Rational> plan, bool exact) {
  return then(std::move(plan),
              [exact](Rational value) { return exact ? Value(std::move(value)) : Value(to_real(value)); });
}

// The public functions.

Rational mean(const Board& board, const Piece& piece, const Integer& p, const Model& model,
              const Context& context) {
  const Plan<Value> plan = plan_mean({board, piece, p, model}, {.exact = true}, context);
  return *execute(plan, context, "the exact mean").fraction();
}

Decimal mean_decimal(const Board& board, const Piece& piece, const Integer& p, int digits, const Model& model,
                     const Context& context) {
  const Plan<Value> plan = plan_mean({board, piece, p, model}, {.digits = digits}, context);
  return execute(plan, context, "the mean").decimal(digits, context);
}

Rational safe_probability(const Board& board, const Piece& piece, const Cell& cell, const Integer& p,
                          const Model& model, const Context& context) {
  const PlacementLaw law = PlacementLaw::of({board, piece, p, model});
  // Counting first lets the second step be checked against the limits by its true size.
  const Integer count = attackers(board, piece, cell, model, context);
  return *execute(plan_miss_chance(count, law, {.exact = true}, context), context, "the exact chance")
              .fraction();
}

}  // namespace safesquares
