// Searches, lists, verdicts and distributions on any board and for any piece or army, against a twin that
// shares none of the product's moves. A forced method must either decline or be right.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "placements/distribution/distribution_plan.hpp"
#include "placements/judge.hpp"
#include "placements/search/bounds.hpp"
#include "placements/search/search_plan.hpp"
#include "placements/support.hpp"

namespace safesquares::testing {
namespace {

/// Every placement of a problem's pieces on distinct cells, judged from the definitions.
class TwinPlacements {
 public:
  explicit TwinPlacements(Problem problem) : problem_(std::move(problem)) {
    for (const Kind& kind : problem_.kinds)
      twins_.emplace_back(problem_.board, kind.piece, problem_.model.own_cell());
  }

  /// For one kind, p may differ from the problem's.
  void list(const Integer& p) {
    kinds_.clear();
    for (std::size_t kind = 0; kind < twins_.size(); ++kind)
      kinds_.insert(kinds_.end(),
                    static_cast<std::size_t>(twins_.size() == 1 ? p : problem_.kinds[kind].count), kind);
    by_safe.clear();
    peaceful.clear();
    CellList cells;
    extend(cells);
  }

  /// The placements of the last list that meet the goal, in lexicographic order.
  const std::vector<CellList>& meeting(SearchGoal goal) {
    if (goal == SearchGoal::peaceful) return peaceful;
    return goal == SearchGoal::safest
               ? std::ranges::find_if(by_safe.rbegin(), by_safe.rend(), has_some)->second
               : by_safe[0];
  }

  PlacementVerdict judge(const CellList& cells) const {
    PlacementVerdict verdict{0, true};
    for (const std::int64_t cell : twins_.front().cells()) {
      bool safe = true;
      for (std::size_t piece = 0; piece < cells.size(); ++piece) {
        if (!twins_[kinds_[piece]].attacks(cells[piece], cell) || is_blocked(cells[piece], cell, cells))
          continue;
        safe = false;
        if (cell != cells[piece] && std::ranges::count(cells, cell) > 0) verdict.peaceful = false;
      }
      if (safe) ++verdict.safe;
    }
    return verdict;
  }

  /// The first placement of each class.
  std::vector<CellList> leaders(std::vector<CellList> placements) const {
    problem_.group().for_each([&](const Symmetry& symmetry) {
      const CellList images = images_under(symmetry, Grid(problem_.board));
      std::erase_if(placements, [&](const CellList& cells) {
        std::set<std::pair<std::size_t, std::int64_t>> image;
        for (std::size_t piece = 0; piece < cells.size(); ++piece)
          image.emplace(kinds_[piece], images[static_cast<std::size_t>(cells[piece])]);
        return std::ranges::lexicographical_compare(image, cells, {},
                                                    [](const auto& piece) { return piece.second; });
      });
    });
    return placements;
  }

  std::map<Integer, std::vector<CellList>> by_safe;
  std::vector<CellList> peaceful;

 private:
  static bool has_some(const std::pair<const Integer, std::vector<CellList>>& row) {
    return !row.second.empty();
  }

  void extend(CellList& cells) {
    if (cells.size() == kinds_.size()) {
      const PlacementVerdict verdict = judge(cells);
      by_safe[verdict.safe].push_back(cells);
      if (verdict.peaceful) peaceful.push_back(cells);
      return;
    }
    const bool ascends = !cells.empty() && kinds_[cells.size()] == kinds_[cells.size() - 1];
    for (const std::int64_t cell : twins_.front().cells()) {
      if ((ascends && cell < cells.back()) || std::ranges::count(cells, cell) > 0) continue;
      cells.push_back(cell);
      extend(cells);
      cells.pop_back();
    }
  }

  /// Under blocking the board has two axes, and no step passes over a cell. So any piece in between blocks.
  bool is_blocked(std::int64_t from, std::int64_t to, const CellList& cells) const {
    if (!problem_.blocking) return false;
    const Point start = twins_.front().point(from);
    const Point end = twins_.front().point(to);
    const std::int64_t steps = std::gcd(end[0] - start[0], end[1] - start[1]);
    for (std::int64_t step = 1; step < steps; ++step) {
      if (std::ranges::count(cells, from + (to - from) / steps * step) > 0) return true;
    }
    return false;
  }

