#include "board/problem.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/integers.hpp"
#include "board/checks.hpp"

namespace safesquares {

PlacementProblem::PlacementProblem(Board on, const Piece& piece, Integer pieces, const Model& rules)
    : board(std::move(on)), moves(moves_of(piece, board.dimension())), p(std::move(pieces)), model(rules) {
  check_piece_count(board, p, model);
}

Integer PlacementProblem::most_occupied() const { return std::min(p, board.cell_count()); }

Integer PlacementProblem::placements() const {
  const Integer& cells = board.cell_count();
  if (!independent()) return binomial(cells, p);
  return cells == 1 ? cells : power(cells, static_cast<std::uint64_t>(to_int64(p)));
}

double PlacementProblem::placement_bits() const {
  const Integer& cells = board.cell_count();
  const double cell_bits =
      bit_length(cells) > 900 ? static_cast<double>(bit_length(cells)) : std::log2(approximate(cells));
  if (independent()) return std::min(approximate(p), 1e100) * cell_bits;
  const double fewer = approximate(std::min(p, cells - p));
  return cell_bits > 900 ? std::min(fewer, 1e100) * cell_bits : binomial_bits(approximate(cells), fewer);
}

double count_from_bits(double bits) { return std::exp2(std::min(bits, 600.0)); }

double binomial_bits(double n, double r) {
  r = std::min(r, n - r);
  if (r < 1) return 0;
  // Stirling's formula, in a form that does not cancel when r is far below n.
  const double nats = r * std::log(n / r) - (n - r) * std::log1p(-r / n) -
                      0.5 * std::log(2 * std::numbers::pi * r * (1 - r / n));
  return nats / std::numbers::ln2;
}

}  // namespace safesquares
