// Moves all pieces at once. For each direction a wave starts on the occupied cells and crosses the board line
// by line, 64 cells at a time, so that a trial costs the same for any number of pieces.
#include <cmath>
#include <cstdlib>

#include "numbers/integers.hpp"
#include "placements/bit_lines.hpp"
#include "placements/marker.hpp"
#include "placements/ray_set.hpp"

namespace safesquares {
namespace {

/// Adds to `out` the line `in`, moved by less than its length. The two may be the same.
void add_shifted(Word* out, const Word* in, std::size_t words, std::int64_t shift) {
  const auto skipped = static_cast<std::size_t>(std::abs(shift)) / word_bits;
  const auto bits = static_cast<std::size_t>(std::abs(shift)) % word_bits;
  const std::size_t last = words - 1 - skipped;
  if (shift >= 0) {
    for (std::size_t word = last; word > 0; --word) {
      out[word + skipped] |= in[word] << bits | in[word - 1] >> 1U >> (word_bits - 1 - bits);
    }
    out[skipped] |= in[0] << bits;
  } else {
    for (std::size_t word = 0; word < last; ++word) {
      out[word] |= in[word + skipped] >> bits | in[word + skipped + 1] << 1U << (word_bits - 1 - bits);
    }
    out[last] |= in[words - 1] >> bits;
  }
}

class WaveMarker final : public Marker {
 public:
  explicit WaveMarker(std::shared_ptr<const RaySet> set)
      : set_(std::move(set)),
        occupied_(set_->grid),
        wave_(set_->grid),
        unsafe_(set_->grid),
        moves_(set_->grid.dimension()) {}

  void place(std::int64_t cell, const Context& /*context*/) override { occupied_.insert(cell); }

  std::int64_t take_safe_count(const Context& context) override {
    if (set_->own_cell == OwnCell::unsafe) unsafe_ = occupied_;
    for (const Ray& ray : set_->rays) {
      context.throw_if_stopped();
      std::ranges::fill(moves_, 0);
      for (const auto& [axis, move] : ray.moves) moves_[axis] = move;
      rides_ = ray.most_steps > 1;
      if (rides_) wave_ = occupied_;
      cross(0, 0, 0, context);
    }
    occupied_.clear();
    return set_->grid.size() - unsafe_.take_count();
  }

 private:
  /// Visits each line that has another one step ahead, after the line one step behind it. The coordinates
  /// before `axis` are fixed, and give the lines `from` and `to` so far.
  void cross(std::size_t axis, std::int64_t from, std::int64_t to, const Context& context) {
    const std::int64_t side = set_->grid.sides()[axis];
    const std::int64_t move = moves_[axis];
    for (std::int64_t index = 0; index < side - std::abs(move); ++index) {
      const std::int64_t at = move < 0 ? side - 1 - index : index;
      if (axis + 2 < moves_.size()) {
        cross(axis + 1, from * side + at, to * side + at + move, context);
        continue;
      }
      step(from * side + at, to * side + at + move);
      if (++steps_ % 1024 == 0) context.throw_if_stopped();
    }
  }

  void step(std::int64_t from, std::int64_t to) {
    const std::size_t words = unsafe_.words();
    const std::int64_t shift = moves_.back();
    if (rides_ && from == to) {
      // Along its own line, the wave doubles its reach each time.
      for (std::int64_t reach = shift; std::abs(reach) < set_->grid.sides().back(); reach *= 2) {
        add_shifted(wave_.line(to), wave_.line(from), words, reach);
      }
    } else if (rides_) {
      add_shifted(wave_.line(to), wave_.line(from), words, shift);
    }
    add_shifted(unsafe_.line(to), (rides_ ? wave_ : occupied_).line(from), words, shift);
  }

  std::shared_ptr<const RaySet> set_;
  BitLines occupied_;
  /// The cells from which the present ray goes on.
  BitLines wave_;
  BitLines unsafe_;
  /// The present ray, with its move along every axis.
  Point moves_;
  bool rides_ = false;
  std::uint64_t steps_ = 0;
};

}  // namespace

MarkerPlan plan_wave_marker(const PlacementProblem& problem) {
  const RayEstimate rays = estimate_rays(problem);
  const double length = approximate(problem.board.sides().back());
  const double lines = approximate(problem.board.cell_count()) / length;
  const double words = lines * std::ceil(length / word_bits);
  const double passes =
      1 + (problem.moves.riders.empty() ? rays.directions : 2 * (rays.directions + std::log2(length)));
  const auto run = [=](const Context& running) -> MarkerFactory {
    return [set = std::make_shared<const RaySet>(rays_of(problem, running))] {
      return std::make_unique<WaveMarker>(set);
    };
  };
  return {{"waves", rays.cost, run},
          {passes * (1e-8 + 2e-9 * lines + 6e-10 * words) + 3e-9 * std::min(approximate(problem.p), 1e50),
           24 * words}};
}

}  // namespace safesquares
