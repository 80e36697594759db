// The mean and the variance on any board, for any pieces, under each law of placement.
#include <gtest/gtest.h>

#include <bit>
#include <map>

#include "base/integers.hpp"
#include "expectation/mean.hpp"
#include "expectation/mean_methods.hpp"
#include "expectation/variance.hpp"
#include "support/random_questions.hpp"

namespace safesquares::testing {
namespace {

/// Places the pieces in every way. The problem has no blocking, and its box has at most 32 cells.
class EveryPlacement {
 public:
  explicit EveryPlacement(const Problem& problem) : problem_(problem) {
    for (std::size_t kind = 0; kind < problem.kinds.size(); ++kind) {
      const AttackTwin twin(problem.board, problem.kinds[kind].piece, problem.model.own_cell());
      cells_ = twin.cells();
      auto& masks = attacked_.emplace_back();
      for (const std::int64_t cell : cells_) {
        std::uint32_t& mask = masks.emplace_back();
        for (const std::int64_t target : twin.attacked_from(cell)) mask |= 1U << target;
      }
      kinds_.insert(kinds_.end(), static_cast<std::size_t>(problem.kinds[kind].count), kind);
    }
    if (problem.coin) {
      toss(0, 0, 1);
    } else {
      place(0, 0, 0);
    }
  }

  std::int64_t last_cell() const { return cells_.back(); }
  Rational last_cell_safe() const {
    return mean_of([&](std::uint32_t unsafe) { return Rational(1 - (unsafe >> last_cell() & 1U)); });
  }
  Rational moment(std::uint64_t order) const {
    return mean_of([&](std::uint32_t unsafe) {
      return fraction_power(1 - fraction(std::popcount(unsafe), cells_.size()), order);
    });
  }

 private:
  Rational mean_of(const std::function<Rational(std::uint32_t)>& value) const {
    Rational sum;
    Rational total;
    for (const auto& [unsafe, weight] : weights_) {
      sum += weight * value(unsafe);
      total += weight;
    }
    return sum / total;
  }

  void place(std::size_t piece, std::uint32_t taken, std::uint32_t unsafe) {
    if (piece == kinds_.size()) weights_[unsafe] += 1;
    for (std::size_t cell = 0; cell < cells_.size() && piece < kinds_.size(); ++cell) {
      if (problem_.independent() || (taken >> cell & 1U) == 0)
        place(piece + 1, taken | 1U << cell, unsafe | attacked_[kinds_[piece]][cell]);
    }
  }

  void toss(std::size_t cell, std::uint32_t unsafe, const Rational& chance) {
    if (cell == cells_.size()) {
      weights_[unsafe] += chance;
      return;
    }
    toss(cell + 1, unsafe | attacked_[0][cell], chance * *problem_.coin);
    toss(cell + 1, unsafe, chance * (1 - *problem_.coin));
  }

