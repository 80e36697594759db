// The twin of every counting method: each set of cells is judged from the definitions.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include "board/symmetry.hpp"
#include "placements/count/counting_plans.hpp"
#include "placements/support.hpp"

namespace safesquares::testing {

inline SearchTask task_of(SearchGoal goal, const Board& board, const std::string& piece, PieceCount pieces,
                          int p = 0, SearchWants wants = {}) {
  return {goal, {board, Piece::parse(piece), p, Model()}, pieces, wants};
}

inline SearchOutcome counted_by(const std::string& method, const SearchTask& task) {
  const Context context = using_method(method);
  return choose(counting_plans(task, context), method_names(counting_methods()), context).run(context);
}

/// Lists the placements on a board of up to 64 cells. A placement is a word with a bit for each cell.
class ListedPlacements {
 public:
  explicit ListedPlacements(const Problem& problem) : grid_(problem.board) {
    const AttackTwin twin(problem.board, problem.kinds.front().piece, problem.model.own_cell());
    cells_ = twin.cells();
    for (const std::int64_t cell : cells_) {
      for (const std::int64_t other : twin.attacked_from(cell)) {
        attacked_[static_cast<std::size_t>(cell)] |= std::uint64_t{1} << other;
        attackers_[static_cast<std::size_t>(other)] |= std::uint64_t{1} << cell;
      }
    }
    problem.group().for_each(
        [&](const Symmetry& symmetry) { images_.push_back(images_under(symmetry, grid_)); });
  }

  void expect_right(const SearchTask& task, const SearchOutcome& outcome) const {
    std::vector<std::uint64_t> found;
    list(task, 0, 0, found);
    if (!found.empty() && (task.goal == SearchGoal::safest || task.pieces == PieceCount::optimum)) {
      const auto worth = [&](std::uint64_t set) {
        if (task.goal == SearchGoal::safest) return safe_cells(set);
        return task.goal == SearchGoal::peaceful ? std::popcount(set) : -std::popcount(set);
      };
      const int best = worth(std::ranges::max(found, {}, worth));
      std::erase_if(found, [&](std::uint64_t set) { return worth(set) != best; });
      EXPECT_EQ(task.goal == SearchGoal::safest ? outcome.safe : outcome.p, Integer(std::abs(best)));
    } else {
      EXPECT_FALSE(outcome.p);
    }
    if (task.wants.placements) {
      EXPECT_EQ(outcome.placements, Integer(found.size()));
    }
    if (task.wants.classes) {
      EXPECT_EQ(outcome.classes,
                Integer(std::ranges::count_if(found, [&](auto set) { return is_least_image(set); })));
    }
    if (!outcome.witness) return;
    std::uint64_t witness = 0;
    for (const Cell& cell : *outcome.witness) {
      Point point;
      for (const Integer& coordinate : cell) point.push_back(to_int64(coordinate) - 1);
      witness |= std::uint64_t{1} << grid_.index_of(point);
    }
    EXPECT_TRUE(std::ranges::is_sorted(*outcome.witness));
    EXPECT_EQ(std::ranges::count(found, witness), 1);
  }

 private:
  int safe_cells(std::uint64_t set) const {
    std::uint64_t unsafe = 0;
    for (; set != 0; set &= set - 1) unsafe |= attacked_[static_cast<std::size_t>(std::countr_zero(set))];
    return static_cast<int>(cells_.size()) - std::popcount(unsafe);
  }

  bool is_least_image(std::uint64_t set) const {
    return std::ranges::all_of(images_, [&](const std::vector<std::int64_t>& images) {
      std::uint64_t image = 0;
      for (std::uint64_t left = set; left != 0; left &= left - 1)
        image |= std::uint64_t{1} << images[static_cast<std::size_t>(std::countr_zero(left))];
      return set <= image;
    });
  }

  void list(const SearchTask& task, std::uint64_t set, std::size_t first,
            std::vector<std::uint64_t>& found) const {
    const bool given = task.pieces == PieceCount::given;
    const bool full = given && task.problem.p == std::popcount(set);
    if ((full || !given) && (task.goal != SearchGoal::dominating || safe_cells(set) == 0))
      found.push_back(set);
    for (std::size_t index = first; index < cells_.size() && !full; ++index) {
      const auto cell = static_cast<std::size_t>(cells_[index]);
      if (task.goal != SearchGoal::peaceful || ((attacked_[cell] | attackers_[cell]) & set) == 0)
        list(task, set | std::uint64_t{1} << cell, index + 1, found);
    }
  }

  Grid grid_;
  std::vector<std::int64_t> cells_;
  std::array<std::uint64_t, 64> attacked_{};
  std::array<std::uint64_t, 64> attackers_{};
  std::vector<std::vector<std::int64_t>> images_;
};

/// The method must apply.
inline void expect_as_listed(const std::string& method, const SearchTask& task) {
  SCOPED_TRACE(method + " on " + task.problem.board.str() + (task.problem.board.is_torus() ? " torus" : "") +
               ", goal " + std::to_string(static_cast<int>(task.goal)) + ", p = " + task.problem.p.str());
  ListedPlacements(task.problem).expect_right(task, counted_by(method, task));
}

/// Compares for the optimum, any p, and each p up to `most`.
inline void expect_as_listed_for_each_p(const std::string& method, SearchTask task, int most) {
  for (const PieceCount pieces : {PieceCount::optimum, PieceCount::any}) {
    task.pieces = pieces;
    if (task.goal != SearchGoal::safest) expect_as_listed(method, task);
  }
  task.pieces = PieceCount::given;
  for (; task.problem.p <= std::min<Integer>(most, task.problem.board.cell_count());
       task.problem = task.problem.with_p(task.problem.p + 1))
    expect_as_listed(method, task);
}

}  // namespace safesquares::testing
