#include "safesquares/search.hpp"

#include <array>

#include "placements/branch_and_bound.hpp"
#include "placements/definition.hpp"

namespace safesquares {
namespace {

SearchResult search_for(SearchGoal goal, const Board& board, const Piece& piece, const Integer& p,
                        const Model& model, const Context& context) {
  return execute(plan_search(goal, board, piece, p, model, context), context, "the search",
                 try_smaller_search(goal));
}

}  // namespace

std::string_view try_smaller_search(SearchGoal goal) {
  return goal == SearchGoal::dominating ? try_smaller_board : try_simulating;
}

std::span<const std::string_view> search_methods() {
  static constexpr std::array<std::string_view, 3> methods{"branch-and-bound", "portable", "definition"};
  return methods;
}

Plan<SearchResult> plan_search(SearchGoal goal, const Board& board, const Piece& piece, const Integer& p,
                               const Model& model, const Context& context) {
  if (model.placement() == Placement::independent) {
    throw InputError(
        "independent placement has no meaning in a search, which tries distinct cells; leave it out");
  }
  if (goal == SearchGoal::peaceful && model.own_cell() == OwnCell::ignored) {
    throw InputError(
        "ignoring a piece's own cell has no meaning for peaceful placements, which count no safe cells; "
        "leave it out");
  }
  const PlacementProblem problem(board, piece, p, model);
  if (context.method() == "definition") return plan_search_by_definition(goal, problem, context);
  if (goal == SearchGoal::dominating || p > 0) return plan_branch_and_bound(goal, problem, context);
  SearchResult empty_board{p, {}, 1, 1, true, {}};
  if (goal == SearchGoal::safest) empty_board.safe = board.cell_count();
  return {"branch-and-bound", {}, [=](const Context& /*running*/) { return empty_board; }};
}

SearchResult search_safest(const Board& board, const Piece& piece, const Integer& p, const Model& model,
                           const Context& context) {
  return search_for(SearchGoal::safest, board, piece, p, model, context);
}

SearchResult search_dominating(const Board& board, const Piece& piece, const Model& model,
                               const Context& context) {
  return search_for(SearchGoal::dominating, board, piece, 0, model, context);
}

SearchResult search_peaceful(const Board& board, const Piece& piece, const Integer& p, const Model& model,
                             const Context& context) {
  return search_for(SearchGoal::peaceful, board, piece, p, model, context);
}

}  // namespace safesquares
