// The displacements in the orbits of board/moves.hpp: it tests one, counts them, and lists them by parts.
#include <algorithm>
#include <cmath>
#include <iterator>

#include "base/integers.hpp"
#include "base/lattice.hpp"
#include "board/flats.hpp"
#include "board/model_rules.hpp"
#include "board/moves.hpp"

namespace safesquares {
namespace {

/// Appends every way to put the step's coordinates from `placed` on into free axes. Equal coordinates take
/// ascending axes, so that no displacement comes twice.
void place_step(const Step& step, std::size_t placed, std::size_t previous_axis, Displacement& direction,
                std::vector<Displacement>& directions) {
  if (placed == step.size()) {
    directions.push_back(direction);
    return;
  }
  const bool repeats = placed > 0 && step[placed] == step[placed - 1];
  for (std::size_t axis = repeats ? previous_axis + 1 : 0; axis < direction.size(); ++axis) {
    if (!direction[axis].is_zero()) continue;
    for (const int sign : {1, -1}) {
      direction[axis] = sign * step[placed];
      place_step(step, placed + 1, axis, direction, directions);
    }
    direction[axis] = 0;
  }
}

/// The generators are a basis of the flat's whole points.
Part part_of(const SingleFlat& flat, std::size_t k) {
  const auto points = Lattice<Integer>::whole(flat.axes.size()).kernel(flat.normal);
  Part part{Displacement(k), std::vector(points.rank(), Displacement(k))};
  for (std::size_t row = 0; row < points.rank(); ++row) {
    for (std::size_t index = 0; index < flat.axes.size(); ++index)
      part.generators[row][flat.axes[index]] = points.row(row)[index];
  }
  return part;
}

/// The m with lengths = m x step, or 0 when there is none.
std::int64_t multiple_of_step(std::span<const std::int64_t> lengths, const Step& step) {
  if (lengths.size() != step.size() || step.back() > lengths.back()) return 0;
  const std::int64_t factor = lengths.back() / to_int64(step.back());
  const auto matches = [&](std::int64_t length, const Integer& unit) {
    return length == factor * to_int64(unit);
  };
  return std::ranges::equal(lengths, step, matches) ? factor : 0;
}

}  // namespace

bool contains_displacement(const Moves& moves, std::span<const std::int64_t> sorted) {
  const std::span<const std::int64_t> lengths(std::ranges::upper_bound(sorted, 0), sorted.end());
  return std::ranges::any_of(moves.orbits(), [&](const PartOrbit& orbit) {
    switch (orbit.kind) {
      case PartKind::king:
        return sorted.back() == 1;
      case PartKind::axis_planes:
        return sorted.front() == 0;
      case PartKind::diagonal_planes:
        return is_balanced(lengths);
      case PartKind::flat:
        return lies_in_flat({orbit.step, orbit.dimension}, sorted);
      case PartKind::rider:
        return multiple_of_step(lengths, orbit.step) > 0;
      case PartKind::leaper:
        return multiple_of_step(lengths, orbit.step) == 1;
      case PartKind::oriented_ray:
      case PartKind::oriented_step:
        return false;
      case PartKind::predicate:
        return (!orbit.reach || sorted.back() <= *orbit.reach) && orbit.reaches(sorted);
    }
    unknown_enumerator();
  });
}

int attack_dimension(const Moves& moves, int k) {
  int dimension = moves.has(PartKind::rider) || moves.has(PartKind::oriented_ray) ? 1 : 0;
  for (const FlatOrbit& flat : flat_orbits(moves, k)) dimension = std::max(dimension, flat.dimension);
  return dimension;
}

std::optional<int> default_p_exponent(const Moves& moves, int k) {
  const int dimension = attack_dimension(moves, k);
  return dimension == 0 ? std::nullopt : std::optional(k - dimension);
}

std::vector<Part> parts_of(const Moves& moves, int k, const Context& context) {
  const auto axes = static_cast<std::size_t>(k);
  const Displacement zero(axes);
  std::vector<Part> parts;
  for (const Step& step : leaps_of(moves, k)) {
    context.throw_if_stopped();
    for (Displacement& leap : directions_of(step, k)) parts.push_back({std::move(leap)});
  }
  for (const PartOrbit& orbit : moves.orbits()) {
    context.throw_if_stopped();
    switch (orbit.kind) {
      case PartKind::king:
      case PartKind::leaper:
        break;
      case PartKind::oriented_step:
        parts.push_back({orbit.step});
        break;
      case PartKind::oriented_ray:
        parts.push_back({orbit.step, {orbit.step}, true});
        break;
      case PartKind::rider:
        for (Displacement& direction : directions_of(orbit.step, k)) {
          if (direction > zero) parts.push_back({zero, {std::move(direction)}});
        }
        break;
      case PartKind::axis_planes:
      case PartKind::diagonal_planes:
      case PartKind::flat:
        for_each_flat(*as_flat_orbit(orbit, k), k, [&](const SingleFlat& flat) {
          context.throw_if_stopped();
          parts.push_back(part_of(flat, axes));
        });
        break;
      case PartKind::predicate:
        throw InternalError("a predicate has no offset and no generators");
    }
  }
  return parts;
}

PartCounts count_parts(const Moves& moves, int k) {
  // The counts stop here, so that products of a few of them stay finite.
  constexpr double countless = 1e30;
  const auto directions = [&](const Step& step) {
    return std::min(approximate(count_directions(step, k)), countless);
  };
  PartCounts counts;
  for (const PartOrbit& orbit : moves.orbits()) {
    switch (orbit.kind) {
      case PartKind::king:
        counts.leaps += std::min(std::pow(3.0, k), countless) - 1;
        break;
      case PartKind::leaper:
        counts.leaps += directions(orbit.step);
        break;
      case PartKind::oriented_step:
        counts.leaps += 1;
        break;
      case PartKind::oriented_ray:
        counts.lines += 1;
        break;
      case PartKind::rider:
        counts.lines += directions(orbit.step) / 2;
        break;
      case PartKind::axis_planes:
      case PartKind::diagonal_planes:
      case PartKind::flat:
        counts.planes += std::min(approximate(count_flats(*as_flat_orbit(orbit, k), k)), countless);
        break;
      case PartKind::predicate:
        break;
    }
  }
  return counts;
}

Integer step_gcd(const Step& step) {
  Integer divisor = 0;
  for (const Integer& coordinate : step) divisor = gcd(divisor, coordinate);
  return divisor;
}

Integer count_directions(const Step& step, int k) {
  Integer count = falling_factorial(k, step.size()) << step.size();
  std::size_t run = 0;
  for (std::size_t index = 0; index < step.size(); ++index) {
    run = index > 0 && step[index] == step[index - 1] ? run + 1 : 1;
    count /= run;
  }
  return count;
}

std::vector<Displacement> directions_of(const Step& step, int k) {
  std::vector<Displacement> directions;
  Displacement direction(static_cast<std::size_t>(k));
  place_step(step, 0, 0, direction, directions);
  return directions;
}

Step without_orientation(Displacement displacement) {
  std::erase(displacement, 0);
  for (Integer& length : displacement) length = abs(length);
  std::sort(displacement.begin(), displacement.end());
  return displacement;
}

std::vector<Displacement> ridden_directions(const Moves& moves, int k) {
  std::vector<Displacement> rays = moves.steps(PartKind::oriented_ray);
  for (const Step& step : moves.riders()) std::ranges::move(directions_of(step, k), std::back_inserter(rays));
  return rays;
}

Displacement opposite(Displacement displacement) {
  for (Integer& length : displacement) length = -length;
  return displacement;
}

}  // namespace safesquares
