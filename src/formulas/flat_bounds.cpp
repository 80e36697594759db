// A tuple of a flat is a translation and r whole parameters t. Those on the board are the lattice points of a
// polytope, whose vertices move linearly with m = n - 1. At a vertex, r independent equations fix t: each
// says that two cells touch walls of one axis. By Brion's theorem the count is a quasi-polynomial wherever
// the vertices of large boards are still in the polytope, and the denominators of their speeds are a period.
#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <tuple>
#include <utility>
#include <vector>

#include "base/lattice.hpp"
#include "formulas/flats.hpp"
#include "safesquares/errors.hpp"

namespace safesquares::formulas {
namespace {

/// The function speed x m + offset. Pairs compare as these do for a large m.
using LinearInSide = std::pair<std::int64_t, std::int64_t>;

LinearInSide operator-(LinearInSide left, LinearInSide right) {
  return {multiply_add(left.first, -1, right.first), multiply_add(left.second, -1, right.second)};
}

/// The cells whose coordinate on one axis is form.t plus a constant, from `low` to `high`.
struct Cluster {
  Vector form;
  std::int64_t low;
  std::int64_t high;
};

/// Two clusters of one axis, and the difference of their forms.
struct ClusterPair {
  std::size_t axis;
  std::size_t one;
  std::size_t other;
  Vector form;
};

enum class Walls : std::uint8_t { both_low, both_high, one_high, other_high };
constexpr unsigned wall_choices = 4;

class VertexSearch {
 public:
  VertexSearch(const WordLattice& flat, std::size_t k, const Context& context)
      : context_(&context), rank_(flat.rank() - 1), clusters_(k), lows_(k), highs_(k) {
    for (std::size_t column = 1; column < flat.width(); ++column) add_coordinate(flat, column);
    for (std::size_t axis = 0; axis < k; ++axis) {
      for (std::size_t one = 0; one < clusters_[axis].size(); ++one) {
        for (std::size_t other = 0; other < one; ++other) {
          Vector form = clusters_[axis][one].form;
          for (std::size_t at = 0; at < rank_; ++at)
            form[at] = multiply_add(form[at], -1, clusters_[axis][other].form[at]);
          pairs_.push_back({axis, one, other, std::move(form)});
        }
      }
    }
  }

  FlatBounds bounds() {
    // Most determinants are 1 or 2, and to count with period 2 is quicker than to solve all those systems.
    if (bounds_.centred && rank_ > 0) bounds_.period = 2;
    reduced_.assign(rank_ + 1, Matrix<std::int64_t>(pairs_.size(), rank_));
    for (std::size_t index = 0; index < pairs_.size(); ++index)
      std::ranges::copy(pairs_[index].form, reduced_[0].row(index).begin());
    choose(0, 1);
    return bounds_;
  }

 private:
  void add_coordinate(const WordLattice& flat, std::size_t column) {
    const std::int64_t constant = flat.row(0)[column];
    bounds_.centred = bounds_.centred && constant == 0;
    Vector form;
    for (std::size_t row = 1; row <= rank_; ++row) form.push_back(flat.row(row)[column]);
    std::vector<Cluster>& clusters = clusters_[(column - 1) % clusters_.size()];
    const auto found = std::ranges::find(clusters, form, &Cluster::form);
    if (found == clusters.end()) return clusters.push_back({std::move(form), constant, constant});
    found->low = std::min(found->low, constant);
    found->high = std::max(found->high, constant);
  }

  /// Visits every basis among the pairs. The last pivot is the determinant of those chosen.
  void choose(std::size_t first, std::int64_t last_pivot) {
    const std::size_t depth = chosen_.size();
    if (depth == rank_) {
      if (!bounds_.centred || bounds_.period % last_pivot != 0) try_basis();
      return;
    }
    if (depth + 1 < rank_) context_->throw_if_stopped();
    for (std::size_t index = first; index + rank_ <= pairs_.size() + depth; ++index) {
      const std::span<const std::int64_t> own = reduced_[depth].row(index);
      const auto pivot = std::ranges::find_if(own, [](std::int64_t entry) { return entry != 0; });
      if (pivot == own.end()) continue;
      const auto column = static_cast<std::size_t>(pivot - own.begin());
      for (std::size_t later = index + 1; later < pairs_.size() && depth + 1 < rank_; ++later) {
        const std::span<const std::int64_t> row = reduced_[depth].row(later);
        bareiss_step(reduced_[depth + 1].row(later), *pivot, row, row[column], own, last_pivot);
      }
      chosen_.push_back(&pairs_[index]);
      choose(index + 1, *pivot);
      chosen_.pop_back();
    }
  }

  /// Sets `scale_` to the size of the chosen forms' determinant. The right half of the result is that times
  /// their inverse.
  Matrix<std::int64_t> invert() {
    Matrix<std::int64_t> rows(rank_, 2 * rank_);
    for (std::size_t at = 0; at < rank_; ++at) {
      std::ranges::copy(chosen_[at]->form, rows.row(at).begin());
      rows.at(at, rank_ + at) = 1;
    }
    std::int64_t pivot = 1;
    for (std::size_t column = 0; column < rank_; ++column) {
      for (std::size_t below = column + 1; rows.at(column, column) == 0; ++below)
        rows.swap_rows(column, below);
      const std::int64_t last_pivot = std::exchange(pivot, rows.at(column, column));
      for (std::size_t other = 0; other < rank_; ++other) {
        if (other != column)
          bareiss_step(rows.row(other), pivot, rows.row(other), rows.at(other, column), rows.row(column),
                       last_pivot);
      }
    }
    scale_ = std::abs(pivot);
    for (std::size_t at = 0; at < rank_ && pivot < 0; ++at) subtract_multiple(rows.row(at), 2, rows.row(at));
    return rows;
  }

