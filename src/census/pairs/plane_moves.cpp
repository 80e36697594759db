#include "census/pairs/plane_moves.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <numeric>
#include <set>

#include "base/integers.hpp"
#include "board/model_rules.hpp"

namespace safesquares::pairs {
namespace {

Shift operator*(std::int64_t factor, const Shift& shift) {
  return {factor * shift.row, factor * shift.column};
}
Shift operator+(const Shift& left, const Shift& right) {
  return {left.row + right.row, left.column + right.column};
}
Shift operator-(const Shift& left, const Shift& right) { return left + -1 * right; }

std::int64_t cross(const Shift& left, const Shift& right) {
  return left.row * right.column - left.column * right.row;
}

/// The directions of these steps that are shorter than the sides.
std::set<Shift> fitting_directions(const std::vector<Step>& steps, const Shift& sides) {
  std::set<Shift> fitting;
  for (const Step& step : steps) {
    for (const std::vector<Integer>& direction : directions_of(step, 2)) {
      if (abs(direction[0]) < sides.row && abs(direction[1]) < sides.column)
        fitting.insert({to_int64(direction[0]), to_int64(direction[1])});
    }
  }
  return fitting;
}

}  // namespace

bool PlaneMoves::Line::reaches(std::int64_t multiple) const {
  return reached.size() == 1 || reached[static_cast<std::size_t>(std::abs(multiple)) % reached.size()];
}

std::optional<std::int64_t> PlaneMoves::Line::multiple_at(const Shift& offset) const {
  if (cross(unit, offset) != 0) return std::nullopt;
  return unit.row != 0 ? offset.row / unit.row : offset.column / unit.column;
}

void PlaneMoves::Line::add_rays(std::int64_t also, std::vector<PlaneRay>& rays) const {
  const std::int64_t cycle = std::ssize(reached);
  for (const std::int64_t sign : {1, -1}) {
    for (std::int64_t first = 1; first <= cycle; ++first) {
      if (reaches(first) && reaches(sign * first - also))
        rays.push_back({sign * (first - cycle) * unit, sign * cycle * unit});
    }
  }
}

std::optional<PlaneMoves> PlaneMoves::of(const Job& job, std::int64_t most_classes) {
  // Below 2^31 cells, no product of two lengths overflows, nor does the number of pairs.
  if (job.board.dimension() != 2 || job.board.is_torus() || job.moves.has(PartKind::predicate) ||
      bit_length(job.board.cell_count()) > 31)
    return std::nullopt;
  PlaneMoves plane;
  plane.sides_ = {to_int64(job.board.sides()[0]), to_int64(job.board.sides()[1])};

  std::map<Shift, std::vector<std::int64_t>> factors_by_unit;
  for (const Shift& step : fitting_directions(job.moves.riders(), plane.sides_)) {
    const std::int64_t factor = std::gcd(step.row, step.column);
    if (step > Shift()) factors_by_unit[{step.row / factor, step.column / factor}].push_back(factor);
  }
  // Each lcm is checked before the next, so none overflows.
  const auto widen = [&](std::int64_t& period, std::int64_t length) {
    period = std::lcm(period, std::clamp<std::int64_t>(std::abs(length), 1, most_classes + 1));
    return period <= most_classes;
  };
  for (const auto& [unit, factors] : factors_by_unit) {
    std::int64_t cycle = 1;
    if (!std::ranges::all_of(factors, [&](std::int64_t factor) { return widen(cycle, factor); }))
      return std::nullopt;
    Line& line = plane.lines_.emplace_back(Line{unit, std::vector<bool>(static_cast<std::size_t>(cycle))});
    for (const std::int64_t factor : factors) {
      for (std::int64_t multiple = 0; multiple < cycle; multiple += factor) line.reached[multiple] = true;
    }
    line.add_rays(0, plane.rays_);
  }
  Shift& period = plane.period_;
  for (const PlaneRay& ray : plane.rays_) {
    if (!widen(period.column, ray.step.column)) return std::nullopt;
  }
  for (const PlaneRay& ray : plane.rays_) {
    if (!widen(period.row, ray.step.row * (ray.step.column == 0 ? 1 : period.column / ray.step.column)))
      return std::nullopt;
  }
  if (period.row * period.column > most_classes) return std::nullopt;

  std::set<Shift> singles = fitting_directions(leaps_of(job.moves, 2), plane.sides_);
  std::erase_if(singles, [&](const Shift& leap) { return plane.on_rays(leap); });
  if (attacks_own_cell(job.own_cell)) singles.emplace();
  plane.singles_.assign(singles.begin(), singles.end());
  return plane;
}

bool PlaneMoves::on_rays(const Shift& offset) const {
  for (const Line& line : lines_) {
    if (const auto multiple = line.multiple_at(offset)) return *multiple != 0 && line.reaches(*multiple);
  }
  return false;
}

void PlaneMoves::find_overlap(const Shift& d, Overlap& overlap) const {
  overlap.shared_rays.clear();
  overlap.points.clear();
  for (const Line& line : lines_) {
    const std::optional<std::int64_t> multiple = line.multiple_at(d);
    if (!multiple) continue;
    line.add_rays(*multiple, overlap.shared_rays);
    // Those rays run through x + d, which its own rays leave out.
    if (*multiple != 0 && line.reaches(*multiple)) overlap.points.push_back({d, 1});
  }
  add_crossings(d, overlap);
  for (const Shift& single : singles_) {
    if (!on_rays(single - d)) overlap.points.push_back({single, 1});
    if (!on_rays(single + d) && !std::ranges::binary_search(singles_, single + d))
      overlap.points.push_back({single + d, 1});
  }
}

/// A point other than 0 and d lies on one line through each at most, so no two of these are the same.
void PlaneMoves::add_crossings(const Shift& d, Overlap& overlap) const {
  for (const Line& first : lines_) {
    for (const Line& second : lines_) {
      const std::int64_t area = cross(first.unit, second.unit);
      if (area == 0) continue;
      const std::int64_t scaled = cross(d, second.unit);
      const std::int64_t from_first = area == 1 || area == -1 ? scaled * area : scaled / area;
      if (from_first == 0 || from_first * area != scaled || !first.reaches(from_first)) continue;
      const Shift offset = from_first * first.unit;
      if (offset != d && (second.reached.size() == 1 || second.reaches(cross(d, first.unit) / area)))
        overlap.points.push_back({offset, -1});
    }
  }
}

}  // namespace safesquares::pairs