  Problem problem_;
  std::vector<AttackTwin> twins_;
  /// The kind of each piece of a placement.
  std::vector<std::size_t> kinds_;
};

/// Calls compare(context) for "auto" and each method, and counts the methods that do not decline.
template <typename Compare>
void try_each_method(std::span<const std::string_view> methods, std::map<std::string, int>& answered,
                     const Compare& compare) {
  std::vector<std::string> names{"auto"};
  names.insert(names.end(), methods.begin(), methods.end());
  for (const std::string& name : names) {
    SCOPED_TRACE(name);
    try {
      compare(using_method(name).with_threads(1));
      ++answered[name];
    } catch (const InputError&) {
      // The counts show which methods have declined.
    } catch (const TooLargeError&) {
      EXPECT_EQ(name, "local-search");
    }
  }
}

Problem any_problem(RandomQuestions& random, int max_cells, int max_p) {
  const Board board =
      random.number(0, 1) == 0 ? random.any_board(max_cells) : varied_board(random, max_cells);
  const Piece piece = random.any_piece(board.dimension());
  const Model model = random.model().with_placement(Placement::distinct);
  return {board, piece, std::min<Integer>(random.number(1, max_p), board.cell_count()), model};
}

std::string describe_problem(const Problem& problem) {
  std::string text = describe(problem.board) + ", " + model_name(problem.model, {});
  for (const Kind& kind : problem.kinds) text += ", " + kind.count.str() + " " + kind.piece.name();
  return text + (problem.blocking ? ", blocking" : "");
}

std::vector<SearchGoal> goals_for(const Problem& problem) {
  std::vector<SearchGoal> goals{SearchGoal::safest, SearchGoal::dominating};
  if (problem.model == Model()) goals.push_back(SearchGoal::peaceful);
  return goals;
}

void expect_twin_counts(const Problem& problem, const SearchOptions& options, TwinPlacements& twin,
                        const Context& context) {
  const std::vector<CellList>& placements = twin.meeting(options.goal);
  const SearchOutcome outcome = plan_search(problem, options, context).run(context);
  EXPECT_EQ(outcome.placements, placements.size());
  EXPECT_EQ(outcome.classes, twin.leaders(placements).size());
  CellList witness;
  for (const Cell& cell : outcome.witness.value_or(std::vector<Cell>()))
    witness.push_back(Grid(problem.board).index_of(cell));
  EXPECT_EQ(std::ranges::count(placements, witness), placements.empty() ? 0 : 1);
}

void expect_twin_distribution(const Problem& problem, const TwinPlacements& twin, const Context& context) {
  std::map<Integer, Integer> rows;
  for (const DistributionRow& row : plan_distribution(problem, context).run(context))
    rows[row.safe] = row.placements;
  std::map<Integer, Integer> expected;
  for (const auto& [safe, placements] : twin.by_safe) {
    if (!placements.empty()) expected[safe] = placements.size();
  }
  EXPECT_EQ(rows, expected);
}

/// Lists the optimal placements in the twin, and returns their number of pieces, if there are any.
std::optional<Integer> list_optimum(TwinPlacements& twin, SearchGoal goal, const Integer& cells) {
  for (Integer p = 1; p <= cells; ++p) {
    twin.list(p);
    if (goal == SearchGoal::dominating && !twin.meeting(goal).empty()) return p;
    if (goal == SearchGoal::peaceful && twin.peaceful.empty()) {
      twin.list(--p);
      return p;
    }
  }
  return goal == SearchGoal::peaceful ? std::optional(cells) : std::nullopt;
}

TEST(AnyBoard, SearchesForAGivenNumberEqualTheTwin) {
  RandomQuestions random(201);
  std::map<std::string, int> answered;
  int asked = 0;
  for (int round = 0; round < 60 && !HasFailure(); ++round) {
    const Problem problem = any_problem(random, 12, 4);
    SCOPED_TRACE(describe_problem(problem));
    TwinPlacements twin(problem);
    twin.list(problem.p);
    for (const SearchGoal goal : goals_for(problem)) {
      const SearchOptions options{goal, PieceCount::given, problem.p};
      ++asked;
      try_each_method(search_methods(), answered,
                      [&](const Context& context) { expect_twin_counts(problem, options, twin, context); });
      EXPECT_EQ(plan_listing(problem, options, Listing::placements, {}).run({}), twin.meeting(goal));
      EXPECT_EQ(plan_listing(problem, options, Listing::classes, {}).run({}),
                twin.leaders(twin.meeting(goal)));
    }
  }
  for (const char* general : {"auto", "branch-and-bound", "portable", "definition"})
    EXPECT_EQ(answered[general], asked) << general;
}

TEST(AnyBoard, OptimaAndTheirBoundsAgreeWithTheTwin) {
  RandomQuestions random(202);
  std::map<std::string, int> answered;
  int asked = 0;
  for (int round = 0; round < 50 && !HasFailure(); ++round) {
    const Problem problem = any_problem(random, 9, 1).with_p(0);
    SCOPED_TRACE(describe_problem(problem));
    TwinPlacements twin(problem);
    for (const SearchGoal goal : goals_for(problem)) {
      if (goal == SearchGoal::safest) continue;
      const std::optional<Integer> optimum = list_optimum(twin, goal, problem.board.cell_count());
      ++asked;
      try_each_method(search_methods(), answered, [&](const Context& context) {
        EXPECT_EQ(plan_search(problem, {goal, PieceCount::optimum, 0, {false, false, true}}, context)
                      .run(context)
                      .p,
                  optimum);
        expect_twin_counts(problem, {goal, PieceCount::optimum}, twin, context);
      });
      SearchOutcome bounds;
      add_plain_bounds({goal, problem, PieceCount::optimum}, bounds);
      EXPECT_TRUE(optimum ? bounds.lower <= optimum && bounds.upper.value_or(*optimum) >= optimum
                          : !bounds.upper);
    }
  }
  for (const char* general : {"auto", "branch-and-bound", "linear-programming", "portable", "definition"})
    EXPECT_EQ(answered[general], asked) << general;
}

TEST(AnyBoard, DistributionsAndVerdictsEqualTheTwin) {
  constexpr int rounds = 100;
  RandomQuestions random(203);
  std::map<std::string, int> answered;
  for (int round = 0; round < rounds && !HasFailure(); ++round) {
    const Problem problem = any_problem(random, round % 2 == 0 ? 12 : 24, round % 2 == 0 ? 6 : 2);
    SCOPED_TRACE(describe_problem(problem));
    TwinPlacements twin(problem);
    twin.list(problem.p);
    try_each_method(distribution_methods(), answered,
                    [&](const Context& context) { expect_twin_distribution(problem, twin, context); });
    for (const auto& [safe, placements] : twin.by_safe) {
      for (const char* method : {"auto", "definition"})
        EXPECT_EQ(plan_verdict(problem, placements.back(), using_method(method)).run({}),
                  twin.judge(placements.back()));
    }
  }
  for (const char* general : {"auto", "subsets", "portable", "definition"})
    EXPECT_EQ(answered[general], rounds) << general;
}

TEST(AnyBoard, ArmiesEqualTheTwin) {
  const std::vector<std::string> blockable{"rook",           "bishop",  "king", "step:1:1+step:-1:1",
                                           "ray:0:1+knight", "ray:-1:1"};
  RandomQuestions random(204);
  int compared = 0;
  for (int round = 0; round < 60 && !HasFailure(); ++round) {
    const bool blocking = round % 2 == 0;
    const Board board = blocking ? Board::box({3, random.number(2, 4)}).without({{random.number(1, 3), 2}})
                                 : random.any_board(10);
    const auto draw = [&] {
      return blocking ? Piece::parse(blockable[static_cast<std::size_t>(random.number(0, 5))])
                      : random.any_piece(board.dimension());
    };
    const std::vector<Kind> kinds{
        {draw(), random.number(0, 2)}, {draw(), random.number(1, 2)}, {draw(), round % 3 / 2}};
    if (kinds[0].count + kinds[1].count + kinds[2].count > std::min<Integer>(4, board.cell_count())) continue;
    const Problem army(board, kinds, random.model().with_placement(Placement::distinct), blocking);
    SCOPED_TRACE(describe_problem(army));
    ++compared;
    TwinPlacements twin(army);
    twin.list(army.p);
    expect_twin_distribution(army, twin, {});
    for (const auto& [safe, placements] : twin.by_safe)
      EXPECT_EQ(plan_verdict(army, placements.back(), {}).run({}), twin.judge(placements.back()));
    for (const SearchGoal goal : goals_for(army)) {
      expect_twin_counts(army, {goal}, twin, {});
      EXPECT_EQ(plan_listing(army, {goal}, Listing::placements, {}).run({}), twin.meeting(goal));
    }
  }
  EXPECT_GT(compared, 40);
}

}  // namespace
}  // namespace safesquares::testing
