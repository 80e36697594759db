// Peaceful bishops on n x n. Turned by 45 degrees they are rooks on the cells (u, v) with |u| + |v| <= n - 1
// and u + v = n - 1 modulo 2. The parity of u is the colour, and the rows of a colour are nested. So rows can
// be added from the shortest on, and one of length l turns the rook numbers r_j into
//
//     r_j + (l - j + 1) r_(j-1).
//
// A half turn folds the board onto its quadrant u, v > 0, with two choices for each cell. A mirror and a
// quarter turn exchange u and v: for even n that exchanges the colours, and for odd n a fixed placement is a
// matching among the values of u.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/integers.hpp"
#include "placements/count/methods.hpp"

namespace safesquares {
namespace {

/// Polynomials that count placements by their pieces, cut off after a degree.
class BishopPolynomials {
 public:
  using Polynomial = std::vector<Integer>;

  BishopPolynomials(std::int64_t n, std::size_t degree, const Context& context)
      : n_(n), terms_(degree + 1), context_(&context) {}

  Polynomial all() const { return times(rook_numbers(0, false, 0), rook_numbers(1, false, 0)); }

  /// What the seven other symmetries fix, added up.
  Polynomial fixed() const {
    const bool odd = n_ % 2 == 1;
    const Polynomial centre = odd ? Polynomial{1, 1} : Polynomial{1};
    Polynomial sum =
        times(centre, in_groups(times(rook_numbers(0, true, 0), rook_numbers(1, true, 0)), 2, 2));
    // A bishop attacks its image in a diagonal, unless it stands there.
    add(sum, {1, n_}, 2, 0);
    add(sum,
        odd ? times(matchings(0, false), matchings(1, false)) : in_groups(rook_numbers(0, false, 0), 1, 2), 2,
        0);
    add(sum,
        odd ? times(centre, times(matchings(0, true), matchings(1, true)))
            : in_groups(rook_numbers(0, true, 0), 2, 4),
        2, 0);
    return sum;
  }

 private:
  void add(Polynomial& sum, const Polynomial& part, const Integer& factor, std::size_t shift) const {
    context_->throw_if_stopped();
    sum.resize(std::min(terms_, std::max(sum.size(), part.size() + shift)));
    for (std::size_t term = 0; term < part.size() && term + shift < terms_; ++term)
      mpz_addmul(raw(sum[term + shift]), raw(part[term]), raw(factor));
  }

  Polynomial times(const Polynomial& left, const Polynomial& right) const {
    Polynomial product;
    for (std::size_t term = 0; term < left.size(); ++term) add(product, right, left[term], term);
    return product;
  }

  /// Each piece becomes a group of so many, in so many ways.
  Polynomial in_groups(const Polynomial& single, int ways, std::size_t pieces) const {
    Polynomial groups;
    for (std::size_t term = 0; term < single.size(); ++term)
      add(groups, {single[term]}, power(ways, term), term * pieces);
    return groups;
  }

  /// Of a colour's rows with |u| >= `least`, on the whole board or in the quadrant.
  Polynomial rook_numbers(std::int64_t colour, bool quadrant, std::int64_t least) const {
    Polynomial numbers{1};
    for (std::int64_t u = n_ - 1; u >= std::max<std::int64_t>(least, quadrant ? 1 : 0); --u) {
      if (u % 2 != colour) continue;
      context_->throw_if_stopped();
      const auto length = static_cast<std::size_t>(quadrant ? (n_ - u) / 2 : n_ - u);
      for (int rows = quadrant || u == 0 ? 1 : 2; rows > 0; --rows) {
        if (numbers.size() < terms_ && numbers.size() <= length) numbers.emplace_back();
        for (std::size_t j = numbers.size() - 1; j > 0; --j)
          mpz_addmul_ui(raw(numbers[j]), raw(numbers[j - 1]), length - j + 1);
      }
    }
    return numbers;
  }

