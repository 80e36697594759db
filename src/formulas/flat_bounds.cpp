// A tuple of a flat is a translation and r whole parameters t. Those on the board are the lattice points of a
// polytope, whose vertices move linearly with m = n - 1. At a vertex, r independent equations fix t: each
// says that two cells touch walls of one axis. By Brion's theorem the count is a quasi-polynomial wherever
// the vertices of large boards are still in the polytope, and the denominators of their speeds are a period.
#include "formulas/flat_bounds.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <tuple>
#include <utility>
#include <vector>

#include "safesquares/errors.hpp"

namespace safesquares::formulas {
namespace {

/// speed x m + offset. Pairs compare as these do for a large m.
using Moving = std::pair<std::int64_t, std::int64_t>;

Moving operator-(Moving left, Moving right) {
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
  VertexSearch(const Lattice& flat, std::size_t k, const Context& context)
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
    reduced_.assign(rank_ + 1, Vector(pairs_.size() * rank_));
    for (std::size_t index = 0; index < pairs_.size(); ++index)
      std::ranges::copy(pairs_[index].form, &reduced_[0][index * rank_]);
    choose(0, 1);
    return bounds_;
  }

 private:
  void add_coordinate(const Lattice& flat, std::size_t column) {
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

  /// One step of Bareiss's elimination, in which every division is exact.
  static void eliminate(std::span<const std::int64_t> row, std::span<const std::int64_t> pivot_row,
                        std::size_t column, std::int64_t last_pivot, std::span<std::int64_t> result) {
    const std::int64_t times = row[column];
    for (std::size_t at = 0; at < row.size(); ++at)
      result[at] =
          multiply_add(multiply_add(0, row[at], pivot_row[column]), -times, pivot_row[at]) / last_pivot;
  }

  /// Visits every basis among the pairs. The last pivot is the determinant of those chosen.
  void choose(std::size_t first, std::int64_t last_pivot) {
    const std::size_t depth = chosen_.size();
    if (depth == rank_) {
      if (!bounds_.centred || bounds_.period % last_pivot != 0) try_basis();
      return;
    }
    if (depth + 1 < rank_) context_->throw_if_stopped();
    const auto row = [&](std::size_t level, std::size_t index) {
      return std::span(reduced_[level]).subspan(index * rank_, rank_);
    };
    for (std::size_t index = first; index + rank_ <= pairs_.size() + depth; ++index) {
      const std::span<const std::int64_t> own = row(depth, index);
      const auto pivot = std::ranges::find_if(own, [](std::int64_t entry) { return entry != 0; });
      if (pivot == own.end()) continue;
      for (std::size_t later = index + 1; later < pairs_.size() && depth + 1 < rank_; ++later)
        eliminate(row(depth, later), own, static_cast<std::size_t>(pivot - own.begin()), last_pivot,
                  row(depth + 1, later));
      chosen_.push_back(&pairs_[index]);
      choose(index + 1, *pivot);
      chosen_.pop_back();
    }
  }

  /// Sets `inverse_` to `scale_` > 0 times the inverse of the chosen forms.
  void invert() {
    std::vector<Vector> rows;
    for (const ClusterPair* pair : chosen_) {
      rows.push_back(pair->form);
      rows.back().resize(2 * rank_);
      rows.back()[rank_ + rows.size() - 1] = 1;
    }
    std::int64_t pivot = 1;
    for (std::size_t column = 0; column < rank_; ++column) {
      for (std::size_t below = column + 1; rows[column][column] == 0; ++below)
        std::swap(rows[column], rows[below]);
      for (std::size_t other = 0; other < rank_; ++other) {
        if (other != column) eliminate(rows[other], rows[column], column, pivot, rows[other]);
      }
      pivot = rows[column][column];
    }
    scale_ = std::abs(pivot);
    inverse_.clear();
    for (const Vector& row : rows) {
      for (std::int64_t& entry :
           inverse_.emplace_back(row.begin() + static_cast<std::ptrdiff_t>(rank_), row.end()))
        entry *= pivot / scale_;
    }
  }

  void try_basis() {
    invert();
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
        common = std::gcd(common, speed_[at] = dot(inverse_[at], speeds));
      if (bounds_.centred && bounds_.period % (scale_ / common) == 0) continue;
      for (std::size_t at = 0; at < rank_; ++at) offset_[at] = dot(inverse_[at], offsets);
      if (!is_vertex(walls)) continue;
      bounds_.period =
          multiply_add(0, bounds_.period / std::gcd(bounds_.period, scale_ / common), scale_ / common);
      raise_threshold();
    }
  }

  /// What the pair's form equals when its clusters touch these walls.
  Moving right_side(const ClusterPair& pair, Walls walls) const {
    const Cluster& one = clusters_[pair.axis][pair.one];
    const Cluster& other = clusters_[pair.axis][pair.other];
    if (walls == Walls::both_low) return {0, other.low - one.low};
    if (walls == Walls::both_high) return {0, other.high - one.high};
    return walls == Walls::one_high ? Moving{1, other.low - one.high} : Moving{-1, other.high - one.low};
  }

  /// The side, less what the cells span on the axis; all times `scale_`.
  Moving room(std::size_t axis) const {
    return Moving{scale_, 0} - (std::ranges::max(highs_[axis]) - std::ranges::min(lows_[axis]));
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
      if (room(axis) < Moving()) return false;
    }
    for (std::size_t at = 0; at < rank_; ++at) {
      const std::vector<Moving>& lows = lows_[chosen_[at]->axis];
      const std::vector<Moving>& highs = highs_[chosen_[at]->axis];
      if (walls[at] == Walls::both_low && lows[chosen_[at]->one] != std::ranges::min(lows)) return false;
      if (walls[at] == Walls::both_high && highs[chosen_[at]->one] != std::ranges::max(highs)) return false;
    }
    return true;
  }

  /// The vertex stays in the polytope while the outermost cells stay outermost, and have room.
  void raise_threshold() {
    const auto keep_positive = [&](Moving slack) {
      if (slack.first > 0)
        bounds_.from = std::max(bounds_.from, 1 - floor_quotient(slack.second, slack.first));
    };
    for (std::size_t axis = 0; axis < clusters_.size(); ++axis) {
      keep_positive(room(axis));
      for (const Moving& low : lows_[axis]) keep_positive(low - std::ranges::min(lows_[axis]));
      for (const Moving& high : highs_[axis]) keep_positive(std::ranges::max(highs_[axis]) - high);
    }
  }

  const Context* context_;
  std::size_t rank_;
  /// By axis.
  std::vector<std::vector<Cluster>> clusters_;
  std::vector<ClusterPair> pairs_;
  FlatBounds bounds_;

  std::vector<const ClusterPair*> chosen_;
  /// The pairs' forms after each step of the elimination.
  std::vector<Vector> reduced_;
  std::vector<Vector> inverse_;
  std::int64_t scale_ = 1;
  /// The candidate for a vertex, times `scale_`: its parameters, and by axis the ends of its clusters.
  Vector speed_;
  Vector offset_;
  std::vector<std::vector<Moving>> lows_;
  std::vector<std::vector<Moving>> highs_;
};

}  // namespace

FlatBounds flat_bounds(const Lattice& flat, std::size_t k, const Context& context) {
  constexpr std::size_t most_parameters = 16;
  if (flat.rank() - 1 > most_parameters)
    throw TooLargeError("the formula needs sums over too many dimensions");
  return VertexSearch(flat, k, context).bounds();
}

}  // namespace safesquares::formulas
