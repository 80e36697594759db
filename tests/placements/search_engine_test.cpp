// Local search finds the optimum of a small board at once, which hides the parts that would otherwise find
// it.
#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "base/matching.hpp"
#include "placements/judge.hpp"
#include "placements/search/bounds.hpp"
#include "placements/search/branch_and_bound.hpp"
#include "placements/search/local_search.hpp"
#include "placements/search/methods.hpp"
#include "placements/search/relaxed_search.hpp"
#include "placements/search/search_plan.hpp"
#include "placements/support.hpp"

namespace safesquares::testing {
namespace {

std::optional<Integer> optimum_by_definition(const PlacementCase& asked, SearchGoal goal) {
  const SearchOptions options{goal, goal == SearchGoal::safest ? PieceCount::given : PieceCount::optimum,
                              asked.p};
  return search_placements(asked.board, asked.piece, options, asked.model, using_method("definition")).lower;
}

bool bit_sets_find(SearchGoal goal, const SearchSpace& space, SearchTarget target) {
  WorkCounter work({}, 0);
  SearchFindings findings;
  target.mode = SearchMode::first;
  run_branch_and_bound(goal, space, target, findings, work);
  return !findings.witness.empty();
}

void expect_trees_turn_at(SearchGoal goal, const Problem& problem, const SearchSpace& space,
                          std::size_t optimum) {
  const bool dominating = goal == SearchGoal::dominating;
  const std::size_t better = dominating ? optimum - 1 : optimum + 1;
  EXPECT_TRUE(bit_sets_find(goal, space, {optimum}));
  EXPECT_FALSE(better > 0 && bit_sets_find(goal, space, {better}));

  const RelaxedSearch relaxed(covering_lp(goal, space.graph(), problem).value(), {});
  const std::int64_t objective = (dominating ? 1 : -1) * static_cast<std::int64_t>(optimum);
  WorkCounter work({}, 0);
  EXPECT_LE(relaxed.least_objective(), objective);
  EXPECT_EQ(relaxed.find(objective, work).value_or(Vertices()).size(), optimum);
  EXPECT_FALSE(relaxed.find(objective - 1, work));
}

TEST(Engines, EstimateTheirOwnWork) {
  struct Case {
    SearchGoal goal;
    int n;
    int p;
  };
  // With few peaceful queens, most of the work lies under the branch that leaves a row empty.
  for (const auto& [goal, n, p] : {Case{SearchGoal::peaceful, 18, 4}, Case{SearchGoal::peaceful, 13, 13},
                                   Case{SearchGoal::dominating, 9, 6}}) {
    const Problem problem(Board::cube(n), Piece::parse("queen"), p, {});
    const SearchSpace space(attack_graph(problem, {}), Grid(problem.board));
    const SearchTarget target{static_cast<std::size_t>(p)};
    WorkCounter work({}, 0);
    SearchFindings findings;
    run_branch_and_bound(goal, space, target, findings, work);
    const double counted = static_cast<double>(work.ticks()) * seconds_per_tick;
    const TreeEstimate estimate = estimate_branch_and_bound(goal, space, target, {});
    EXPECT_NEAR(std::log2(estimate.seconds / counted), 0, 2) << n;
    if (goal == SearchGoal::peaceful) {
      EXPECT_NEAR(std::log2(estimate.placements / findings.placements.convert_to<double>()), 0, 2) << n;
    }
  }
}

TEST(Engines, TheRelaxationIsNotTakenForCountlessPlacements) {
  const SearchOptions fewest{SearchGoal::dominating, PieceCount::optimum};
  for (const int n : {13, 14, 16})
    EXPECT_EQ(plan_search(Problem(Board::cube(n), Piece::parse("king"), Model()), fewest, {}).method,
              "frontier")
        << n;
}

TEST(Engines, FindTheOptimumAndRuleOutBetter) {
  RandomQuestions random(145);
  for (int round = 0; round < 200 && !HasFailure(); ++round) {
    const PlacementCase asked = random_case(random, 13, 3000, true);
    SCOPED_TRACE(asked.str());
    const Problem problem(asked.board, asked.piece, asked.p, asked.model);
    const SearchSpace space(attack_graph(problem, {}), Grid(asked.board));
    if (const auto fewest = optimum_by_definition(asked, SearchGoal::dominating)) {
      expect_trees_turn_at(SearchGoal::dominating, problem, space, static_cast<std::size_t>(*fewest));
      EXPECT_LE(domination_bound(space.graph(), problem, {}), *fewest);
    }
    if (asked.p > 0) {
      const auto safe = static_cast<std::size_t>(optimum_by_definition(asked, SearchGoal::safest).value());
      EXPECT_TRUE(bit_sets_find(SearchGoal::safest, space, {static_cast<std::size_t>(asked.p), safe}));
      EXPECT_FALSE(bit_sets_find(SearchGoal::safest, space, {static_cast<std::size_t>(asked.p), safe + 1}));
      EXPECT_GE(safe_cells_bound(space.graph(), problem), safe);
    }
    if (asked.model != Model()) continue;
    const auto most = static_cast<std::size_t>(optimum_by_definition(asked, SearchGoal::peaceful).value());
    expect_trees_turn_at(SearchGoal::peaceful, problem, space, most);
    EXPECT_EQ(max_peaceful_by_matching(space.graph(), {}).value_or(Vertices(most)).size(), most);
  }
}

TEST(Engines, AgreeWithTheDefinitionOnAnyBoardAndPiece) {
  RandomQuestions random(148);
  int compared = 0;
  for (int round = 0; round < 150 && !HasFailure(); ++round) {
    const Board board = random.any_board(11);
    const Model model = distinct_models().at(round % 2);
    const PlacementCase asked{board, random.any_piece(board.dimension()), 0, model};
    SCOPED_TRACE(asked.piece.name() + " on " + describe(board));
    const Problem problem(board, asked.piece, model);
    const SearchSpace space(attack_graph(problem, {}), Grid(board));
    if (const auto fewest = optimum_by_definition(asked, SearchGoal::dominating)) {
      ++compared;
      expect_trees_turn_at(SearchGoal::dominating, problem, space, static_cast<std::size_t>(*fewest));
      EXPECT_LE(domination_bound(space.graph(), problem, {}), *fewest);
    }
    if (model != Model()) continue;
    const auto most = static_cast<std::size_t>(optimum_by_definition(asked, SearchGoal::peaceful).value());
    expect_trees_turn_at(SearchGoal::peaceful, problem, {conflict_graph(problem, {}), Grid(board)}, most);
  }
  EXPECT_GT(compared, 80);
}

TEST(Engines, APerfectMatchingUndoesAGreedyChoice) {
  // On the path 0 - 1 - 2 - 3, the first edge lies in no perfect matching.
  const std::vector<MatchingEdge> path{{1, 2}, {2, 3}, {0, 1}};
  EXPECT_EQ(perfect_matching(4, path, {}), (std::vector{2, 1}));
  const std::vector<MatchingEdge> star{{0, 1}, {0, 2}, {0, 3}};
  EXPECT_FALSE(perfect_matching(4, star, {}));
}

TEST(Engines, NoPlacementBeatsABoundFromATheorem) {
  const auto expect_bound = [](const std::string& piece, const Board& board, std::size_t bound) {
    const Problem problem(board, Piece::parse(piece), 0, {});
    const SearchSpace space(attack_graph(problem, {}), Grid(board));
    EXPECT_EQ(domination_bound(space.graph(), problem, {}), bound) << piece;
    EXPECT_FALSE(bit_sets_find(SearchGoal::dominating, space, {bound - 1})) << piece;
  };
  expect_bound("queen", Board::cube(11), 5);
  expect_bound("bishop", Board::cube(7), 7);
  expect_bound("rook", Board::box({6, 7}), 6);
  expect_bound("line-rook", Board::cube(4, 3), 8);
}

TEST(Engines, AnyPricesGiveATrueBound) {
  const Problem problem(Board::cube(5), Piece::parse("queen"), 0, {});
  RandomStream random(7);
  // Three queens dominate this board, and five are peaceful.
  for (const auto& [goal, objective] :
       {std::pair{SearchGoal::dominating, 3}, std::pair{SearchGoal::peaceful, -5}}) {
    const CoveringLp lp = covering_lp(goal, attack_graph(problem, {}), problem).value();
    for (const double scale : {0.05, 0.2, 1.0, -1.0, 1e300, std::nan("")}) {
      std::vector<double> prices(lp.rows.size());
      for (double& price : prices) price = scale * random.unit();
      DualBound bound;
      bound.compute(lp, std::vector(25, Choice::open), prices);
      EXPECT_LE(bound.objective, objective * DualBound::one);
    }
  }
}

TEST(Engines, RandomGroupsKeepTheAttacks) {
  RandomQuestions questions(146);
  for (std::uint64_t round = 0; round < 300; ++round) {
    PlacementCase asked = random_case(questions, 70, 1, true);
    if (round % 2 == 0) asked.piece = Piece::parse(round % 4 == 0 ? "line-rook" : "hyper-rook");
    const Problem problem(asked.board, asked.piece, 0, {});
    const AttackTwin twin(asked.board, asked.piece);
    RandomStream random(round);
    double ticks = 0;
    const std::vector<std::size_t> leaders =
        random_group_orbits(Grid(asked.board), problem.moves, random, ticks);
    const auto attacked_orbits = [&](std::size_t cell) {
      std::multiset<std::size_t> orbits;
      for (const std::int64_t other : twin.attacked_from(static_cast<std::int64_t>(cell)))
        orbits.insert(leaders[static_cast<std::size_t>(other)]);
      return orbits;
    };
    for (std::size_t cell = 0; cell < leaders.size(); ++cell)
      ASSERT_EQ(attacked_orbits(cell), attacked_orbits(leaders[cell])) << asked.str();
  }
}

TEST(Engines, MinConflictsKeepsToPeaceOnAnyBox) {
  RandomQuestions random(147);
  int compared = 0;
  for (std::uint64_t round = 0; round < 300; ++round) {
    const PlacementCase asked = random_case(random, 14, 1, true);
    const Problem problem(asked.board, asked.piece, 0, {});
    const auto plan = (support::steps | Feature::box).includes(problem.features())
                          ? plan_direct_placement({SearchGoal::peaceful, problem, PieceCount::optimum}, {})
                          : std::nullopt;
    if (!plan) continue;
    ++compared;
    const SearchOutcome outcome = plan->run({});
    const CellList cells = cell_numbers(asked.board, outcome.witness.value());
    EXPECT_FALSE(cells.empty());
    EXPECT_TRUE(plan_verdict(problem, cells, using_method("definition")).run({}).peaceful) << asked.str();
    EXPECT_GE(outcome.upper, optimum_by_definition({asked.board, asked.piece, 0, {}}, SearchGoal::peaceful))
        << asked.str();
  }
  EXPECT_GT(compared, 30);
}

}  // namespace
}  // namespace safesquares::testing
