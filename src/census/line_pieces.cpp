// Line-bishops and line-queens on a cube, of which only the k axes that do not wrap matter. The method
// "lines" goes ring by ring, in O(k) steps each. The method "series" gives the histogram in O(k^5 n) steps,
// without visiting a ring, as follows.
//
// Walk outward from the centre, one ring a step; the state j is how many coordinates have been placed. With
// z^t marking 2t fewer attackers than the centre, a step from l to j has the weight m(l,j) z^w(l), where
// m(l,j) = C(k-l, j-l) 2^(j-l) and w(l) = C(k,2) - C(l,2). This matrix is triangular, so after T steps state
// j holds the sum over i <= j of A(j,i) z^(w(i) T), with power series A(j,i) that do not depend on T:
//
//   A(j,i) (z^w(i) - z^w(j)) = sum over l < j of m(l,j) z^w(l) A(l,i),
//   A(j,j) = start(j) - the other A(j,i).
//
// As w(0) = w(1), columns 0 and 1 are instead the two parts of (A(j,1) + T A(j,0)) z^(w(0) T).
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <functional>
#include <map>
#include <utility>
#include <vector>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "census/census_job.hpp"
#include "census/line_moments.hpp"
#include "census/orbits.hpp"
#include "census/sorted_tuples.hpp"

namespace safesquares {
namespace {

/// Returns C(k,2).
std::size_t axis_pairs(std::size_t k) { return k * (k - 1) / 2; }

__extension__ using DoubleWord = unsigned __int128;

/// The series need only +, - and x, so words may wrap: the results are right because they are at most N.
template <typename Number>
Number wrapped(const Integer& value) {
  if constexpr (std::is_same_v<Number, Integer>) {
    return value;
  } else {
    return static_cast<Number>(DoubleWord{mpz_getlimbn(raw(value), 1)} << 64 | mpz_getlimbn(raw(value), 0));
  }
}

template <typename Number>
void subtract_product(Number& target, const Number& left, const Number& right) {
  if constexpr (std::is_same_v<Number, Integer>) {
    mpz_submul(raw(target), raw(left), raw(right));
  } else {
    target -= left * right;
  }
}

/// Makes all the A(j,i) one coefficient at a time, remembering the last C(k,2) of each.
template <typename Number>
class RingSeries {
 public:
  RingSeries(std::size_t k, bool even_side)
      : k_(k),
        memory_(std::bit_ceil(axis_pairs(k) + 1)),
        history_(slot(k + 1, 0) * memory_),
        step_weights_(slot(k + 1, 0)) {
    for (std::size_t j = 0; j <= k; ++j) {
      starts_.push_back(wrapped<Number>(binomial(k, j) << (even_side ? j : 0)));
      for (std::size_t l = 0; l < j; ++l)
        step_weights_[slot(j, l)] = wrapped<Number>(binomial(k - l, j - l) << (j - l));
    }
  }

  /// Finds the coefficients of z^t; call it for t = 0, 1, 2, ... in turn.
  void advance(std::size_t t) {
    const Number none = 0;
    // State 0 is z^(w T) and state 1 is (start(1) + T m(0,1)) z^(w T).
    const Number state_0 = t == 0 ? starts_[0] : none;
    at(0, 0, t) = state_0;
    at(1, 0, t) = state_0 * step_weights_[slot(1, 0)];
    at(1, 1, t) = state_0 * starts_[1];
    for (std::size_t j = 2; j <= k_; ++j) {
      Number& rest = at(j, j, t) = t == 0 ? starts_[j] : none;
      for (std::size_t i = 0; i < j; ++i) {
        const auto delayed = [&](std::size_t l) { return t - (axis_pairs(j) - axis_pairs(l)); };
        Number& value = at(j, i, t) = at(j, i, delayed(i));
        for (std::size_t l = std::max<std::size_t>(i, 1); l < j; ++l) {
          subtract_product(value, step_weights_[slot(j, l)], at(l, i, delayed(l)));
        }
        if (i == 1) {
          // State 0 belongs to this column, but is kept in the one slot of its row.
          subtract_product(value, step_weights_[slot(j, 0)], at(0, 0, delayed(0)));
          value += at(j, 0, delayed(0));
        }
        if (i > 0) rest -= value;
      }
    }
  }

  /// Before z^0 the index wraps to slots that are still zero.
  Number& at(std::size_t j, std::size_t i, std::size_t t) {
    return history_[slot(j, i) * memory_ + (t & (memory_ - 1))];
  }

 private:
  static std::size_t slot(std::size_t j, std::size_t i) { return j * (j + 1) / 2 + i; }

