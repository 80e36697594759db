#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "safesquares/board.hpp"
#include "safesquares/context.hpp"
#include "safesquares/errors.hpp"
#include "safesquares/model.hpp"
#include "safesquares/numbers.hpp"
#include "safesquares/piece.hpp"

namespace safesquares {

enum class SearchGoal {
  safest,      ///< The placements of p pieces that leave the most cells safe.
  dominating,  ///< The placements that leave no cell safe.
  peaceful,    ///< The placements in which no piece attacks another.
};

/// How many pieces the placements have. The goal `safest` takes only `given`.
enum class PieceCount {
  given,    ///< Exactly p.
  optimum,  ///< The fewest that dominate, or the most that are peaceful.
  any,      ///< Every number, 0 included.
};

/// The optimum, where the goal has one, is always found. Whatever else is not wanted is not computed.
struct SearchWants {
  bool placements = true;
  bool classes = true;
  bool witness = true;
};

struct SearchOptions {
  SearchGoal goal = SearchGoal::peaceful;
  PieceCount pieces = PieceCount::given;
  /// For `PieceCount::given`.
  Integer p = 0;
  SearchWants wants = {};
  /// In seconds. With it a search is not refused for its time, and returns unproven when the time is up.
  std::optional<double> time_limit = std::nullopt;
};

struct SearchOutcome {
  /// The number of pieces. Empty for `PieceCount::any`, and when no number of pieces dominates.
  std::optional<Integer> p;
  /// The cells that each placement leaves safe. Empty for the goal `peaceful`.
  std::optional<Integer> safe;
  /// Empty unless wanted. In an unproven outcome the counts are lower bounds, or empty.
  std::optional<Integer> placements;
  /// Placements up to the board's rotations and reflections; a torus's translations are not among them.
  std::optional<Integer> classes;
  /// One of the placements, its cells ascending. Empty if there is none, or none was wanted or found.
  std::optional<std::vector<Cell>> witness;
  /// Proven bounds on the optimum, which is `safe` for the goal `safest` and `p` for `PieceCount::optimum`.
  std::optional<Integer> lower;
  std::optional<Integer> upper;
  /// Whether all that was wanted is settled. If not, `p` and `safe` only describe the best placement found.
  bool proven = false;
  friend bool operator==(const SearchOutcome&, const SearchOutcome&) = default;
};

/// What `search_safest`, `search_dominating` and `search_peaceful` return. They always count.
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
  explicit SearchInterrupted(SearchResult best);
  static SearchInterrupted with_outcome(SearchOutcome outcome);
  /// The best that had been found.
  const SearchResult& best() const { return *best_; }
  /// The same, with the bounds.
  const SearchOutcome& outcome() const { return *outcome_; }

 private:
  std::shared_ptr<const SearchResult> best_;
  std::shared_ptr<const SearchOutcome> outcome_;
};

// Searches put pieces on distinct cells, and throw `InputError` for `Placement::independent`.

/// Computes only what is wanted, which may be far quicker. More than N pieces have no placement.
SearchOutcome search_placements(const Board& board, const Piece& piece, const SearchOptions& options,
                                const Model& model = {}, const Context& context = {});

enum class Listing {
  placements,
  classes,  ///< The first placement of each class.
};

/// Visits the placements that the search would count, in lexicographic order of their ascending cells.
/// It ignores `options.wants`, and takes no time limit.
void list_placements(const Board& board, const Piece& piece, const SearchOptions& options, Listing listing,
                     const std::function<void(const std::vector<Cell>&)>& visit, const Model& model = {},
                     const Context& context = {});

struct PlacementVerdict {
  /// The number of safe cells.
  Integer safe;
  bool peaceful = false;
  friend bool operator==(const PlacementVerdict&, const PlacementVerdict&) = default;
};

/// Throws `InputError` for a cell that is off the board, or listed twice.
PlacementVerdict judge_placement(const Board& board, const Piece& piece, const std::vector<Cell>& cells,
                                 const Model& model = {}, const Context& context = {});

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
