// Counts one cell's attackers by measuring each ray to the edge of the box of its `RayTerms`.
#pragma once

#include <algorithm>
#include <vector>

#include "base/integers.hpp"
#include "census/census_job.hpp"
#include "census/ray_terms.hpp"

namespace safesquares {

/// With `std::uint64_t` for `Count`, partial sums may wrap; the total is right because it is at most N.
template <typename Count>
class RayCounter {
 public:
  explicit RayCounter(const RayTerms& piece)
      : constant_(wrapped(piece.constant)), king_(piece.king), king_corners_only_(piece.king_corners_only) {
    for (const Integer& side : piece.sides) lasts_.push_back(static_cast<Count>(side - 1));
    for (const StepTerm& term : piece.terms) {
      for (const auto& direction : piece.directions(term)) {
        if (fits_board(direction, piece.sides)) add_ray(term, direction);
      }
    }
  }

  /// `position(axis)` is the cell's coordinate on an axis of the box, from 0.
  template <typename Position>
  Count attackers(const Position& position) const {
    Count total = constant_;
    const auto multiples = [&](const Leg& leg) {
      Count room = leg.forward ? Count(lasts_[leg.axis] - position(leg.axis)) : Count(position(leg.axis));
      if (leg.length != 1) room /= leg.length;
      return room;
    };
    const Leg* leg = legs_.data();
    for (const CountedRay& ray : rays_) {
      Count cells = multiples(*leg++);
      for (std::size_t index = 1; index < ray.legs; ++index) cells = std::min(cells, multiples(*leg++));
      total += ray.coefficient * (ray.repeats ? cells : std::min(cells, Count(1)));
    }
    if (!king_) return total;
    Count block = 1;
    for (std::size_t axis = 0; axis < lasts_.size(); ++axis) {
      block *= (position(axis) > 0 ? 1U : 0U) + (position(axis) < lasts_[axis] ? 1U : 0U) +
               (king_corners_only_ ? 0U : 1U);
    }
    return total + block - (king_corners_only_ ? 0U : 1U);
  }

 private:
  struct Leg {
    std::size_t axis;
    bool forward;
    Count length;
  };
  struct CountedRay {
    std::size_t legs;
    bool repeats;
    Count coefficient;
  };

  /// A term may be negative.
  static Count wrapped(const Integer& value) {
    if constexpr (std::is_same_v<Count, Integer>) {
      return value;
    } else {
      return mpz_getlimbn(raw(value), 0) * static_cast<Count>(value.sign());
    }
  }

  void add_ray(const StepTerm& term, const std::vector<Integer>& direction) {
    const std::size_t earlier = legs_.size();
    for (std::size_t axis = 0; axis < direction.size(); ++axis) {
      if (direction[axis].is_zero()) continue;
      legs_.push_back({axis, direction[axis] > 0, static_cast<Count>(abs(direction[axis]))});
    }
    rays_.push_back({legs_.size() - earlier, term.rides, wrapped(term.times)});
  }

  Count constant_;
  bool king_;
  bool king_corners_only_;
  std::vector<Count> lasts_;
  std::vector<Leg> legs_;
  std::vector<CountedRay> rays_;
};

}  // namespace safesquares
