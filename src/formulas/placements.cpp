// Quantities of p pieces, as formulas in n.
//
// The pieces miss a given cells in (N - a)(N - 1 - a)... of their N(N - 1)... ordered placements, or in
// (N - a)^p of N^p if they are independent. That is a polynomial in a, so its sum needs only moments.
#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "base/integers.hpp"
#include "board/model_rules.hpp"
#include "expectation/variance_plan.hpp"
#include "formulas/counts.hpp"
#include "formulas/derive.hpp"
#include "placements/search/search_plan.hpp"

namespace safesquares::formulas {
namespace {

/// More pieces than this have far too many flats, so their graphs are not even listed.
constexpr int most_pieces_for_flats = 8;

/// How many cells each piece can choose from, in turn.
std::vector<Polynomial> choices_of(const Subject& subject) {
  const bool shares = shares_cells(subject.model.placement());
  std::vector<Polynomial> choices;
  choices.reserve(static_cast<std::size_t>(subject.p));
  for (int piece = 0; piece < subject.p; ++piece)
    choices.push_back(subject.cells() - Rational(shares ? 0 : piece));
  return choices;
}

Polynomial product_of(const std::vector<Polynomial>& factors) {
  Polynomial product = monomial(0);
  for (const Polynomial& factor : factors) product *= factor;
  return product;
}

/// The least side that has so many cells.
Integer side_for(const Subject& subject, int cells) {
  Integer n = 1;
  while (power(n, static_cast<std::uint64_t>(subject.k)) < cells) ++n;
  return n;
}

Integer first_side(const Subject& subject) {
  return side_for(subject, shares_cells(subject.model.placement()) ? 1 : subject.p);
}

/// The sum of prod (choice - a), from the sums of the powers of a.
QuasiPolynomial misses_of(const Subject& subject, Counts moments, const Context& context) {
  for (const Polynomial& choice : choices_of(subject)) {
    context.throw_if_stopped();
    for (std::size_t m = 0; m + 1 < moments.size(); ++m)
      moments[m] = moments[m] * choice + moments[m + 1] * Rational(-1);
    moments.pop_back();
  }
  return moments.front().starting_no_sooner_than(first_side(subject));
}

Plan<Quotient> plan_miss_chances(const Subject& subject, const Plan<Counts>& moments) {
  const double p = subject.p;
  return {moments.method, moments.cost + Cost{1e-7 * p * p * p * subject.k * subject.k, 0},
          [=](const Context& running) {
            return Quotient{misses_of(subject, moments.run(running), running), choices_of(subject)};
          }};
}

/// Two cells x and y with so many attackers of x, of y and of both. The last must not be 0.
TupleGraph two_star_graph(const std::array<std::size_t, 3>& leaves) {
  TupleGraph graph{2};
  // The common attackers come first, as they join the stars and their flats are the fewest.
  for (const std::size_t kind : {2U, 0U, 1U}) {
    for (std::size_t leaf = 0; leaf < leaves[kind]; ++leaf, ++graph.cells) {
      if (kind != 1) graph.edges.emplace_back(0, graph.cells);
      if (kind != 0) graph.edges.emplace_back(1, graph.cells);
    }
  }
  return graph;
}

/// Two cells with a, b and c common attackers have a + b - c in all. The sum of a^i b^j c^l over the pairs is
/// the count of a two-star graph, or for l = 0 a product of two moments.
ByFlats variance_by_flats(const Subject& subject) {
  if (subject.p > most_pieces_for_flats) return {.too_many = true};
  const auto p = static_cast<std::size_t>(subject.p);
  ByFlats way;
  std::map<std::array<std::size_t, 3>, std::size_t> index_of;
  for (std::size_t l = 1; l <= p; ++l) {
    for (std::size_t i = 0; i + l <= p; ++i) {
      for (std::size_t j = 0; j <= i && i + j + l <= p; ++j) {
        index_of[{i, j, l}] = way.graphs.size();
        way.graphs.push_back(two_star_graph({i, j, l}));
      }
    }
  }
  way.assemble = [=](const Counts& counts, const Context& running) {
    const Counts moments = execute(plan_moments(subject, subject.p, running), running, "the formula");
    Counts of_pairs(p + 1);
    for (std::size_t m = 0; m <= p; ++m) {
      for (std::size_t l = 0; l <= m; ++l) {
        for (std::size_t i = 0, j = m - l; i + l <= m; ++i, --j) {
          const QuasiPolynomial sum =
              l == 0 ? moments[i] * moments[j] : counts[index_of.at({std::max(i, j), std::min(i, j), l})];
          of_pairs[m] =
              of_pairs[m] + sum * Rational(binomial(m, l) * binomial(m - l, i) * (l % 2 == 0 ? 1 : -1));
        }
      }
    }
    const QuasiPolynomial one = misses_of(subject, moments, running);
    return Counts{misses_of(subject, of_pairs, running) * product_of(choices_of(subject)) +
                  one * one * Rational(-1)};
  };
  return way;
}

/// Ordered peaceful tuples follow from the connected graphs by the exponential formula.
ByFlats peaceful_by_flats(const Subject& subject) {
  if (subject.p > most_pieces_for_flats) return {.too_many = true};
  const auto p = static_cast<std::size_t>(subject.p);
  ByFlats way;
  for (TupleGraph complete{1, {}, true}; complete.cells < p; way.graphs.push_back(complete)) {
    for (std::size_t cell = 0; cell < complete.cells; ++cell)
      complete.edges.emplace_back(cell, complete.cells);
    ++complete.cells;
  }
  way.assemble = [=](Counts connected, const Context& running) {
    connected.emplace(connected.begin(), subject.cells());
    Counts ordered{QuasiPolynomial(monomial(0))};
    for (std::size_t size = 1; size <= p; ++size) {
      running.throw_if_stopped();
      QuasiPolynomial sum;
      for (std::size_t first = 1; first <= size; ++first)
        sum = sum + connected[first - 1] * (ordered[size - first] * Rational(binomial(size - 1, first - 1)));
      ordered.push_back(std::move(sum));
    }
    return Counts{ordered.back() * fraction(1, factorial(p))};
  };
  return way;
}

}  // namespace

Plan<Quotient> plan_cell_safe(const Subject& subject, const MovingCell& cell, const Context& context) {
  const auto powers = [p = subject.p](const QuasiPolynomial& attackers) {
    Counts moments{QuasiPolynomial(monomial(0)).starting_no_sooner_than(attackers.from())};
    while (std::ssize(moments) <= p) moments.push_back(moments.back() * attackers);
    return moments;
  };
  return plan_miss_chances(subject, then(plan_cell_attackers(subject, cell, context), powers));
}

Plan<Quotient> plan_mean_count(const Subject& subject, const Context& context) {
  return plan_miss_chances(subject, plan_moments(subject, subject.p, context));
}

Plan<Quotient> plan_mean_given_empty(Subject subject, const Context& context) {
  // The placements that miss the cell take the place of all placements.
  subject.model = subject.model.with_own_cell(OwnCell::unsafe);
  return then(plan_mean_count(subject, context), [subject](Quotient safe) {
    for (Polynomial& choice : safe.divisors) choice -= Rational(1);
    safe.divisors.push_back(subject.cells());
    const int cells = 1 + (shares_cells(subject.model.placement()) ? std::min(subject.p, 1) : subject.p);
    safe.top = safe.top.starting_no_sooner_than(side_for(subject, cells));
    return safe;
  });
}

Plan<Quotient> plan_variance_count(const Subject& subject, const Context& context) {
  const Geometry geometry = subject.geometry();
  const std::vector<Polynomial> choices = choices_of(subject);
  std::vector<Polynomial> divisors = choices;
  divisors.insert(divisors.end(), choices.begin(), choices.end());

  const auto values = [=](const Integer& n, const Context& planning) {
    const Board board = subject.board(n);
    Rational scale = board.cell_count();
    for (const Polynomial& choice : choices) scale *= choice.evaluate(Rational(n));
    return then(
        plan_exact_variance(board, subject.piece, subject.p, subject.model, planning),
        [scale](const Rational& variance) { return std::vector{numerator(variance * scale * scale)}; });
  };
  std::optional<Bounds> bounds = tuple_bounds(geometry, std::min(subject.p + 1, 4), subject.p < 2 ? 2 : 4);
  if (bounds) bounds->from = std::max(bounds->from, first_side(subject));
  const int degree = 2 * subject.k * (subject.p + 1);
  return then(plan_counts(geometry, {bounds, degree, values}, variance_by_flats(subject), context),
              [divisors](Counts counts) {
                return Quotient{std::move(counts.front()), divisors};
              });
}

Plan<Quotient> plan_peaceful(Subject subject, const Context& context) {
  subject.model = Model();
  if (subject.p <= 2) {
    return then(plan_moments(subject, subject.p / 2, context), [subject](const Counts& moments) {
      if (subject.p < 2) return Quotient{QuasiPolynomial(monomial(subject.k * subject.p))};
      return Quotient{(moments[0] * moments[0] + moments[1] * Rational(-1)) * fraction(1, 2)};
    });
  }
  const Geometry geometry = subject.geometry();
  const auto values = [subject](const Integer& n, const Context& planning) {
    SearchOptions options{SearchGoal::peaceful, PieceCount::given, subject.p};
    options.wants = {true, false, false};
    return then(plan_search(subject.board(n), subject.piece, options, subject.model, planning),
                [](const SearchOutcome& outcome) { return std::vector{*outcome.placements}; });
  };
  return then(
      plan_counts(geometry, {tuple_bounds(geometry, subject.p - 1, subject.p), subject.k * subject.p, values},
                  peaceful_by_flats(subject), context),
      [](Counts counts) { return Quotient{std::move(counts.front())}; });
}

Quotient complement(Quotient part, const Polynomial& whole) {
  part.top = QuasiPolynomial(whole * product_of(part.divisors)) + part.top * Rational(-1);
  return part;
}

}  // namespace safesquares::formulas
