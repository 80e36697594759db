// Counts peaceful rooks and bishops by formulas.
//
// Peaceful pieces that attack their axis planes use p different coordinates on each axis, so there are
//
//     prod over the axes of n_i (n_i - 1) ... (n_i - p + 1),  over p!
//
// placements, whichever axes wrap. At k = 2 each kind of symmetry has such a formula too.
//
// Bishops on n x n, turned by 45 degrees, are rooks on the cells (u, v) with |u| + |v| <= n - 1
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
#include "base/polynomial.hpp"
#include "base/unit_costs.hpp"
#include "board/board.hpp"
#include "placements/count/counting_plans.hpp"

namespace safesquares {
namespace {

/// Answers a task for a piece of which `max_pieces` can be peaceful. `place(i)` is the cell of the i-th piece
/// of a witness. `count(first, last)` returns the placements of `first` to `last` pieces, and their classes
/// if those are wanted.
template <typename Place, typename Count>
SearchOutcome outcome_by_formula(const SearchTask& task, const Integer& max_pieces, Place place,
                                 Count count) {
  const Integer p = task.pieces == PieceCount::given ? task.problem.p : max_pieces;
  SearchOutcome outcome;
  if (task.pieces == PieceCount::optimum) outcome.p = max_pieces;
  if (task.wants.witness && task.pieces != PieceCount::any && p <= max_pieces) {
    outcome.witness.emplace();
    for (Integer piece = 1; piece <= p; ++piece) outcome.witness->push_back(place(piece));
  }
  if (task.pieces == PieceCount::optimum && !wants_count(task)) return outcome;
  std::pair<Integer, Integer> counts;
  if (p <= max_pieces) {
    const auto last = static_cast<std::size_t>(to_int64(p));
    counts = count(task.pieces == PieceCount::any ? 0 : last, last);
  }
  outcome.placements = std::move(counts.first);
  if (task.wants.classes) outcome.classes = std::move(counts.second);
  return outcome;
}

/// The number of pieces that decides a formula's cost. It is 0 where the task has too many to be peaceful.
double pieces_to_place(const SearchTask& task, const Integer& max_pieces) {
  const Integer& p = task.pieces == PieceCount::given ? task.problem.p : max_pieces;
  return p > max_pieces ? 0 : std::min(approximate(p), 1e50);
}

/// No side may be shorter than p.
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

/// Adds up the placements that each symmetry of an a x b board fixes, leaving out the identity. Only a
/// `square` may exchange its axes.
Integer rooks_fixed(const Integer& a, const Integer& b, bool square, std::uint64_t p,
                    const Context& context) {
  const bool has_centre = a % 2 == 1 && b % 2 == 1;
  Integer fixed = 0;
  // A rook attacks its mirror image, unless it stands on the mirror.
  if (p == 0) fixed += 2;
  if (p == 1) fixed += a % 2 * b + b % 2 * a;
  // A half turn: each pair takes two opposite rows and two opposite columns, in two ways.
  if (p % 2 == 0 || has_centre) fixed += rook_placements({a / 2, b / 2}, p / 2, context) << p / 2;
  if (!square) return fixed;
  fixed += 2 * binomial(a, p) * count_involutions(p, context);
  // A quarter turn: each four take two pairs of opposite lines, in two ways.
  if (p % 4 == 0 || (p % 4 == 1 && has_centre))
    fixed += 2 * falling_factorial(a / 2, p / 4 * 2, context) / factorial(p / 4);
  return fixed;
}

SearchOutcome count_rooks(const SearchTask& task, const Integer& max_pieces, const Context& context) {
  const std::vector<Integer>& sides = task.problem.board.sides();
  const bool square = axis_groups(task.problem.board).size() == 1;
  const auto on_diagonal = [&](const Integer& piece) { return Cell(sides.size(), piece); };
  return outcome_by_formula(task, max_pieces, on_diagonal, [&](std::size_t first, std::size_t last) {
    Integer placements = 0;
    Integer fixed = 0;
    for (std::size_t p = first; p <= last; ++p) {
      context.throw_if_stopped();
      placements += rook_placements(sides, p, context);
      if (task.wants.classes) fixed += rooks_fixed(sides[0], sides[1], square, p, context);
    }
    return std::pair(placements, Integer((placements + fixed) / (square ? 8 : 4)));
  });
}

Plan<SearchOutcome> plan_rook_count(const SearchTask& task) {
  const Board& board = task.problem.board;
  const Integer max_pieces = std::ranges::min(board.sides());
  const double p = pieces_to_place(task, max_pieces);
  const bool counts = task.pieces == PieceCount::given || wants_count(task);
  const double limbs = counts ? p * static_cast<double>(bit_length(board.cell_count())) / 64 + 1 : 1;
  const double product_trees = 8 * limbs * std::pow(std::log2(limbs + 1), 2);
  const double involutions = task.wants.classes && board.is_cube() ? p * limbs / 5 : 0;
  const double for_one_p =
      40 * seconds_per::allocation + (product_trees + involutions) * seconds_per::word_operation;
  const double coordinates = task.wants.witness ? p * board.dimension() : 0;
  const Cost cost{
      (task.pieces == PieceCount::any ? p / 2 : 1) * for_one_p + 4 * coordinates * seconds_per::allocation,
      100 * (limbs + coordinates)};
  return {{}, cost, [=](const Context& running) { return count_rooks(task, max_pieces, running); }};
}

/// Polynomials that count placements of bishops by their pieces, cut off after a degree.
class BishopPolynomials {
 public:
  using Counts = Polynomial<Integer>;

