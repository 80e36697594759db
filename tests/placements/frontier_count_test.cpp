#include <map>

#include "placements/count_support.hpp"
#include "safesquares/distribution.hpp"

namespace safesquares::testing {
namespace {

constexpr SearchWants count_only{true, false, false};

std::vector<std::pair<Board, std::string>> small_leaper_questions() {
  return {{Board::cube(1), "king"},
          {Board::cube(3), "king"},
          {Board::cube(3), "knight"},
          {Board::box({3, 4}), "knight"},
          {Board::box({5, 2}), "king+knight"},
          {Board::box({1, 7}), "leaper:2+leaper:3"},
          {Board::box({3, 4}), "leaper:1:1"},
          {Board::cube(3).as_torus(), "leaper:1"},
          {Board::box({2, 5}).as_torus(), "knight"},
          {Board::cube(2, 3), "leaper:1"},
          {Board::box({2, 3, 2}), "knight+leaper:1:1:1"}};
}

TEST(FrontierCount, AgreesWithListingForEveryGoal) {
  for (const auto& [board, piece] : small_leaper_questions()) {
    SCOPED_TRACE(piece);
    expect_as_listed_for_each_p("frontier", task_of(SearchGoal::peaceful, board, piece, PieceCount::any), 12);
    for (const Model& model : distinct_models()) {
      for (const SearchGoal goal : {SearchGoal::dominating, SearchGoal::safest})
        expect_as_listed_for_each_p("frontier", {goal, {board, Piece::parse(piece), 0, model}}, 12);
    }
  }
}

TEST(Counting, EveryMethodIsRightOrDeclinesOnAnyBoard) {
  RandomQuestions random(48);
  std::map<std::string_view, int> answered;
  int bounded = 0;
  for (int round = 0; round < 500; ++round) {
    const Board board = random.any_board(12);
    const std::array<std::string, 5> named{"rook", "bishop", "king", "step:1:1+step:-1:1",
                                           "step:0:1+step:2:-1"};
    const Piece piece =
        round % 2 == 0 ? random.any_piece(board.dimension()) : Piece::parse(named[random.number(0, 4)]);
    const SearchGoal goal = std::array{SearchGoal::peaceful, SearchGoal::peaceful, SearchGoal::dominating,
                                       SearchGoal::safest}[random.number(0, 3)];
    const PieceCount pieces =
        std::array{PieceCount::given, PieceCount::given, PieceCount::optimum,
                   PieceCount::any}[goal == SearchGoal::safest ? 0 : random.number(0, 3)];
    const Integer p =
        pieces == PieceCount::given ? std::min<Integer>(random.number(1, 5), board.cell_count()) : 0;
    const SearchTask task{
        goal, {board, piece, p, random.model().with_placement(Placement::distinct)}, pieces};
    SCOPED_TRACE(piece.name() + " on " + describe(board) + ", round " + std::to_string(round));
    bounded += reach_of(task.problem.moves) ? 1 : 0;
    const ListedPlacements twin(task.problem);
    for (const CountingMethod& method : counting_methods()) {
      const CountPlan plan = method.offer(task.problem.features(), task, Context());
      if (!plan) continue;
      SCOPED_TRACE(plan->method);
      twin.expect_right(task, plan->run(Context()));
      ++answered[method.name];
    }
  }
  // Rays along a single line are swept too.
  EXPECT_GT(answered["frontier"], bounded);
  for (const CountingMethod& method : counting_methods()) EXPECT_GE(answered[method.name], 3) << method.name;
}

TEST(FrontierCount, CountsThePeacefulKingsOfACylinder) {
  // A king on the rim of a 2 x 2n cylinder excludes both cells of the next columns, which leaves 2 * 2^n
  // ways.
  const Board cylinder = Board::box({2, 20}).with_wrapping({false, true});
  const SearchOutcome outcome =
      counted_by("frontier", task_of(SearchGoal::peaceful, cylinder, "king", PieceCount::optimum));
  EXPECT_EQ(outcome.p, Integer(10));
  EXPECT_EQ(outcome.placements, Integer(2048));
}

TEST(FrontierCount, AgreesWithListingUnderQuarterTurns) {
  expect_as_listed_for_each_p("frontier",
                              task_of(SearchGoal::peaceful, Board::cube(5), "king", PieceCount::any), 10);
  for (const char* piece : {"king", "knight"}) {
    for (const SearchGoal goal : {SearchGoal::peaceful, SearchGoal::dominating, SearchGoal::safest})
      expect_as_listed("frontier", task_of(goal, Board::cube(4), piece, PieceCount::given, 4));
  }
}

TEST(FrontierCount, FindsAnOptimumAndAWitnessWithoutCounting) {
  for (const SearchGoal goal : {SearchGoal::peaceful, SearchGoal::dominating}) {
    const SearchTask task =
        task_of(goal, Board::box({3, 4}), "knight", PieceCount::optimum, 0, {false, false, true});
    const SearchOutcome outcome = counted_by("frontier", task);
    EXPECT_TRUE(outcome.witness);
    EXPECT_FALSE(outcome.placements);
    ListedPlacements(task.problem).expect_right(task, outcome);
  }
}

TEST(FrontierCount, MatchesTheOeis) {
  const auto placements = [](SearchGoal goal, int n, const std::string& piece, PieceCount pieces, int p = 0) {
    return counted_by("frontier", task_of(goal, Board::cube(n), piece, pieces, p, count_only))
        .placements->str();
  };
  EXPECT_EQ(placements(SearchGoal::dominating, 10, "king", PieceCount::optimum), "581571283");  // A347554
  EXPECT_EQ(placements(SearchGoal::dominating, 13, "king", PieceCount::optimum), "2722291223553");
  EXPECT_EQ(placements(SearchGoal::dominating, 8, "king", PieceCount::any),
            "11546079143118274625");                                                                // A133791
  EXPECT_EQ(placements(SearchGoal::peaceful, 14, "king", PieceCount::given, 49), "1027533353168");  // A018807
  EXPECT_EQ(placements(SearchGoal::peaceful, 8, "king", PieceCount::any), "1355115601");            // A063443
  EXPECT_EQ(placements(SearchGoal::peaceful, 8, "knight", PieceCount::any), "101693175442");        // A141243
  EXPECT_EQ(placements(SearchGoal::peaceful, 10, "knight", PieceCount::given, 10),
            "1120204619108");  // A201540
}

// The distribution's transfer matrix drops no state, so its first row is a check on the limits on spare
// pieces.
TEST(FrontierCount, FindsTheFewestWhereManyAreSpare) {
  for (const auto& [board, name] :
       std::vector<std::pair<Board, std::string>>{{Board::box({3, 14}), "knight"},
                                                  {Board::box({5, 5}), "knight"},
                                                  {Board::box({4, 9}), "leaper:1"},
                                                  {Board::cube(4).as_torus(), "king"}}) {
    SCOPED_TRACE(name + " on " + board.str());
    const SearchOutcome fewest = counted_by(
        "frontier", task_of(SearchGoal::dominating, board, name, PieceCount::optimum, 0, count_only));
    const auto first_row = [&on = board, piece = Piece::parse(name)](const Integer& p) {
      return distribution(on, piece, p, {}, using_method("frontier")).front();
    };
    EXPECT_EQ(first_row(fewest.p.value()).safe, 0);
    EXPECT_EQ(first_row(fewest.p.value()).placements, fewest.placements);
    EXPECT_GT(first_row(fewest.p.value() - 1).safe, 0);
  }
}

TEST(FrontierCount, PartsThatNeverMeetMultiply) {
  // The cells with given parities form a board of their own, on which the piece steps like a king.
  const auto placements = [](int n, const std::string& piece) {
    return *counted_by("frontier",
                       task_of(SearchGoal::dominating, Board::cube(n), piece, PieceCount::any, 0, count_only))
                .placements;
  };
  EXPECT_EQ(placements(14, "leaper:2+leaper:2:2"), power(placements(7, "king"), 4));
}

TEST(FrontierCount, AFrontierTooWideIsRefused) {
  const SearchTask task =
      task_of(SearchGoal::dominating, Board::cube(28), "king", PieceCount::any, 0, count_only);
  const Context context = Context().with_max_memory(2U << 20U);
  const std::vector<Plan<SearchOutcome>> plans = counting_plans(task, context);
  ASSERT_EQ(plans.size(), 1U);
  EXPECT_FALSE(affordable(plans.front().cost, Context().with_max_memory(std::uint64_t{1} << 33U)));
  EXPECT_THROW(plans.front().run(context), TooLargeError);
  EXPECT_TRUE(
      counting_plans(task_of(SearchGoal::dominating, Board::cube(40), "king", PieceCount::any), context)
          .empty());
}

TEST(FrontierDistribution, AgreesWithTheDefinition) {
  for (const auto& [board, name] : small_leaper_questions()) {
    for (const Model& model : every_model()) {
      const bool distinct = model.placement() == Placement::distinct;
      for (const int p : {0, 1, 3, distinct ? 8 : 2}) {
        if (distinct && p > board.cell_count()) continue;
        const Piece piece = Piece::parse(name);
        EXPECT_EQ(distribution(board, piece, p, model, using_method("frontier")),
                  distribution(board, piece, p, model, using_method("definition")))
            << PlacementCase{board, piece, p, model}.str();
      }
    }
  }
}

TEST(FrontierDistribution, ItsFirstRowCountsTheDominatingPlacements) {
  const Distribution rows = distribution(Board::cube(7), Piece::parse("king"), 9);
  EXPECT_EQ(rows.front().safe, 0);
  EXPECT_EQ(rows.front().placements, 243856);  // OEIS A347554
}

}  // namespace
}  // namespace safesquares::testing
