// BRIDGE: delete this file once nothing calls these with `armies::`, or with a board and a piece.
#include "placements/distribution/distribution_plan.hpp"
#include "placements/judge.hpp"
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

namespace armies {

Plan<Distribution> plan_distribution(const Problem& army, const Context& context) {
  return safesquares::plan_distribution(army, context);
}

Plan<Rational> plan_chance_by_listing(const Problem& army, const Cell& cell, const Context& context) {
  return safesquares::plan_chance_by_listing(army, cell, context);
}

Plan<PlacementVerdict> plan_verdict(const Problem& army, const CellList& cells) {
  return safesquares::plan_verdict(army, cells, Context());
}

}  // namespace armies
}  // namespace safesquares