  BishopPolynomials(std::int64_t n, std::size_t degree, const Context& context)
      : n_(n), terms_(degree + 1), context_(&context) {}

  Counts all() const { return times(rook_numbers(0, false, 0), rook_numbers(1, false, 0)); }

  /// Adds up what the seven other symmetries fix.
  Counts fixed() const {
    const bool odd = n_ % 2 == 1;
    const Counts centre = odd ? Counts{1, 1} : Counts{1};
    const Counts half_turn =
        times(centre, in_groups(times(rook_numbers(0, true, 0), rook_numbers(1, true, 0)), 2, 2));
    // A bishop attacks its image in a diagonal, unless it stands there. The product only cuts this off.
    const Counts diagonal = times({1}, {1, n_});
    const Counts mirror =
        odd ? times(matchings(0, false), matchings(1, false)) : in_groups(rook_numbers(0, false, 0), 1, 2);
    const Counts quarter_turn = odd ? times(centre, times(matchings(0, true), matchings(1, true)))
                                    : in_groups(rook_numbers(0, true, 0), 2, 4);
    return half_turn + (diagonal + mirror + quarter_turn) * Integer(2);
  }

 private:
  Counts times(const Counts& left, const Counts& right) const { return left.times(right, terms_, context_); }

  /// Makes each piece a group of so many pieces, in so many ways.
  Counts in_groups(const Counts& single, int ways, std::size_t pieces) const {
    Counts groups;
    for (std::size_t term = 0; term < single.size() && term * pieces < terms_; ++term)
      groups.add_term(single[term] * power(ways, term), term * pieces);
    return groups;
  }

  /// Counts rooks on a colour's rows with |u| >= `least`, on the whole board or in the quadrant.
  Counts rook_numbers(std::int64_t colour, bool quadrant, std::int64_t least) const {
    std::vector<Integer> numbers{1};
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
    return Counts(std::move(numbers));
  }

