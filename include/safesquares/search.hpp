#pragma once

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "safesquares/board.hpp"
#include "safesquares/context.hpp"
#include "safesquares/errors.hpp"
#include "safesquares/model.hpp"
#include "safesquares/numbers.hpp"
#include "safesquares/piece.hpp"

namespace safesquares {

struct SearchResult {
  /// The number of pieces. Empty when no placement dominates the board.
  std::optional<Integer> p;
  /// The cells that each placement leaves safe. Empty for `search_peaceful`, and when `p` is.
  std::optional<Integer> safe;
  Integer placements;
  /// Placements up to the board's rotations and reflections; a torus's translations are not among them.
  Integer classes;
  /// False only in `SearchInterrupted`: a better placement may exist, and the counts are lower bounds.
  bool proven = false;
  /// One of the placements, its cells ascending. It is the same for any number of threads.
  std::vector<Cell> witness;
  friend bool operator==(const SearchResult&, const SearchResult&) = default;
};

/// What a stop request throws once a search is under way.
class SearchInterrupted : public Interrupted {
 public:
  explicit SearchInterrupted(SearchResult best) : best_(std::make_shared<SearchResult>(std::move(best))) {}
  /// The best that had been found.
  const SearchResult& best() const { return *best_; }

 private:
  std::shared_ptr<const SearchResult> best_;
};

// Searches put pieces on distinct cells, and throw `InputError` for `Placement::independent`.

/// The placements of p pieces that leave the most cells safe.
SearchResult search_safest(const Board& board, const Piece& piece, const Integer& p, const Model& model = {},
                           const Context& context = {});

/// The placements of the fewest pieces that leave no cell safe.
SearchResult search_dominating(const Board& board, const Piece& piece, const Model& model = {},
                               const Context& context = {});

/// The placements of p pieces in which none attacks another. `OwnCell::ignored` has no meaning here, and
/// throws `InputError`.
SearchResult search_peaceful(const Board& board, const Piece& piece, const Integer& p,
                             const Model& model = {}, const Context& context = {});

}  // namespace safesquares