  std::size_t k_;
  std::size_t memory_;
  std::vector<Number> history_;
  std::vector<Number> step_weights_;
  std::vector<Number> starts_;
};

template <typename Number>
Histogram series_histogram(const Board& cube, const Integer& corner, const Context& context) {
  const std::size_t k = cube.sides().size();
  const std::size_t steps = half_side(cube.sides().front()) - 1;
  const std::size_t degree = checked_product(axis_pairs(k), steps);
  RingSeries<Number> series(k, cube.sides().front() % 2 == 0);
  std::vector<Number> cells(degree + 1);
  for (std::size_t t = 0; t <= degree; ++t) {
    context.throw_if_stopped();
    series.advance(t);
    if (t == 0) cells[degree] += series.at(k, 0, 0) * static_cast<Number>(steps);
    for (std::size_t i = 1; i <= k; ++i) {
      const std::size_t exponent = t + (axis_pairs(k) - axis_pairs(i)) * steps;
      if (exponent <= degree) cells[exponent] += series.at(k, i, t);
    }
  }
  Histogram histogram;
  histogram.attackers.reserve(degree + 1);
  histogram.weights.reserve(degree + 1);
  auto attackers = static_cast<std::uint64_t>(to_int64(corner + 2 * Integer(degree))) - 2 * degree;
  for (std::size_t t = degree + 1; t-- > 0; attackers += 2) {
    if (cells[t] == 0) continue;
    histogram.attackers.push_back(attackers);
    if constexpr (std::is_same_v<Number, DoubleWord>) {
      histogram.weights.push_back(
          std::array{static_cast<mp_limb_t>(cells[t]), static_cast<mp_limb_t>(cells[t] >> 64)});
    } else {
      histogram.weights.push_back(cells[t]);
    }
  }
  return histogram;
}

/// Moving the i-th nearest of the k coordinates one cell away from its edge adds 2 (k - i) attackers. The
/// distances are from the nearer edges, and ascend.
template <typename Count, typename Distances>
Count attackers_on_lines(Count corner, const Distances& distances) {
  for (std::size_t index = 0; index < distances.size(); ++index) {
    corner += static_cast<Count>(distances[index]) * (2 * (distances.size() - 1 - index));
  }
  return corner;
}

template <typename Count>
Histogram lines_histogram(const Board& cube, const Integer& corner, double seconds_each,
                          const Context& context) {
  return ring_orbits<Count>(axis_groups(cube))
      .census(context, seconds_each, [first = static_cast<Count>(corner)](std::size_t, const Tuple& tuple) {
        return attackers_on_lines(first, tuple);
      });
}

/// The axes that do not wrap, of which there are two or more.
Board cube_with_edges(const Board& board) {
  return Board::cube(board.sides().front(), axes_with_edges(board.wraps()));
}

/// Turns a plan for that cube into one for the whole board.
Plan<Histogram> round_the_other_axes(Plan<Histogram> plan, const CensusJob& job, double entries) {
  const Integer copies = job.board.cell_count() / cube_with_edges(job.board).cell_count();
  if (copies == 1) return plan;
  plan.cost = plan.cost + Cost{2 * entries * seconds_per::allocation, entries * job.number_bytes()};
  return then(std::move(plan), [copies](Histogram census) {
    const PackedNaturals weights = std::exchange(census.weights, {});
    for (std::size_t row = 0; row < weights.size(); ++row) census.weights.push_back(weights[row] * copies);
    return census;
  });
}

}  // namespace

HistogramPlan plan_series_census(const CensusJob& job) {
  const std::optional<HistogramBounds> bounds = line_piece_bounds(job.board, job.moves);
  if (!bounds) return std::nullopt;
  if (axes_with_edges(job.board.wraps()) < 2) {
    return Plan<Histogram>{.run = [all = std::map<Integer, Integer>{{bounds->least, job.board.cell_count()}}](
                                      const Context&) { return Histogram::from_map(all); }};
  }
  const Board cube = cube_with_edges(job.board);
  const std::size_t bits = bit_length(cube.cell_count());
  const double k = cube.dimension();
  const double length = bounds->entries;
  // In many dimensions the history outgrows the caches.
  const double product_seconds =
      (bits <= 128 ? 2.5 * seconds_per::word_operation : job.operation_seconds() / 2) * (1 + k / 16);
  const double number_bytes =
      bits <= 128 ? 8 * std::ceil(static_cast<double>(bits) / 64) : job.number_bytes();
  const double history = std::pow(k + 1, 4) / 2;
  const Cost cost{length * (1.5 * seconds_per::random_access + std::pow(k + 1, 3) / 5 * product_seconds) +
                      2 * history * seconds_per::word_operation + 4 * k * k * seconds_per::allocation,
                  length * (2.5 * number_bytes + 8) + history * number_bytes};
  const auto histogram = bits <= 64    ? series_histogram<std::uint64_t>
                         : bits <= 128 ? series_histogram<DoubleWord>
                                       : series_histogram<Integer>;
  return round_the_other_axes({.cost = cost, .run = std::bind_front(histogram, cube, bounds->least)}, job,
                              length);
}

HistogramPlan plan_lines_census(const CensusJob& job) {
  const std::optional<HistogramBounds> bounds = line_piece_bounds(job.board, job.moves);
  if (!bounds || axes_with_edges(job.board.wraps()) < 2) return std::nullopt;
  const Board cube = cube_with_edges(job.board);
  const double rings = SortedTuples::count(approximate((cube.sides().front() + 1) / 2), cube.sides().size());
  const double seconds_each = cube.dimension() * job.operation_seconds();
  const auto histogram = job.fits_words() ? lines_histogram<std::uint64_t> : lines_histogram<Integer>;
  return round_the_other_axes({.cost = orbit_census_cost(job, rings, seconds_each),
                               .run = std::bind_front(histogram, cube, bounds->least, seconds_each)},
                              job, std::min(rings, bounds->entries));
}

MapPlan plan_lines_map(const CensusJob& job, const MapUse& use) {
  const std::optional<HistogramBounds> bounds = line_piece_bounds(job.board, job.moves);
  if (!bounds) return std::nullopt;
  AttackerMap map = [board = job.board, corner = bounds->least](const Cell& cell) {
    std::vector<Integer> distances;
    for (std::size_t axis = 0; axis < cell.size(); ++axis) {
      if (!board.wraps()[axis]) distances.push_back(edge_distance(cell[axis], board.sides()[axis]));
    }
    std::sort(distances.begin(), distances.end());
    return attackers_on_lines(corner, distances);
  };
  return Plan<AttackerMap>{.cost = {use.questions * job.board.dimension() * 3 * seconds_per::allocation, 0},
                           .run = [map](const Context&) { return map; }};
}

}  // namespace safesquares
