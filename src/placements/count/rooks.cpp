// Peaceful pieces that attack their axis planes use p different coordinates on each axis, so there are
//
//     prod over the axes of n_i (n_i - 1) ... (n_i - p + 1),  over p!
//
// placements, on a box or a torus. At k = 2 each kind of symmetry has such a formula too.
#include <algorithm>
#include <cmath>

#include "base/integers.hpp"
#include "placements/count/methods.hpp"

namespace safesquares {
namespace {

/// For p up to the shortest side.
Integer rook_placements(const std::vector<Integer>& sides, std::uint64_t p, const Context& context) {
  Integer count = binomial(sides.front(), p);
  for (std::size_t axis = 1; axis < sides.size(); ++axis) count *= falling_factorial(sides[axis], p, context);
  return count;
}

Integer count_involutions(std::uint64_t size, const Context& context) {
  Integer before = 0;
  Integer count = 1;
  for (std::uint64_t done = 0; done < size; ++done) {
    context.throw_if_stopped();
    before = count + before * done;
    count.swap(before);
  }
  return count;
}

/// The placements that the symmetries of an a x b board fix, added up without the identity's.
Integer rooks_fixed(const Integer& a, const Integer& b, std::uint64_t p, const Context& context) {
  const bool has_centre = a % 2 == 1 && b % 2 == 1;
  Integer fixed = 0;
  // A rook attacks its mirror image, unless it stands on the mirror.
  if (p == 0) fixed += 2;
  if (p == 1) fixed += a % 2 * b + b % 2 * a;
  // A half turn: each pair takes two opposite rows and two opposite columns, in two ways.
  if (p % 2 == 0 || has_centre) fixed += rook_placements({a / 2, b / 2}, p / 2, context) << p / 2;
  if (a != b) return fixed;
  fixed += 2 * binomial(a, p) * count_involutions(p, context);
  // A quarter turn: each four take two pairs of opposite lines, in two ways.
  if (p % 4 == 0 || (p % 4 == 1 && has_centre))
    fixed += 2 * falling_factorial(a / 2, p / 4 * 2, context) / factorial(p / 4);
  return fixed;
}

SearchOutcome count_rooks(const SearchTask& task, const Integer& most, const Context& context) {
  const std::vector<Integer>& sides = task.problem.board.sides();
  const Integer p = task.pieces == PieceCount::given ? task.problem.p : most;
  SearchOutcome outcome;
  if (task.pieces == PieceCount::optimum) outcome.p = most;
  if (task.wants.witness && task.pieces != PieceCount::any && p <= most) {
    outcome.witness.emplace();
    for (Integer place = 1; place <= p; ++place) outcome.witness->emplace_back(sides.size(), place);
  }
  if (task.pieces == PieceCount::optimum && !task.wants.placements && !task.wants.classes) return outcome;
  Integer placements = 0;
  Integer fixed = 0;
  for (Integer next = task.pieces == PieceCount::any ? Integer(0) : p; next <= std::min(p, most); ++next) {
    context.throw_if_stopped();
    const auto pieces = static_cast<std::uint64_t>(to_int64(next));
    placements += rook_placements(sides, pieces, context);
    if (task.wants.classes) fixed += rooks_fixed(sides[0], sides[1], pieces, context);
  }
  outcome.placements = placements;
  if (task.wants.classes) outcome.classes = (placements + fixed) / (sides[0] == sides[1] ? 8 : 4);
  return outcome;
}

}  // namespace

CountPlan plan_rook_count(const SearchTask& task, const Context& /*context*/) {
  const Board& board = task.problem.board;
  const int k = board.dimension();
  const auto parts = k == 2 ? as_line_piece(task.problem.moves) : as_hyper_piece(task.problem.moves);
  if (task.goal != SearchGoal::peaceful || !parts || parts->bishop || (task.wants.classes && k > 2))
    return std::nullopt;
  const Integer most = std::ranges::min(board.sides());
  const bool given = task.pieces == PieceCount::given;
  const double p =
      given && task.problem.p > most ? 0 : std::min(approximate(given ? task.problem.p : most), 1e50);
  const bool counts = given || task.wants.placements || task.wants.classes;
  const double limbs = counts ? p * static_cast<double>(bit_length(board.cell_count())) / 64 + 1 : 1;
  const double one = 2e-6 + 8e-9 * limbs * std::pow(std::log2(limbs + 1), 2) +
                     (task.wants.classes && board.is_cube() ? 2e-10 * p * limbs : 0);
  const double coordinates = task.wants.witness ? p * k : 0;
  return Plan<SearchOutcome>{
      "rook-numbers",
      {(task.pieces == PieceCount::any ? p / 2 : 1) * one + 2e-7 * coordinates, 100 * (limbs + coordinates)},
      [=](const Context& running) { return count_rooks(task, most, running); }};
}

}  // namespace safesquares
