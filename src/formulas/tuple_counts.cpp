#include "formulas/tuple_counts.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>

#include "base/integers.hpp"
#include "base/parallel.hpp"
#include "formulas/flat_count.hpp"

namespace safesquares::formulas {
namespace {

constexpr double hopeless_count = 1e100;

/// About how many flats two cells have.
double estimate_move_terms(const Geometry& geometry) {
  const Moves& moves = geometry.moves;
  const int k = geometry.k;
  double terms = 1 + (moves.has(PartKind::king) ? std::pow(3.0, k) : 0) +
                 (moves.has(PartKind::axis_planes) ? std::exp2(k) : 0);
  for (const Step& step : moves.riders()) terms += approximate(count_directions(step, k)) / 2;
  for (const Step& step : moves.leapers()) terms += approximate(count_directions(step, k));
  if (!moves.has(PartKind::diagonal_planes)) return std::min(terms, hopeless_count);
  // Up to k - 1 planes meet in each flat, but most flats lie in more.
  const double planes = std::exp2(k - 1) + (moves.has(PartKind::axis_planes) ? k : 0);
  double meetings = 1;
  for (int chosen = 1; chosen < k && meetings < hopeless_count; ++chosen) meetings *= planes / chosen / 1.6;
  return std::min(terms + planes + meetings, hopeless_count);
}

/// Formulas of one period are added first, as that is quicker and their sum may have a shorter one.
class SumByPeriod {
 public:
  void add(const QuasiPolynomial& count, std::int64_t weight) {
    const QuasiPolynomial term = count * Rational(weight);
    const std::scoped_lock lock(mutex_);
    QuasiPolynomial& sum = sums_[term.classes().size()];
    sum = sum + term;
  }

  QuasiPolynomial total(const Context& context) const {
    Integer period = 1;
    for (const auto& entry : sums_) period = lcm(period, Integer(entry.second.classes().size()));
    checked_period(period);
    QuasiPolynomial total;
    for (const auto& entry : sums_) {
      context.throw_if_stopped();
      total = total + entry.second;
    }
    return total;
  }

 private:
  std::mutex mutex_;
  std::map<std::size_t, QuasiPolynomial> sums_;
};

}  // namespace

Cost estimate_tuple_count(const Geometry& geometry, const TupleGraph& graph) {
  const Moves& moves = geometry.moves;
  const double k = geometry.k;
  const double terms = estimate_move_terms(geometry);
  const auto cells = static_cast<double>(graph.cells);
  const double cycles = static_cast<double>(graph.edges.size()) - cells + 1;
  const double trees = graph.alternates ? std::pow(cells, cells - 2) : (cycles + 1) * std::exp2(cycles);
  const double flats = std::min(trees * std::pow(terms, cells - 1), hopeless_count);
  const double numbers = std::pow(cells * k, 1.5);
  Cost cost{flats * std::min(terms, graph.cells == 2 ? 1e3 : terms) * numbers * 1e-7,
            flats * (300 + 24 * numbers)};
  if (geometry.torus) return cost;

  const bool planes = moves.has_planes();
  const double parameters = (cells - 1) * (planes ? k - 1 : (!moves.has(PartKind::rider) ? 0 : 1));
  const double walk = std::pow(2 * (k + parameters + 1), parameters) * cells * k * 1e-9;
  cost.seconds += std::min(walk, hopeless_count) * std::max(1.0, flats / std::pow(2 * k, cells));
  return cost;
}

std::optional<std::vector<QuasiPolynomial>> count_tuples(const Geometry& geometry,
                                                         const std::vector<TupleGraph>& graphs,
                                                         double most_seconds, const Context& context) {
  std::vector<FlatSum> sums;
  std::vector<std::pair<std::size_t, const Flat*>> flats;
  sums.reserve(graphs.size());
  for (const TupleGraph& graph : graphs) {
    for (const Flat& flat : sums.emplace_back(flats_of(geometry, graph, context)).flats)
      flats.emplace_back(sums.size() - 1, &flat);
  }
  constexpr std::size_t few_flats = 20;
  const Context sharing = flats.size() < few_flats ? context.with_threads(1) : context;

  std::vector<BoxCountPlan> plans(geometry.torus ? 0 : flats.size());
  parallel_for(sharing, plans.size(), [&](std::size_t index) {
    plans[index] =
        plan_box_count(flats[index].second->lattice, static_cast<std::size_t>(geometry.k), context);
  });
  Cost cost;
  Integer period = 1;
  for (const BoxCountPlan& plan : plans) {
    period = lcm(period, Integer(plan.period));
    cost = {cost.seconds + plan.cost.seconds, std::max(cost.bytes, plan.cost.bytes * context.threads())};
  }
  // Terms may cancel and leave a shorter period, but long work is not spent on a faint hope.
  if (cost.seconds > 1 && period > 16 * most_classes) checked_period(period);
  if (cost.seconds > most_seconds) return std::nullopt;
  admit(cost, context, "the formula");

  std::vector<SumByPeriod> totals(graphs.size());
  parallel_for(cost.seconds > 0.1 ? context : sharing, flats.size(), [&](std::size_t index) {
    const auto [graph, flat] = flats[index];
    totals[graph].add(geometry.torus ? torus_count(flat->lattice) : plans[index].run(context), flat->weight);
  });
  std::vector<QuasiPolynomial> counts;
  counts.reserve(graphs.size());
  for (std::size_t graph = 0; graph < graphs.size(); ++graph)
    counts.push_back(totals[graph].total(context).starting_no_sooner_than(sums[graph].from));
  return counts;
}

}  // namespace safesquares::formulas
