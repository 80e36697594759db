#include "census/pairs/orientation.hpp"

#include <map>
#include <set>

#include "base/integers.hpp"
#include "census/sorted_tuples.hpp"

namespace safesquares::pairs {
namespace {

using OrientedParts = std::set<std::pair<PartKind, Displacement>>;

template <typename Change>
OrientedParts changed_parts(const OrientedParts& parts, Change change) {
  OrientedParts changed;
  for (auto part : parts) {
    change(part.second);
    changed.insert(std::move(part));
  }
  return changed;
}

/// Whether swapping two axes permutes the sets of reversed axes.
bool swap_keeps(const std::vector<unsigned>& reversals, unsigned bits) {
  return std::ranges::all_of(reversals, [&](unsigned reversed) {
    return (reversed & bits) == 0 || (reversed & bits) == bits ||
           std::ranges::count(reversals, reversed ^ bits) > 0;
  });
}

}  // namespace

std::vector<Orientation> orientations_of(const CensusJob& job) {
  constexpr unsigned max_reversals = 1024;
  OrientedParts parts;
  for (const PartKind kind : {PartKind::oriented_ray, PartKind::oriented_step}) {
    for (const Displacement& step : job.moves.steps(kind)) parts.emplace(kind, step);
  }
  const std::vector<Integer>& sides = job.board.sides();
  std::vector<Orientation::Axis> axes(sides.size());
  unsigned sets = 1;
  for (std::size_t axis = 0; axis < sides.size(); ++axis) {
    Orientation::Axis& along = axes[axis];
    along.wraps = job.board.wraps()[axis];
    along.mirrored =
        std::ranges::all_of(parts, [&](const auto& part) { return part.second[axis].is_zero(); });
    along.like_previous =
        axis > 0 && sides[axis - 1] == sides[axis] && axes[axis - 1].wraps == along.wraps &&
        parts == changed_parts(parts, [&](Displacement& step) { step[axis - 1].swap(step[axis]); });
    if (!along.wraps && !along.mirrored) along.bit = std::exchange(sets, 2 * sets);
    if (sets > max_reversals) return {};
  }
  const auto reflected = [&](unsigned reversed) {
    return changed_parts(parts, [&](Displacement& step) {
      for (std::size_t axis = 0; axis < step.size(); ++axis)
        step[axis] *= (reversed & axes[axis].bit) != 0 ? -1 : 1;
    });
  };
  std::map<OrientedParts, std::vector<unsigned>> images;
  for (unsigned reversed = 0; reversed < sets; ++reversed)
    images[std::min(reflected(reversed), reflected(~reversed))].push_back(reversed);

  std::vector<Orientation> orientations;
  for (const auto& [image, reversals] : images) {
    Orientation& added = orientations.emplace_back(
        Orientation{job.moves.without({PartKind::oriented_ray, PartKind::oriented_step}), axes, reversals,
                    job.moves.features().has(Feature::one_sided_attack)});
    for (const auto& [kind, step] : image) added.moves.add({kind, step});
    for (std::size_t axis = 1; axis < axes.size(); ++axis) {
      if (!swap_keeps(reversals, axes[axis - 1].bit | axes[axis].bit)) added.axes[axis].like_previous = false;
    }
  }
  return orientations;
}

std::vector<std::int64_t> Orientation::representatives(const Grid& grid, bool around,
                                                       const Context& context) const {
  const Point& sides = grid.sides();
  Point point(sides.size());
  const auto longest = [&](std::size_t axis) -> std::int64_t {
    if (axes[axis].like_previous) return point[axis - 1];
    if (axes[axis].wraps && !around) return 0;
    return axes[axis].wraps && axes[axis].mirrored ? sides[axis] / 2 : sides[axis] - 1;
  };
  std::vector<std::int64_t> indices;
  while (true) {
    if (indices.size() % 65536 == 0) context.throw_if_stopped();
    indices.push_back(grid.index_of(point));
    std::size_t axis = sides.size();
    for (; axis > 0 && point[axis - 1] == longest(axis - 1); --axis) point[axis - 1] = 0;
    if (axis == 0) return indices;
    ++point[axis - 1];
  }
}

double count_representatives(const CensusJob& job, bool around) {
  double all = 0;
  for (const Orientation& orientation : orientations_of(job)) {
    double count = 1;
    for (std::size_t end = orientation.axes.size(), axis = end; axis-- > 0;) {
      const Orientation::Axis& along = orientation.axes[axis];
      if (along.like_previous) continue;
      const Integer& side = job.board.sides()[axis];
      const double values = approximate(along.wraps && along.mirrored ? Integer(side / 2 + 1) : side);
      if (around || !along.wraps) count = std::min(1e300, count * SortedTuples::count(values, end - axis));
      end = axis;
    }
    all += count;
  }
  return all;
}

void Orientation::fold_axes(std::vector<PairAxis>& folds, const Point& sides, const Point& d) const {
  folds.clear();
  bool swapped = one_sided;
  for (std::size_t axis = 0; axis < sides.size(); ++axis) {
    const std::int64_t extent = sides[axis] - d[axis];
    const bool folded = axis + 1 < sides.size() && (d[axis] == 0 ? axes[axis].mirrored : !swapped);
    swapped = swapped || d[axis] != 0;
    folds.push_back({folded ? (extent + 1) / 2 : extent, extent % 2 == 1 ? extent / 2 : -1, folded});
  }
}

}  // namespace safesquares::pairs
