#include "board/problem.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/integers.hpp"
#include "board/board.hpp"

namespace safesquares {

Problem::Problem(Board on, std::vector<Kind> army, const Model& rules, bool blocked)
    : board(std::move(on)), kinds(std::move(army)), model(rules), blocking(blocked && has_several_kinds()) {
  const int k = board.dimension();
  std::optional<Piece> all;
  for (const Kind& kind : kinds) {
    moves = moves_of(kind.piece, k);
    if (blocked) check_blocking(kind.piece, k, !features_of(board).has(Feature::box), model);
    all = all ? *all + kind.piece : kind.piece;
    p += kind.count;
  }
  if (has_several_kinds()) moves = moves_of(*all, k);
  check_piece_count(board, p, model);
  if (has_several_kinds()) {
    // The methods for armies count pieces and cells in machine words.
    to_int64(p);
    const Grid numbered(board);
  }
}

Problem::Problem(Board on, const Piece& piece, const Integer& pieces, const Model& rules)
    : Problem(std::move(on), {{piece, pieces}}, rules) {}

Problem::Problem(Board on, const Piece& piece, const Model& rules)
    : Problem(std::move(on), piece, 0, rules) {}

Problem Problem::with_p(const Integer& pieces) const {
  if (has_several_kinds()) throw InternalError("an army of several kinds has no single p to change");
  Problem other = *this;
  other.p = other.kinds.front().count = pieces;
  return other;
}

Problem Problem::with_model(const Model& rules) const {
  Problem other = *this;
  other.model = rules;
  return other;
}

Problem Problem::with_coin(const Rational& chance) const {
  Problem other = with_p(0);
  other.coin = chance;
  return other;
}

Features Problem::features() const {
  Features all = features_of(board);
  if (has_several_kinds()) {
    all |= Feature::several_kinds;
    // The union may hide a part of one kind behind a part of another.
    for (const Kind& kind : kinds)
      all |= (blocking ? unmerged_moves_of : moves_of)(kind.piece, board.dimension()).features();
  } else {
    all |= moves.features();
  }
  if (blocking) all |= Feature::blocking;
  if (coin) all |= Feature::coin;
  return all;
}

Group Problem::group() const {
  std::vector<Moves> each;
  each.reserve(kinds.size());
  for (const Kind& kind : kinds)
    each.push_back((blocking ? unmerged_moves_of : moves_of)(kind.piece, board.dimension()));
  return Group(board, each);
}

std::vector<std::int64_t> Problem::counts() const {
  std::vector<std::int64_t> each;
  each.reserve(kinds.size());
  for (const Kind& kind : kinds) each.push_back(to_int64(kind.count));
  return each;
}

Integer Problem::max_occupied() const { return std::min(p, board.cell_count()); }

Integer Problem::placements() const {
  Integer cells = board.cell_count();
  if (independent()) return cells == 1 ? cells : power(cells, static_cast<std::uint64_t>(to_int64(p)));
  Integer ways = 1;
  for (const Kind& kind : kinds) {
    ways *= binomial(cells, kind.count);
    cells -= kind.count;
  }
  return ways;
}

double Problem::placement_bits() const {
  Integer cells = board.cell_count();
  const double cell_bits =
      bit_length(cells) > 900 ? static_cast<double>(bit_length(cells)) : std::log2(approximate(cells));
  if (independent()) return std::min(approximate(p), 1e100) * cell_bits;
  double bits = 0;
  for (const Kind& kind : kinds) {
    const double fewer = approximate(std::min(kind.count, cells - kind.count));
    bits += cell_bits > 900 ? std::min(fewer, 1e100) * cell_bits : binomial_bits(approximate(cells), fewer);
    cells -= kind.count;
  }
  return bits;
}

void check_blocking(const Piece& piece, int k, bool wraps, const Model& model) {
  if (wraps)
    throw InputError("blocking has no meaning on a torus or a cylinder, where a line may close on itself");
  if (shares_cells(model.placement()))
    throw InputError(
        "blocking has no meaning for independent pieces, of which none on a shared cell is first");
  if (attack_dimension(moves_of(piece, k), k) > 1)
    throw InputError(fmt::format("blocking has no meaning for {}, which moves in planes and not along rays",
                                 piece.name()));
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