  /// Counts matchings for odd n. The values with |u| <= n/2 may all pair with each other, and the rest only
  /// with them. Under a mirror a value may pair with itself, and is then one piece.
  Counts matchings(std::int64_t colour, bool quadrant) const {
    const std::int64_t half = n_ / 2;
    const std::int64_t positive = (half + colour) / 2;
    const auto inner = static_cast<std::size_t>(quadrant ? positive : 2 * positive + 1 - colour);
    const std::size_t pieces = quadrant ? 4 : 2;
    const int ways = quadrant ? 2 : 1;
    const Counts outer = rook_numbers(colour, quadrant, half + 1);
    Counts sum;
    Counts before;
    Counts among_free{1};
    for (std::size_t free = 0; free <= inner; ++free) {
      context_->throw_if_stopped();
      if (const std::size_t taken = inner - free; taken < outer.size())
        sum.add_multiple(outer[taken] * power(ways, taken), among_free, taken * pieces, terms_);
      Counts next = among_free;
      if (!quadrant) next.add_multiple(1, among_free, 1, terms_);
      next.add_multiple(Integer(free) * ways, before, pieces, terms_);
      before = std::exchange(among_free, std::move(next));
    }
    return sum;
  }

  std::int64_t n_;
  std::size_t terms_;
  const Context* context_;
};

SearchOutcome count_bishops(const SearchTask& task, const Integer& max_pieces, const Context& context) {
  const Integer& n = task.problem.board.sides().front();
  // The witness fills one edge, and then the opposite one without its corners.
  const auto on_edges = [&](const Integer& piece) {
    return piece <= n ? Cell{1, piece} : Cell{n, piece - n + 1};
  };
  return outcome_by_formula(task, max_pieces, on_edges, [&](std::size_t first, std::size_t last) {
    const auto total = [&](const BishopPolynomials::Counts& counts) {
      const std::vector<Integer>& terms = counts.coefficients();
      return std::accumulate(terms.begin() + static_cast<std::ptrdiff_t>(std::min(first, terms.size())),
                             terms.end(), Integer(0));
    };
    const BishopPolynomials polynomials(to_int64(n), last, context);
    const Integer placements = total(polynomials.all());
    const Integer fixed = task.wants.classes ? total(polynomials.fixed()) : Integer(0);
    return std::pair(placements, Integer((placements + fixed) / 8));
  });
}

Plan<SearchOutcome> plan_bishop_count(const SearchTask& task) {
  const Integer& side = task.problem.board.sides().front();
  // Of the 2n - 1 diagonals of one direction, the two corners attack each other.
  const Integer max_pieces = std::max<Integer>(2 * side - 2, 1);
  const double p = pieces_to_place(task, max_pieces);
  const double n = std::min(approximate(side), 1e50);
  const double limbs = p * std::log2(n) / 128 + 1;
  const double witness_cells = task.wants.witness ? p : 0;
  Cost cost{(40 + 8 * witness_cells) * seconds_per::allocation, 200 * witness_cells};
  if (task.pieces == PieceCount::given ? task.problem.p <= max_pieces : wants_count(task)) {
    const double rows =
        n * (p + 1) * (seconds_per::integer_operation + limbs / 2 * seconds_per::word_operation);
    const double product = 0.4 * p * p * std::pow(limbs, 1.6) * seconds_per::word_operation;
    cost = cost + Cost{(task.wants.classes ? 2 : 1) * (rows + product), 6 * p * (32 + 8 * limbs)};
  }
  return {{}, cost, [=](const Context& running) { return count_bishops(task, max_pieces, running); }};
}

}  // namespace

CountPlan plan_rook_numbers(const SearchTask& task, const Context& /*context*/) {
  const Board& board = task.problem.board;
  const bool flat = board.dimension() == 2;
  const auto parts = flat ? as_line_piece(task.problem.moves) : as_hyper_piece(task.problem.moves);
  if (task.goal != SearchGoal::peaceful || !parts) return std::nullopt;
  if (!parts->bishop && (flat || !task.wants.classes)) return plan_rook_count(task);
  if (!parts->rook && flat && board.is_cube() && features_of(board).has(Feature::box))
    return plan_bishop_count(task);
  return std::nullopt;
}

}  // namespace safesquares
