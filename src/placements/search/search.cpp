#include "safesquares/search.hpp"

#include <utility>

#include "placements/judge.hpp"
#include "placements/search/search_plan.hpp"

namespace safesquares {
namespace {

SearchResult result_of(const SearchOutcome& outcome) {
  return {outcome.p,
          outcome.safe,
          outcome.placements.value_or(0),
          outcome.classes.value_or(0),
          outcome.proven,
          outcome.witness.value_or(std::vector<Cell>())};
}

}  // namespace

SearchInterrupted::SearchInterrupted(SearchResult best)
    : best_(std::make_shared<SearchResult>(std::move(best))),
      outcome_(std::make_shared<SearchOutcome>(SearchOutcome{
          best_->p, best_->safe, best_->placements, best_->classes, best_->witness, {}, {}, best_->proven})) {
}

SearchInterrupted SearchInterrupted::with_outcome(SearchOutcome outcome) {
  outcome.proven = false;
  SearchInterrupted stopped(result_of(outcome));
  stopped.outcome_ = std::make_shared<SearchOutcome>(std::move(outcome));
  return stopped;
}

SearchOutcome search_placements(const Board& board, const Piece& piece, const SearchOptions& options,
                                const Model& model, const Context& context) {
  return execute(plan_search(Problem(board, piece, model), options, context), context, "the search");
}

void list_placements(const Board& board, const Piece& piece, const SearchOptions& options, Listing listing,
                     const std::function<void(const std::vector<Cell>&)>& visit, const Model& model,
                     const Context& context) {
  for (const CellList& cells :
       execute(plan_listing(Problem(board, piece, model), options, listing, context), context, "the list")) {
    context.throw_if_stopped();
    visit(cells_at(Grid(board), cells));
  }
}

SearchResult search_safest(const Board& board, const Piece& piece, const Integer& p, const Model& model,
                           const Context& context) {
  return result_of(
      search_placements(board, piece, {SearchGoal::safest, PieceCount::given, p}, model, context));
}

SearchResult search_dominating(const Board& board, const Piece& piece, const Model& model,
                               const Context& context) {
  return result_of(
      search_placements(board, piece, {SearchGoal::dominating, PieceCount::optimum}, model, context));
}

SearchResult search_peaceful(const Board& board, const Piece& piece, const Integer& p, const Model& model,
                             const Context& context) {
  return result_of(
      search_placements(board, piece, {SearchGoal::peaceful, PieceCount::given, p}, model, context));
}

}  // namespace safesquares