  /// For odd n. The values with |u| <= n/2 may all pair with each other, and the rest only with them. Under a
  /// mirror a value may pair with itself, and is then one piece.
  Polynomial matchings(std::int64_t colour, bool quadrant) const {
    const std::int64_t half = n_ / 2;
    const std::int64_t positive = (half + colour) / 2;
    const auto inner = static_cast<std::size_t>(quadrant ? positive : 2 * positive + 1 - colour);
    const std::size_t pieces = quadrant ? 4 : 2;
    const int ways = quadrant ? 2 : 1;
    const Polynomial outer = rook_numbers(colour, quadrant, half + 1);
    Polynomial sum;
    Polynomial before;
    Polynomial among_free{1};
    for (std::size_t free = 0; free <= inner; ++free) {
      if (const std::size_t taken = inner - free; taken < outer.size())
        add(sum, among_free, outer[taken] * power(ways, taken), taken * pieces);
      Polynomial next = among_free;
      if (!quadrant) add(next, among_free, 1, 1);
      add(next, before, Integer(free) * ways, pieces);
      before = std::exchange(among_free, std::move(next));
    }
    return sum;
  }

  std::int64_t n_;
  std::size_t terms_;
  const Context* context_;
};

SearchOutcome count_bishops(const SearchTask& task, const Integer& most, const Context& context) {
  const Integer& n = task.problem.board.sides().front();
  const Integer p = task.pieces == PieceCount::given ? task.problem.p : most;
  SearchOutcome outcome;
  if (task.pieces == PieceCount::optimum) outcome.p = most;
  if (task.wants.witness && task.pieces != PieceCount::any && p <= most) {
    // One edge, and the opposite one without its corners.
    outcome.witness.emplace();
    for (Integer place = 1; place <= p; ++place)
      outcome.witness->push_back(place <= n ? Cell{1, place} : Cell{n, place - n + 1});
  }
  if (task.pieces == PieceCount::optimum && !task.wants.placements && !task.wants.classes) return outcome;
  outcome.placements = 0;
  if (task.wants.classes) outcome.classes = 0;
  if (p > most) return outcome;
  const auto degree = static_cast<std::size_t>(to_int64(p));
  const auto wanted = [&](const BishopPolynomials::Polynomial& counts) {
    const std::size_t first = task.pieces == PieceCount::any ? 0 : std::min(degree, counts.size());
    return std::accumulate(counts.begin() + static_cast<std::ptrdiff_t>(first), counts.end(), Integer(0));
  };
  const BishopPolynomials polynomials(to_int64(n), degree, context);
  outcome.placements = wanted(polynomials.all());
  if (task.wants.classes) outcome.classes = (*outcome.placements + wanted(polynomials.fixed())) / 8;
  return outcome;
}

}  // namespace

CountPlan plan_bishop_count(const SearchTask& task, const Context& /*context*/) {
  const Board& board = task.problem.board;
  const auto parts = as_line_piece(task.problem.moves);
  if (task.goal != SearchGoal::peaceful || !parts || parts->rook || board.dimension() != 2 ||
      !board.is_cube() || board.is_torus()) {
    return std::nullopt;
  }
  // Of the 2n - 1 diagonals of one direction, the two corners attack each other.
  const Integer most = std::max<Integer>(2 * board.sides().front() - 2, 1);
  const bool given = task.pieces == PieceCount::given;
  const double p =
      given && task.problem.p > most ? 0 : std::min(approximate(given ? task.problem.p : most), 1e50);
  const double n = std::min(approximate(board.sides().front()), 1e50);
  const double limbs = p * std::log2(n) / 128 + 1;
  Cost cost{2e-6 + (task.wants.witness ? 4e-7 * p : 0), task.wants.witness ? 200 * p : 0};
  if (given ? task.problem.p <= most : task.wants.placements || task.wants.classes) {
    const double seconds = n * (p + 1) * (2e-8 + 5e-10 * limbs) + p * p * 4e-10 * std::pow(limbs, 1.6);
    cost = cost + Cost{(task.wants.classes ? 2 : 1) * seconds, 6 * p * (32 + 8 * limbs)};
  }
  return Plan<SearchOutcome>{"rook-numbers", cost,
                             [=](const Context& running) { return count_bishops(task, most, running); }};
}

}  // namespace safesquares
