// Walk outward, one ring at a time; the state is how many coordinates are inside. With weights scaled by
// k! 2^j / (k-j)!, a step from state i to j has weight exp(2 w_i z) / (j-i)!. Squaring this triangular
// matrix, over series in z, takes all the steps in O(k^3 degree^2 log n). Every term is positive, so none
// cancels.
#include "census/line_moments.hpp"

#include <algorithm>

#include "base/integers.hpp"

namespace safesquares {
namespace {

using MomentSeries = std::vector<Interval>;
/// Row i holds the entries for the states i..k.
using RingMatrix = std::vector<std::vector<MomentSeries>>;

/// Multiplies the row by the matrix. The row's last entry belongs to the last state.
std::vector<MomentSeries> walk_on(const std::vector<MomentSeries>& row, const RingMatrix& matrix,
                                  const Context& context) {
  const WideExponents held;
  const std::size_t first = matrix.size() - row.size();
  const std::size_t length = row[0].size();
  Interval product(row[0][0].precision());
  std::vector<MomentSeries> result(row.size(), MomentSeries(length, product));
  for (std::size_t from = 0; from < row.size(); ++from) {
    for (std::size_t to = from; to < row.size(); ++to) {
      const MomentSeries& step = matrix[first + from][to - from];
      for (std::size_t i = 0; i < length; ++i) {
        context.throw_if_stopped();
        for (std::size_t j = 0; i + j < length; ++j) {
          mpfi_mul(product.get(), row[from][i].get(), step[j].get());
          result[to][i + j] += product;
        }
      }
    }
  }
  return result;
}

/// Entry j is the series divided by j! inverse_ratio^j, for j = 0 .. count - 1.
std::vector<MomentSeries> poisson_row(MomentSeries series, std::size_t count, int inverse_ratio) {
  std::vector<MomentSeries> row;
  for (std::size_t j = 1; j <= count; ++j) {
    row.push_back(series);
    for (Interval& term : series) term /= Integer(j) * inverse_ratio;
  }
  return row;
}

}  // namespace

CentreAttackers centre_attackers(QueenParts parts, int k, bool even_side) {
  const Integer planes = parts.bishop ? Integer(ring_weight(k, 0)) : Integer(0);
  const Integer lines = 2 * planes + (parts.rook ? k : 0);
  // On an even side, one of the two diagonals in each plane is a cell short; on a torus the two meet again.
  return {lines, 1 - lines - (even_side ? planes : Integer(0))};
}

std::int64_t ring_weight(int k, int inside) {
  return (std::int64_t{k} * (k - 1) - std::int64_t{inside} * (inside - 1)) / 2;
}

Integer corner_deficit(const Integer& n, int k) { return (n - 1) / 2 * 2 * ring_weight(k, 0); }

int axes_with_edges(const std::vector<bool>& wraps) {
  return static_cast<int>(std::ranges::count(wraps, false));
}

std::optional<HistogramBounds> line_piece_bounds(const Board& board, const Moves& moves) {
  const std::optional<QueenParts> parts = as_line_piece(moves);
  if (!parts || !parts->bishop || !board.is_cube() || !board.holes().empty()) return std::nullopt;
  const Integer& n = board.sides().front();
  const auto [slope, offset] = centre_attackers(*parts, board.dimension(), n % 2 == 0);
  const Integer deficit = corner_deficit(n, axes_with_edges(board.wraps()));
  // Every cell's deficit is even.
  return HistogramBounds{slope * n + offset - deficit, slope * n + offset, approximate(deficit / 2 + 1)};
}

std::vector<Interval> deficit_moments(const Integer& n, int k, const Interval& tilt, std::size_t degree,
                                      const Context& context) {
  // Each squaring doubles the relative error.
  const Precision precision = tilt.precision() + static_cast<Precision>(bit_length(n)) + 16;
  const auto states = static_cast<std::size_t>(k) + 1;
  const Integer steps = (n - 1) / 2;

  RingMatrix matrix;
  for (std::size_t state = 0; state < states; ++state) {
    context.throw_if_stopped();
    const Interval share(fraction(2 * Integer(ring_weight(k, static_cast<int>(state))), corner_deficit(n, k)),
                         precision);
    MomentSeries series{exp(share * tilt)};
    for (std::size_t j = 1; j <= degree; ++j) series.push_back((series.back() * share) /= Integer(j));
    matrix.push_back(poisson_row(std::move(series), states - state, 1));
  }

  // The central ring has one cell on each axis for odd n, and two for even n.
  MomentSeries one(degree + 1, Interval(precision));
  one[0] = Interval(std::int64_t{1}, precision);
  std::vector<MomentSeries> walk = poisson_row(std::move(one), states, n % 2 == 0 ? 1 : 2);
  const std::size_t bits = bit_length(steps);
  for (std::size_t bit = 0; bit < bits; ++bit) {
    if (mpz_tstbit(raw(steps), bit) != 0) walk = walk_on(walk, matrix, context);
    if (bit + 1 == bits) break;
    // A row's square needs only that row and later ones, so it can replace the row.
    for (auto& row : matrix) row = walk_on(row, matrix, context);
  }

  Interval scale = pow(Interval(fraction(2, n), precision), k);
  scale *= factorial(static_cast<std::uint64_t>(k));
  MomentSeries moments = std::move(walk.back());
  for (std::size_t j = 0; j <= degree; ++j) {
    moments[j] *= scale;
    scale *= Integer(j + 1);
  }
  return moments;
}

double deficit_moment_products(const Integer& n, int k, double degree) {
  const double series_products = (k + 1.0) * (k + 2.0) * (k + 4.5) / 6;
  return static_cast<double>(bit_length(n)) * series_products * (degree + 1) * (degree + 2) / 2;
}

double deficit_moment_intervals(int k, double degree) { return (k + 1.0) * (k + 8.0) / 2 * (degree + 1); }

}  // namespace safesquares
