// Every kind of task against the brute-force twin, and against published values.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "placements/judge.hpp"
#include "placements/search/search_plan.hpp"
#include "placements/support.hpp"

namespace safesquares::testing {
namespace {

constexpr SearchWants only_witness{false, false, true};

SearchOutcome outcome_of(const PlacementCase& asked, const SearchOptions& options,
                         const std::string& method = "auto") {
  return search_placements(asked.board, asked.piece, options, asked.model, using_method(method));
}

void expect_witness_holds(const PlacementCase& asked, SearchGoal goal, const SearchOutcome& outcome) {
  if (!outcome.witness) return;
  const PlacementVerdict verdict =
      judge_placement(asked.board, asked.piece, *outcome.witness, asked.model, using_method("definition"));
  EXPECT_TRUE(goal == SearchGoal::peaceful ? verdict.peaceful : verdict.safe == outcome.safe) << asked.str();
  EXPECT_EQ(outcome.p.value_or(outcome.witness->size()), outcome.witness->size());
}

std::string summary_of(const SearchOutcome& outcome) {
  std::string text = outcome.witness ? "found" : "none";
  for (const auto& value :
       {outcome.p, outcome.safe, outcome.placements, outcome.classes, outcome.lower, outcome.upper})
    text += " " + value.value_or(-1).str();
  return text + (outcome.proven ? "" : " unproven");
}

void expect_outcome_of_twin(const PlacementCase& asked, SearchOptions options) {
  SearchOutcome twin = outcome_of(asked, options, "definition");
  for (const SearchWants wants : {SearchWants{}, only_witness}) {
    options.wants = wants;
    if (!wants.placements) twin.placements = twin.classes = std::nullopt;
    std::vector<std::string> methods{"auto", "branch-and-bound"};
    const bool relaxes = options.goal != SearchGoal::safest && options.pieces != PieceCount::any;
    if (relaxes) methods.emplace_back("linear-programming");
    for (const std::string& method : methods) {
      const SearchOutcome outcome = outcome_of(asked, options, method);
      ASSERT_EQ(summary_of(outcome), summary_of(twin))
          << method << ", goal " << static_cast<int>(options.goal) << ", pieces "
          << static_cast<int>(options.pieces) << ": " << asked.str();
      expect_witness_holds(asked, options.goal, outcome);
    }
  }
}

std::vector<SearchOptions> every_task(const PlacementCase& asked) {
  std::vector<SearchOptions> tasks{{SearchGoal::safest, PieceCount::given, asked.p}};
  for (const PieceCount pieces : {PieceCount::given, PieceCount::optimum, PieceCount::any}) {
    tasks.push_back({SearchGoal::dominating, pieces, asked.p});
    if (asked.model == Model()) tasks.push_back({SearchGoal::peaceful, pieces, asked.p});
  }
  return tasks;
}

PlacementCase on_cube(const std::string& piece, int n, int k = 2) {
  return {Board::cube(n, k), Piece::parse(piece), 0, {}};
}

TEST(Outcome, EveryTaskEqualsItsTwin) {
  RandomQuestions random(141);
  for (int round = 0; round < 80 && !HasFailure(); ++round) {
    const PlacementCase asked = random_case(random, 12, 6000, true);
    for (const SearchOptions& options : every_task(asked)) expect_outcome_of_twin(asked, options);
  }
}

TEST(Outcome, TheTwoTreesAgreeOnLargerBoards) {
  RandomQuestions random(142);
  int compared = 0;
  for (int round = 0; round < 60 && !HasFailure(); ++round) {
    const PlacementCase asked = random_case(random, 28, 1, true);
    for (const SearchGoal goal : {SearchGoal::dominating, SearchGoal::peaceful}) {
      if (goal == SearchGoal::peaceful && asked.model != Model()) continue;
      const SearchOutcome by_bits = outcome_of(asked, {goal, PieceCount::optimum}, "branch-and-bound");
      if (by_bits.placements > 3000) continue;
      ++compared;
      EXPECT_EQ(summary_of(outcome_of(asked, {goal, PieceCount::optimum}, "linear-programming")),
                summary_of(by_bits))
          << asked.str();
    }
  }
  EXPECT_GT(compared, 60);
}

TEST(Outcome, ListsEqualTheirTwinsAndTheirCounts) {
  RandomQuestions random(143);
  for (int round = 0; round < 60 && !HasFailure(); ++round) {
    const PlacementCase asked = random_case(random, 10, 6000, true);
    for (const SearchOptions& options : every_task(asked)) {
      const auto list = [&](Listing listing, const std::string& method) {
        return plan_listing(Problem(asked.board, asked.piece, asked.model), options, listing,
                            using_method(method))
            .run(using_method(method));
      };
      const SearchOutcome counted = outcome_of(asked, options, "definition");
      const auto placements = list(Listing::placements, "auto");
      EXPECT_EQ(placements, list(Listing::placements, "definition")) << asked.str();
      if (options.goal != SearchGoal::safest && options.pieces != PieceCount::any) {
        EXPECT_EQ(placements, list(Listing::placements, "linear-programming")) << asked.str();
      }
      EXPECT_EQ(placements.size(), counted.placements);
      EXPECT_EQ(list(Listing::classes, "auto").size(), counted.classes);
    }
  }
}

TEST(Outcome, JudgingByStepsEqualsItsTwin) {
  RandomQuestions random(144);
  for (int round = 0; round < 400; ++round) {
    const PlacementCase asked = random_case(random, 150, 1, true);
    const Grid grid(asked.board);
    std::vector<Cell> cells;
    for (std::int64_t cell = random.number(0, 9); cell < grid.size(); cell += random.number(1, 50))
      cells.push_back(grid.cell_at(cell));
    EXPECT_EQ(judge_placement(asked.board, asked.piece, cells, asked.model),
              judge_placement(asked.board, asked.piece, cells, asked.model, using_method("definition")))
        << asked.str();
  }
  const Board huge = Board::cube(1'000'000'000);
  EXPECT_EQ(judge_placement(huge, Piece::parse("knight"), {{1, 1}, {2, 3}}),
            (PlacementVerdict{huge.cell_count() - 8, false}));
  EXPECT_THROW(judge_placement(huge, Piece::parse("knight"), {{1, 1}, {1, 1}}), InputError);
}

// OEIS A006075 and A103315.
TEST(Outcome, CountsThePublishedDominatingKnights) {
  constexpr std::array pieces{12, 14, 16, 21};
  constexpr std::array placements{2, 2, 4, 800};
  for (int n = 8; n <= 11; ++n) {
    const SearchOutcome outcome =
        outcome_of(on_cube("knight", n), {SearchGoal::dominating, PieceCount::optimum}, "linear-programming");
    EXPECT_EQ(outcome.p, pieces.at(n - 8));
    EXPECT_EQ(outcome.placements, placements.at(n - 8));
  }
}

// OEIS A068940, A133791 and A060439.
TEST(Outcome, FindsOtherPublishedValues) {
  constexpr std::array most{1, 1, 4, 7, 13};
  for (int n = 1; n <= 5; ++n) {
    EXPECT_EQ(outcome_of(on_cube("queen+unicorn", n, 3),
                         {SearchGoal::peaceful, PieceCount::optimum, 0, only_witness})
                  .p,
              most.at(n - 1));
  }
  EXPECT_EQ(outcome_of(on_cube("king", 4), {SearchGoal::dominating, PieceCount::any}, "branch-and-bound")
                .placements,
            50625);
  EXPECT_EQ(
      outcome_of(on_cube("line-rook", 3, 4), {SearchGoal::dominating, PieceCount::optimum, 0, only_witness})
          .p,
      9);
}

TEST(Outcome, FindsThePublishedCoveringCodes) {
  for (const auto& [n, k, p] : {std::array{4, 4, 24}, std::array{3, 5, 27}}) {
    const PlacementCase asked = on_cube("line-rook", n, k);
    const SearchOutcome outcome =
        outcome_of(asked, {SearchGoal::dominating, PieceCount::given, p, only_witness});
    ASSERT_TRUE(outcome.witness);
    expect_witness_holds(asked, SearchGoal::dominating, outcome);
  }
}

TEST(Outcome, PlacesManyPeacefulPiecesOnLargeBoards) {
  struct Wanted {
    PlacementCase asked;
    int p;
  };
  for (const auto& [asked, p] : {Wanted{on_cube("queen", 1000), 1000},
                                 {on_cube("bishop", 300), 598},
                                 {on_cube("queen+knight", 300), 300},
                                 {on_cube("nightrider", 300), 300},
                                 {on_cube("line-rook", 41, 3), 41 * 41},
                                 {on_cube("knight", 1'000'000'000), 50},
                                 {on_cube("hyper-queen", 1000, 3), 20}}) {
    const SearchOutcome outcome =
        outcome_of(asked, {SearchGoal::peaceful, PieceCount::given, p, only_witness});
    ASSERT_EQ(outcome.witness.value_or(std::vector<Cell>()).size(), p) << asked.str();
    const Problem problem(asked.board, asked.piece, p, {});
    EXPECT_TRUE(plan_verdict(problem, cell_numbers(asked.board, *outcome.witness), using_method("definition"),
                             {.safe = false})
                    .run({})
                    .peaceful);
  }
  EXPECT_EQ(summary_of(outcome_of(on_cube("queen", 1000),
                                  {SearchGoal::peaceful, PieceCount::given, 1001, only_witness})),
            "none 1001 -1 -1 -1 -1 -1");
  EXPECT_EQ(outcome_of(on_cube("queen", 400), {SearchGoal::peaceful, PieceCount::optimum, 0, only_witness}).p,
            400);
  // One colour of the board.
  EXPECT_EQ(outcome_of(on_cube("knight", 31), {SearchGoal::peaceful, PieceCount::optimum, 0, only_witness}).p,
            481);
}

TEST(Outcome, MorePiecesThanCellsHaveNoPlacement) {
  for (const SearchGoal goal : {SearchGoal::peaceful, SearchGoal::dominating}) {
    EXPECT_EQ(summary_of(outcome_of(on_cube("queen", 1), {goal, PieceCount::given, 3})),
              "none 3 -1 0 0 -1 -1");
  }
  EXPECT_THROW(outcome_of(on_cube("queen", 1), {SearchGoal::safest, PieceCount::given, 3}), InputError);
}

TEST(Outcome, ATimeLimitGivesTrueBoundsAndNoCount) {
  // The fewest lie from 71 to 73 (OEIS A004044).
  const PlacementCase rooks = on_cube("line-rook", 3, 6);
  const SearchOutcome outcome = outcome_of(rooks, {SearchGoal::dominating, PieceCount::optimum, 0, {}, 0.5});
  EXPECT_FALSE(outcome.proven || outcome.placements || outcome.classes);
  EXPECT_LE(outcome.lower.value_or(0), 73);
  EXPECT_GE(outcome.upper.value_or(71), 71);
  EXPECT_EQ(outcome.upper, outcome.p);
  expect_witness_holds(rooks, SearchGoal::dominating, outcome);

  const SearchOptions roomy{SearchGoal::dominating, PieceCount::optimum, 0, {}, 1e9};
  EXPECT_EQ(summary_of(outcome_of(on_cube("queen", 7), roomy)), "found 4 0 86 13 4 4");
  EXPECT_THROW(outcome_of(rooks, {SearchGoal::dominating, PieceCount::optimum, 0, {}, 0}), InputError);
}

TEST(Outcome, AListThatIsTooLongIsRefusedBeforeItStarts) {
  const auto plan = plan_listing(Problem(Board::cube(15), Piece::parse("rook"), Model()),
                                 {SearchGoal::peaceful, PieceCount::given, 15}, Listing::placements, {});
  EXPECT_GT(plan.cost.bytes, approximate(factorial(15)));
}

TEST(Outcome, OnePieceNeedsLittleMemory) {
  const auto plan = plan_search(Problem(Board::cube(200), Piece::parse("queen"), Model()),
                                {SearchGoal::safest, PieceCount::given, 1}, {});
  // Two matrices of 200 MB are what it holds.
  EXPECT_GT(plan.cost.bytes, 4e8);
  EXPECT_LT(plan.cost.bytes, 8e8);
}

TEST(Outcome, IsTheSameOnAnyThreads) {
  for (const SearchGoal goal : {SearchGoal::dominating, SearchGoal::peaceful}) {
    const PlacementCase asked = on_cube("nightrider", 9);
    const SearchOptions options{goal, PieceCount::optimum, 0, only_witness};
    EXPECT_EQ(search_placements(asked.board, asked.piece, options, {}, Context().with_threads(1)),
              outcome_of(asked, options));
  }
}

}  // namespace
}  // namespace safesquares::testing
