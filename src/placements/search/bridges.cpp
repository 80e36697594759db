// BRIDGE: delete this file once nothing calls these with a board and a piece.
#include "placements/distribution/distribution_plan.hpp"
#include "placements/search/search_plan.hpp"

namespace safesquares {

Plan<SearchOutcome> plan_search(const Board& board, const Piece& piece, const SearchOptions& options,
                                const Model& model, const Context& context) {
  return plan_search(Problem(board, piece, model), options, context);
}

Plan<Distribution> plan_distribution(const Board& board, const Piece& piece, const Integer& p,
                                     const Model& model, const Context& context) {
  return plan_distribution(Problem(board, piece, p, model), context);
}

}  // namespace safesquares
