// A piece of riders and leapers on a two-dimensional box, as lines and single cells. The attackers of one
// cell, or of two together, are then a few rays and a few points.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <vector>

#include "census/pairs/methods.hpp"

namespace safesquares::pairs {

struct Shift {
  std::int64_t row = 0;
  std::int64_t column = 0;

  friend auto operator<=>(const Shift&, const Shift&) = default;
};

/// From a cell x, the cells x + origin + step, x + origin + 2 step and so on. The origin is x, or less than a
/// step behind it.
struct PlaneRay {
  Shift origin;
  Shift step;
};

/// The cell x + offset counts `weight` times if it is on the board.
struct WeightedPoint {
  Shift offset;
  std::int64_t weight;
};

/// The attackers of x or x + d are the rays of both cells, less `shared_rays` from x, plus `points`.
struct Overlap {
  std::vector<PlaneRay> shared_rays;
  std::vector<WeightedPoint> points;
};

class PlaneMoves {
 public:
  /// Empty unless the job has only steps on a box with k = 2, and its `period` has at most `most_classes`
  /// cells.
  static std::optional<PlaneMoves> of(const Job& job, std::int64_t most_classes);

  const Shift& sides() const { return sides_; }
  const std::vector<PlaneRay>& rays() const { return rays_; }
  /// Among the cells of one residue class, each ray's length is the lesser of two linear functions, and they
  /// meet on a line that moves by whole cells of the class from row to row.
  const Shift& period() const { return period_; }
  std::size_t line_count() const { return lines_.size(); }
  /// The leaps that no ray holds, and the own cell.
  std::size_t single_count() const { return singles_.size(); }

  void find_overlap(const Shift& d, Overlap& overlap) const;

 private:
  /// The multiples m of a primitive step that the piece reaches. They are those with `reached[m mod its
  /// size]`.
  struct Line {
    Shift unit;
    std::vector<bool> reached;

    bool reaches(std::int64_t multiple) const;
    /// Empty for an offset off the line.
    std::optional<std::int64_t> multiple_at(const Shift& offset) const;
    /// Adds the rays of the multiples m for which m - `also` is reached too.
    void add_rays(std::int64_t also, std::vector<PlaneRay>& rays) const;
  };

  bool on_rays(const Shift& offset) const;
  void add_crossings(const Shift& d, Overlap& overlap) const;

  Shift sides_;
  Shift period_{1, 1};
  std::vector<Line> lines_;
  std::vector<PlaneRay> rays_;
  /// Ascending.
  std::vector<Shift> singles_;
};

}  // namespace safesquares::pairs
