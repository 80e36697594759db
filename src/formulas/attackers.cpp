// The attackers of cells, as formulas in n.
#include <utility>

#include "board/model_rules.hpp"
#include "census/census_plan.hpp"
#include "formulas/counts.hpp"
#include "formulas/derive.hpp"

namespace safesquares::formulas {
namespace {

Plan<QuasiPolynomial> first_count(Plan<Counts> plan) {
  return then(std::move(plan), [](Counts counts) { return std::move(counts.front()); });
}

/// A cell and so many of its attackers.
TupleGraph star_graph(std::size_t leaves) {
  TupleGraph star{leaves + 1};
  for (std::size_t leaf = 1; leaf <= leaves; ++leaf) star.edges.emplace_back(0, leaf);
  return star;
}

Plan<std::vector<Integer>> plan_one_cell(const Subject& subject, const Integer& n, const Cell& cell,
                                         const Context& context) {
  return then(plan_attackers({subject.board(n), subject.piece, subject.model}, cell, context),
              [](const Integer& attackers) { return std::vector{attackers}; });
}

/// All the cells of a torus are alike.
Plan<QuasiPolynomial> plan_torus_attackers(const Subject& subject, const Context& context) {
  const Geometry geometry = subject.geometry();
  const auto values = [subject](const Integer& n, const Context& planning) {
    return plan_one_cell(subject, n, Cell(static_cast<std::size_t>(subject.k), 1), planning);
  };
  const auto per_cell = [cells = subject.cells()](const Counts& pairs, const Context&) {
    return Counts{pairs.front() / cells};
  };
  return first_count(plan_counts(geometry,
                                 {moment_bounds(geometry, 1, context), attackers_degree(geometry), values},
                                 {{star_graph(1)}, per_cell}, context));
}

Plan<std::vector<Integer>> plan_census_summary(
    const Subject& subject, const Integer& n, const Context& context,
    std::function<std::vector<Integer>(const Histogram&)> summary) {
  return then(
      static_cast<Plan<Histogram>>(plan_census({subject.board(n), subject.piece, subject.model}, context)),
      std::move(summary));
}

Plan<QuasiPolynomial> plan_extreme(const Subject& subject, bool most, const Context& context) {
  if (subject.torus) return plan_torus_attackers(subject, context);
  const Geometry geometry = subject.geometry();
  const auto values = [subject, most](const Integer& n, const Context& planning) {
    return plan_census_summary(subject, n, planning, [most](const Histogram& census) {
      return std::vector<Integer>{census.attackers[most ? census.size() - 1 : 0]};
    });
  };
  const auto bounds = most ? most_attackers_bounds(geometry) : fewest_attackers_bounds(geometry);
  return first_count(plan_counts(geometry, {bounds, attackers_degree(geometry), values}, {}, context));
}

std::vector<Integer> moments_of(const Histogram& census, int highest) {
  std::vector<Integer> moments(static_cast<std::size_t>(highest));
  for (std::size_t row = 0; row < census.size(); ++row) {
    const Integer attackers = census.attackers[row];
    Integer term = census.weights[row];
    for (Integer& moment : moments) moment += term *= attackers;
  }
  return moments;
}

}  // namespace

Geometry Subject::geometry() const {
  Geometry geometry{moves_of(piece, k), k, torus, attacks_own_cell(model.own_cell())};
  if (geometry.moves.has(PartKind::predicate))
    throw NoFormula("nothing is known of a predicate on larger boards");
  return geometry;
}

Board Subject::board(const Integer& n) const {
  return torus ? Board::cube(n, k).as_torus() : Board::cube(n, k);
}

Plan<QuasiPolynomial> plan_cell_attackers(const Subject& subject, const MovingCell& cell,
                                          const Context& context) {
  if (subject.torus) {
    return then(plan_torus_attackers(subject, context),
                [from = cell.path.from](const QuasiPolynomial& attackers) {
                  return attackers.starting_no_sooner_than(from);
                });
  }
  const Geometry geometry = subject.geometry();
  const auto values = [subject, cell](const Integer& n, const Context& planning) {
    return plan_one_cell(subject, n, cell.at(n), planning);
  };
  return first_count(plan_counts(
      geometry, {cell_bounds(geometry, cell.path), attackers_degree(geometry), values}, {}, context));
}

Plan<QuasiPolynomial> plan_most_attackers(const Subject& subject, const Context& context) {
  return plan_extreme(subject, true, context);
}

Plan<QuasiPolynomial> plan_fewest_attackers(const Subject& subject, const Context& context) {
  return plan_extreme(subject, false, context);
}

Plan<Counts> plan_moments(const Subject& subject, int highest, const Context& context) {
  const QuasiPolynomial cells(subject.cells());
  if (highest == 0) return {"known", {}, [cells](const Context&) { return Counts{cells}; }};
  if (subject.torus) {
    return then(plan_torus_attackers(subject, context), [=](const QuasiPolynomial& attackers) {
      Counts moments{cells};
      while (std::ssize(moments) <= highest) moments.push_back(moments.back() * attackers);
      return moments;
    });
  }
  const Geometry geometry = subject.geometry();
  const auto values = [subject, highest](const Integer& n, const Context& planning) {
    return plan_census_summary(subject, n, planning,
                               [highest](const Histogram& census) { return moments_of(census, highest); });
  };
  ByFlats stars{{}, [](Counts counts, const Context&) { return counts; }};
  while (std::ssize(stars.graphs) < highest) stars.graphs.push_back(star_graph(stars.graphs.size() + 1));
  const int degree = subject.k + highest * attackers_degree(geometry);
  return then(
      plan_counts(geometry, {moment_bounds(geometry, highest, context), degree, values}, stars, context),
      [cells](Counts moments) {
        moments.insert(moments.begin(), cells);
        return moments;
      });
}

}  // namespace safesquares::formulas
