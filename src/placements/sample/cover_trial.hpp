// One trial of the cover time, for any marker. Pieces come in rounds until no cell is safe, and the last
// round is then halved down to the piece that did it. A marker has no way back, so it is copied.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "placements/sample/random_cells.hpp"

namespace safesquares {

/// A trial draws cells independently. On distinct cells, a draw that repeats a cell adds no piece.
struct CoverDraws {
  /// Cells are drawn so many at a time. A seed's cells depend on this, but not on the length of a round.
  static constexpr std::int64_t portion = 32;
  /// A round adds this share of the expected draws, or of those so far if they are more.
  static constexpr double round_share = 0.25;

  /// Its p is not used. Every cell has an attacker.
  Problem problem;
  /// About so many draws cover the board.
  double expected;

  /// A marker may be given a cell twice only if pieces attack their own cells.
  bool drops_repeats() const { return !problem.independent() || !attacks_own_cell(problem.model.own_cell()); }
};

template <typename Marker>
class CoverTrial {
 public:
  CoverTrial(const CoverDraws& draws, const Marker& empty)
      : cells_(Problem(draws.problem.board, draws.problem.kinds.front().piece, CoverDraws::portion,
                       Model().with_placement(Placement::independent))),
        expected_(draws.expected),
        drops_repeats_(draws.drops_repeats()),
        counts_repeats_(draws.problem.independent()),
        occupied_(drops_repeats_ ? static_cast<std::int64_t>(box_cell_count(draws.problem.board)) : 1,
                  draws.expected),
        too_few_(empty),
        tried_(empty),
        counted_(empty) {}

  /// Returns the number of pieces after which no cell is safe.
  [[gnu::always_inline]] std::int64_t value(RandomStream random, const Context& context) {
    draws_ = pieces_ = 0;
    occupied_.clear();
    do {
      draw_round(random, context);
    } while (!covers_with(round_, context));
    CellSpan rest = round_;
    while (rest.size() > 1) {
      const CellSpan half = rest.first(rest.size() / 2);
      rest = covers_with(half, context) ? half : rest.subspan(half.size());
    }
    // Counting has cleared this marker.
    too_few_ = counted_;
    return numbers_[static_cast<std::size_t>(rest.data() - round_.data())];
  }

  /// Takes a portion from `RandomCells`.
  [[gnu::always_inline]] void place(std::size_t /*kind*/, CellSpan cells, const Context& /*context*/) {
    for (const std::int64_t cell : cells) {
      const bool kept = !drops_repeats_ || occupied_.insert(cell);
      pieces_ += kept || counts_repeats_ ? 1 : 0;
      round_[kept_] = cell;
      numbers_[kept_] = pieces_;
      kept_ += kept ? 1 : 0;
    }
  }

 private:
  [[gnu::always_inline]] void draw_round(RandomStream& random, const Context& context) {
    const double length = CoverDraws::round_share * std::max(expected_, static_cast<double>(draws_));
    const std::int64_t portions = 1 + static_cast<std::int64_t>(length) / CoverDraws::portion;
    round_.resize(static_cast<std::size_t>(portions * CoverDraws::portion));
    numbers_.resize(round_.size());
    kept_ = 0;
    for (std::int64_t done = 1; done <= portions; ++done) {
      if (done % RandomCells::portion == 0) context.throw_if_stopped();
      cells_.place_trial(random, *this, context);
    }
    draws_ += std::ssize(round_);
    round_.resize(kept_);
  }

  /// Whether these pieces leave no cell safe, together with `too_few_`. If not, they join it.
  [[gnu::always_inline]] bool covers_with(CellSpan more, const Context& context) {
    constexpr auto portion = static_cast<std::size_t>(RandomCells::portion);
    tried_ = too_few_;
    for (std::size_t done = 0; done < more.size(); done += portion) {
      if (done > 0) context.throw_if_stopped();
      tried_.place(0, more.subspan(done, std::min(portion, more.size() - done)), context);
    }
    counted_ = tried_;
    if (counted_.take_safe_count(context) == 0) return true;
    std::swap(too_few_, tried_);
    return false;
  }

  RandomCells cells_;
  double expected_;
  bool drops_repeats_;
  bool counts_repeats_;
  CellSet occupied_;
  std::int64_t draws_ = 0;
  std::int64_t pieces_ = 0;
  /// The cells of the latest round, and for each the number of its piece, from 1 on.
  std::vector<std::int64_t> round_;
  std::vector<std::int64_t> numbers_;
  std::size_t kept_ = 0;
  Marker too_few_;
  Marker tried_;
  Marker counted_;
};

}  // namespace safesquares