  const Problem& problem_;
  std::vector<std::int64_t> cells_;
  /// Each kind has a set of attacked cells for each cell, and each piece has a kind.
  std::vector<std::vector<std::uint32_t>> attacked_;
  std::vector<std::size_t> kinds_;
  /// The key is a set of unsafe cells.
  std::map<std::uint32_t, Rational> weights_;
};

using Planner = std::function<Plan<Value>(Accuracy, const Context&)>;

/// Returns false if the method declines to give both the fraction and the digits.
bool gives(const Rational& expected, const Planner& plan, std::string_view method) {
  const Context context = Context().with_method(std::string(method));
  try {
    EXPECT_EQ(plan({.digits = 12}, context).run(context).decimal(12, context), to_decimal(expected, 12))
        << method;
    EXPECT_EQ(*plan({.exact = true}, context).run(context).fraction(), expected) << method;
    return true;
  } catch (const InputError&) {
    return false;
  }
}

/// Every forced method must be right or decline, and "auto" must answer. Returns the variance.
Rational expect_right_moments(const Problem& problem, std::map<std::string_view, int>& answered) {
  std::string pieces;
  for (const Kind& kind : problem.kinds) pieces += kind.count.str() + " " + kind.piece.name() + ", ";
  SCOPED_TRACE(pieces + describe(problem.board) + " " + model_name(problem.model, {}));
  const EveryPlacement every(problem);
  const Rational first = every.moment(1);
  Rational variance = every.moment(2) - first * first;
  const Cell cell = Grid(problem.board).cell_at(every.last_cell());
  const Planner of_mean = [&](Accuracy accuracy, const Context& context) {
    return plan_mean(problem, accuracy, context);
  };
  const Planner of_variance = [&](Accuracy accuracy, const Context& context) {
    return plan_variance(problem, accuracy, context);
  };
  const Planner of_cell = [&](Accuracy accuracy, const Context& context) {
    return plan_safe_chance(problem, cell, accuracy, context);
  };
  EXPECT_TRUE(gives(first, of_mean, "auto"));
  EXPECT_TRUE(gives(variance, of_variance, "auto"));
  EXPECT_TRUE(gives(every.last_cell_safe(), of_cell, "auto"));
  // These methods take long for long steps in many dimensions, however small the board.
  const auto is_slow = [&](std::string_view method) {
    return problem.board.dimension() > 2 &&
           (method == "cones" || method == "moments" || method == "polynomial" || method == "cosets");
  };
  for (const std::string_view method : mean_methods()) {
    if (!is_slow(method) && gives(first, of_mean, method)) ++answered[method];
  }
  for (const std::string_view method : variance_methods()) {
    if (!is_slow(method) && gives(variance, of_variance, method)) ++answered[method];
  }
  return variance;
}

TEST(AnyProblem, OneKindHasTheMomentsOfEveryPlacement) {
  RandomQuestions random(21);
  constexpr int trials = 200;
  std::map<std::string_view, int> answered;
  for (int trial = 0; trial < trials && !HasFailure(); ++trial) {
    const Board board = random.any_board(12);
    const Piece piece = random.any_piece(board.dimension());
    const int cells = static_cast<int>(board.cell_count());
    // On a nearly full board, the bounds on the census alone may give the answer.
    const int p = random.number(0, cells <= 6 ? std::min(cells, 5) : 3);
    const Problem problem(board, piece, p, random.model());
    const Rational variance = expect_right_moments(problem, answered);
    EXPECT_LE(2 * variance, plan_variance_bound(problem, {}).run({}));
  }
  EXPECT_EQ(answered["definition"], 2 * trials);
}

TEST(AnyProblem, OnePieceVariesAsTheCellsThatItAttacks) {
  // The cell (2, 2) has two attackers besides itself, but no piece attacks more than one other cell.
  const Board board = Board::box({3, 2}).without({{1, 2}, {3, 2}});
  const Problem problem(board, Piece::parse("step:1:1+step:-1:1"), 1, {});
  std::map<std::string_view, int> answered;
  EXPECT_EQ(expect_right_moments(problem, answered), fraction(1, 64));
  EXPECT_EQ(plan_variance_bound(problem, {}).run({}), fraction(2 * 2, 2 * 4 * 4));
}

TEST(AnyProblem, ACoinHasTheMomentsOfEveryBoard) {
  RandomQuestions random(22);
  constexpr int trials = 60;
  std::map<std::string_view, int> answered;
  for (int trial = 0; trial < trials && !HasFailure(); ++trial) {
    const Board board = random.any_board(9);
    const Piece piece = random.any_piece(board.dimension());
    const Problem problem(board, piece, random.model().with_placement(Placement::distinct));
    expect_right_moments(problem.with_coin(fraction(random.number(0, 7), 7)), answered);
  }
  EXPECT_EQ(answered["definition"], 2 * trials);
}

TEST(AnyProblem, SeveralKindsHaveTheMomentsOfEveryPlacement) {
  RandomQuestions random(23);
  constexpr int trials = 50;
  std::map<std::string_view, int> answered;
  for (int compared = 0; compared < trials && !HasFailure();) {
    const Board board = random.any_board(12);
    if (board.cell_count() < 3) continue;
    const int k = board.dimension();
    const std::vector<Kind> kinds{{random.any_piece(k), 1}, {random.any_piece(k), random.number(1, 2)}};
    expect_right_moments({board, kinds, random.model()}, answered);
    ++compared;
  }
  EXPECT_EQ(answered["definition"], 2 * trials);
}

TEST(AnyProblem, BlockedRaysEqualTheListingWithOrientedPiecesAndHoles) {
  RandomQuestions random(25);
  const Context listing = Context().with_method("definition");
  for (int compared = 0; compared < 150 && !HasFailure();) {
    const Board drawn = random.any_board(20);
    const int k = drawn.dimension();
    const Board board = drawn.with_wrapping(std::vector<bool>(k));
    const std::vector<Kind> kinds{{random.any_piece(k), 1}, {random.any_piece(k), random.number(1, 2)}};
    if (k > 3 || board.cell_count() < 4 || !has_only_rays(moves_of(kinds[0].piece + kinds[1].piece, k)))
      continue;
    const Problem army(board, kinds, random.model().with_placement(Placement::distinct), /*blocked=*/true);
    const auto by_rays = plan_blocked_mean({army, {}, {}}, 0, {});
    EXPECT_EQ(by_rays.value().run({}), *plan_mean(army, {}, listing).run(listing).fraction())
        << kinds[0].piece.name() << ", " << kinds[1].piece.name() << " on " << describe(board);
    ++compared;
  }
}

TEST(AnyProblem, ARemovedCellBlocksNoRider) {
  // Of six placements, two have the knight in the middle, where it shields the third cell from the rook.
  const Problem army(Board::box({1, 4}).without({{1, 2}}),
                     {{Piece::parse("rook"), 1}, {Piece::parse("knight"), 1}}, {}, /*blocked=*/true);
  EXPECT_EQ(*plan_mean(army, {}, {}).run({}).fraction(), fraction(1, 9));
  EXPECT_EQ(*plan_variance(army, {}, {}).run({}).fraction(), fraction(2, 81));
}

}  // namespace
}  // namespace safesquares::testing