  void try_basis() {
    const Matrix<std::int64_t> inverse = invert();
    Vector speeds(rank_);
    Vector offsets(rank_);
    std::vector<Walls> walls(rank_);
    speed_.resize(rank_);
    offset_.resize(rank_);
    for (std::uint64_t code = 0; code >> 2 * rank_ == 0; ++code) {
      for (std::size_t at = 0; at < rank_; ++at) {
        walls[at] = static_cast<Walls>((code >> 2 * at) % wall_choices);
        std::tie(speeds[at], offsets[at]) = right_side(*chosen_[at], walls[at]);
      }
      std::int64_t common = scale_;
      for (std::size_t at = 0; at < rank_; ++at)
        common = std::gcd(common, speed_[at] = dot(inverse.row(at, rank_), speeds));
      if (bounds_.centred && bounds_.period % (scale_ / common) == 0) continue;
      for (std::size_t at = 0; at < rank_; ++at) offset_[at] = dot(inverse.row(at, rank_), offsets);
      if (!is_vertex(walls)) continue;
      bounds_.period =
          multiply_add(0, bounds_.period / std::gcd(bounds_.period, scale_ / common), scale_ / common);
      raise_threshold();
    }
  }

  /// What the pair's form equals when its clusters touch these walls.
  LinearInSide right_side(const ClusterPair& pair, Walls walls) const {
    const Cluster& one = clusters_[pair.axis][pair.one];
    const Cluster& other = clusters_[pair.axis][pair.other];
    if (walls == Walls::both_low) return {0, other.low - one.low};
    if (walls == Walls::both_high) return {0, other.high - one.high};
    return walls == Walls::one_high ? LinearInSide{1, other.low - one.high}
                                    : LinearInSide{-1, other.high - one.low};
  }

  /// The side, less what the cells span on the axis; all times `scale_`.
  LinearInSide room(std::size_t axis) const {
    return LinearInSide{scale_, 0} - (std::ranges::max(highs_[axis]) - std::ranges::min(lows_[axis]));
  }

  bool is_vertex(const std::vector<Walls>& walls) {
    for (std::size_t axis = 0; axis < clusters_.size(); ++axis) {
      lows_[axis].clear();
      highs_[axis].clear();
      for (const Cluster& cluster : clusters_[axis]) {
        const std::int64_t speed = dot(cluster.form, speed_);
        const std::int64_t offset = dot(cluster.form, offset_);
        lows_[axis].emplace_back(speed, multiply_add(offset, scale_, cluster.low));
        highs_[axis].emplace_back(speed, multiply_add(offset, scale_, cluster.high));
      }
      if (room(axis) < LinearInSide()) return false;
    }
    for (std::size_t at = 0; at < rank_; ++at) {
      const std::vector<LinearInSide>& lows = lows_[chosen_[at]->axis];
      const std::vector<LinearInSide>& highs = highs_[chosen_[at]->axis];
      if (walls[at] == Walls::both_low && lows[chosen_[at]->one] != std::ranges::min(lows)) return false;
      if (walls[at] == Walls::both_high && highs[chosen_[at]->one] != std::ranges::max(highs)) return false;
    }
    return true;
  }

  /// The vertex stays in the polytope while the outermost cells stay outermost, and have room.
  void raise_threshold() {
    const auto keep_positive = [&](LinearInSide slack) {
      if (slack.first > 0)
        bounds_.from = std::max(bounds_.from, 1 - floor_quotient(slack.second, slack.first));
    };
    for (std::size_t axis = 0; axis < clusters_.size(); ++axis) {
      keep_positive(room(axis));
      for (const LinearInSide& low : lows_[axis]) keep_positive(low - std::ranges::min(lows_[axis]));
      for (const LinearInSide& high : highs_[axis]) keep_positive(std::ranges::max(highs_[axis]) - high);
    }
  }

  const Context* context_;
  std::size_t rank_;
  /// Each axis has its own clusters.
  std::vector<std::vector<Cluster>> clusters_;
  std::vector<ClusterPair> pairs_;
  FlatBounds bounds_;

  std::vector<const ClusterPair*> chosen_;
  /// The pairs' forms after each step of the elimination.
  std::vector<Matrix<std::int64_t>> reduced_;
  std::int64_t scale_ = 1;
  /// The candidate for a vertex, times `scale_`: its parameters, and by axis the ends of its clusters.
  Vector speed_;
  Vector offset_;
  std::vector<std::vector<LinearInSide>> lows_;
  std::vector<std::vector<LinearInSide>> highs_;
};

}  // namespace

FlatBounds flat_bounds(const WordLattice& flat, std::size_t k, const Context& context) {
  // Each basis has 4 choices of walls for each parameter, so more would never finish.
  constexpr std::size_t max_parameters = 16;
  if (flat.rank() - 1 > max_parameters)
    throw TooLargeError("the formula needs sums over too many dimensions");
  return VertexSearch(flat, k, context).bounds();
}

}  // namespace safesquares::formulas
