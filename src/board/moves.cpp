#include "board/moves.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <utility>

#include "base/integers.hpp"
#include "base/text.hpp"
#include "board/flats.hpp"
#include "board/model_rules.hpp"

namespace safesquares {
namespace {

bool is_oriented(const PartOrbit& orbit) {
  return orbit.kind == PartKind::oriented_ray || orbit.kind == PartKind::oriented_step;
}

/// Whether the step is the unit times a positive whole number.
bool is_multiple_of(const std::vector<Integer>& step, const std::vector<Integer>& unit) {
  if (step.size() != unit.size()) return false;
  const auto axis = std::ranges::find_if(unit, [](const Integer& x) { return x != 0; }) - unit.begin();
  const Integer factor = step[axis] / unit[axis];
  return factor > 0 &&
         std::ranges::equal(step, unit, [&](const Integer& x, const Integer& y) { return x == factor * y; });
}

/// May miss a long step, whose search is exponential: keeping a covered step is only slower.
bool plainly_lies_in(const FlatOrbit& flat, const Step& step, int k) {
  if (std::ssize(step) + std::ssize(flat.normal) <= flat.dimension + 1) return true;
  if (step.size() > 10 || !as_int64(step.back() << 4)) return false;
  if (!flat.is_bishop() && count_directions(flat.normal, flat.dimension + 1) > 100'000) return false;
  std::vector<std::int64_t> sorted(static_cast<std::size_t>(k) - step.size());
  for (const Integer& length : step) sorted.push_back(to_int64(length));
  return lies_in_flat(flat, sorted);
}

/// Whether the flats of `wide` hold those of `narrow`. It may miss the flats that a plane holds.
bool holds_flats(const FlatOrbit& wide, const FlatOrbit& narrow) {
  const int moved_axes = narrow.dimension + (narrow.is_rook() ? 0 : 1);
  return moved_axes + std::ssize(wide.normal) <= wide.dimension + 1 ||
         (wide.is_bishop() && narrow.is_bishop() && narrow.dimension <= wide.dimension);
}

/// Whether the orbit `wide` has every displacement of `narrow`, which has a step.
bool covers(const PartOrbit& wide, const PartOrbit& narrow, int k) {
  const std::optional<FlatOrbit> flat = as_flat_orbit(wide, k);
  if (narrow.kind == PartKind::flat) return flat && holds_flats(*flat, {narrow.step, narrow.dimension});
  const bool repeats = narrow.kind == PartKind::rider || narrow.kind == PartKind::oriented_ray;
  const Step& step = is_oriented(narrow) ? without_orientation(narrow.step) : narrow.step;
  switch (wide.kind) {
    case PartKind::king:
      return !repeats && step.back() == 1;
    case PartKind::axis_planes:
    case PartKind::diagonal_planes:
    case PartKind::flat:
      return plainly_lies_in(*flat, step, k);
    case PartKind::rider:
      return is_multiple_of(step, wide.step);
    case PartKind::leaper:
      return !repeats && step == wide.step;
    case PartKind::oriented_ray:
      return is_oriented(narrow) && is_multiple_of(narrow.step, wide.step);
    case PartKind::oriented_step:
    case PartKind::predicate:
      return false;
  }
  unknown_enumerator();
}

/// A flat of one dimension is a rider, and the hyper pieces have kinds of their own.
PartOrbit in_dimension(PartOrbit orbit, int k, const std::string& name) {
  if (is_oriented(orbit)) orbit.step.resize(static_cast<std::size_t>(k));
  if (orbit.kind == PartKind::flat && orbit.dimension == 0) orbit.dimension = k - 1;
  const std::optional<FlatOrbit> flat = as_flat_orbit(orbit, k);
  if (!flat) return orbit;
  if (flat->dimension >= k) {
    throw InputError(
        fmt::format("{0} has M = {1}, but M runs from 1 to k - 1, and k is {2}; it needs k = {3} or more",
                    in_quotes(name), flat->dimension, k, flat->dimension + 1));
  }
  if (flat->dimension == 1) return {PartKind::rider, flat->normal};
  if (flat->dimension == k - 1 && flat->is_rook()) return {PartKind::axis_planes};
  if (flat->dimension == k - 1 && flat->is_bishop()) return {PartKind::diagonal_planes};
  return orbit;
}

/// Oriented parts that take a step in all its directions are a rider or a leaper, which more methods know.
Moves with_whole_orbits(const Moves& moves, int k) {
  std::map<std::pair<PartKind, Step>, int> directions;
  for (const PartOrbit& orbit : moves.orbits()) {
    if (is_oriented(orbit)) ++directions[{orbit.kind, without_orientation(orbit.step)}];
  }
  Moves joined;
  for (const PartOrbit& orbit : moves.orbits()) {
    const Step step = without_orientation(orbit.step);
    if (is_oriented(orbit) && directions.at({orbit.kind, step}) == count_directions(step, k)) {
      joined.add({orbit.kind == PartKind::oriented_ray ? PartKind::rider : PartKind::leaper, step});
    } else {
      joined.add(orbit);
    }
  }
  return joined;
}

/// The orbits as they were written, each in the kind that suits it in k dimensions.
Moves written_moves(const Piece& piece, int k) {
  const PieceAccess::Parts& parts = PieceAccess::parts(piece);
  if (std::cmp_greater(parts.longest_step, k)) {
    throw InputError(fmt::format("{0} has a step of {1} coordinates, but k is {2}; it needs k = {1} or more",
                                 in_quotes(parts.name), parts.longest_step, k));
  }
  Moves moves;
  for (const PartOrbit& orbit : parts.moves.orbits()) moves.add(in_dimension(orbit, k, parts.name));
  return with_whole_orbits(moves, k);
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

bool has_only(const Moves& moves, Feature feature) { return Features(feature).includes(moves.features()); }

}  // namespace

void Moves::add(PartOrbit orbit) {
  const auto same_kind = std::ranges::equal_range(orbits_, orbit.kind, {}, &PartOrbit::kind);
  const auto is_same = [&](const PartOrbit& other) {
    return other.step == orbit.step && other.dimension == orbit.dimension;
  };
  if (orbit.kind == PartKind::predicate || std::ranges::none_of(same_kind, is_same))
    orbits_.insert(same_kind.end(), std::move(orbit));
}

Moves Moves::without(std::initializer_list<PartKind> kinds) const {
  Moves rest = *this;
  std::erase_if(rest.orbits_,
                [&](const PartOrbit& orbit) { return std::ranges::count(kinds, orbit.kind) > 0; });
  return rest;
}

bool Moves::has(PartKind kind) const {
  return std::ranges::binary_search(orbits_, kind, {}, &PartOrbit::kind);
}

std::vector<Step> Moves::steps(PartKind kind) const {
  std::vector<Step> steps;
  for (const PartOrbit& orbit : orbits_) {
    if (orbit.kind == kind) steps.push_back(orbit.step);
  }
  return steps;
}

Features Moves::features() const {
  const auto features_of = [&](const PartOrbit& orbit) -> Features {
    switch (orbit.kind) {
      case PartKind::king:
        return Feature::king;
      case PartKind::axis_planes:
      case PartKind::diagonal_planes:
        return Feature::planes;
      case PartKind::flat:
        return Feature::flats;
      case PartKind::rider:
        return Feature::riders;
      case PartKind::leaper:
        return Feature::leapers;
      case PartKind::oriented_ray:
      case PartKind::oriented_step:
        return std::ranges::count(steps(orbit.kind), opposite(orbit.step)) > 0 ? Feature::oriented_moves
                                                                               : support::any_orientation;
      case PartKind::predicate:
        return Feature::predicates;
    }
    unknown_enumerator();
  };
  Features all;
  for (const PartOrbit& orbit : orbits_) all |= features_of(orbit);
  return all;
}

Moves moves_of(const Piece& piece, int k) {
  std::vector<PartOrbit> orbits = written_moves(piece, k).orbits();
  // In this order an orbit comes after all that could cover it.
  const auto flats = std::ranges::equal_range(orbits, PartKind::flat, {}, &PartOrbit::kind);
  std::ranges::stable_sort(flats, std::greater(), &PartOrbit::dimension);
  for (const PartKind kind : {PartKind::rider, PartKind::oriented_ray}) {
    const auto alike = std::ranges::equal_range(orbits, kind, {}, &PartOrbit::kind);
    std::stable_sort(alike.begin(), alike.end(), [](const PartOrbit& left, const PartOrbit& right) {
      return without_orientation(left.step) < without_orientation(right.step);
    });
  }
  Moves moves;
  const auto is_covered = [&](const PartOrbit& orbit) {
    return std::ranges::any_of(moves.orbits(), [&](const PartOrbit& wide) { return covers(wide, orbit, k); });
  };
  for (PartOrbit& orbit : orbits) {
    if (orbit.step.empty() || !is_covered(orbit)) moves.add(std::move(orbit));
  }
  // In two dimensions a queen has all of a king's moves.
  if (k == 2 && moves.has(PartKind::king) && is_covered({PartKind::rider, {1}}) &&
      is_covered({PartKind::rider, {1, 1}}))
    return moves.without({PartKind::king});
  return moves;
}

Moves unmerged_moves_of(const Piece& piece, int k) {
  const Moves written = written_moves(piece, k);
  Moves moves = written.without({PartKind::king});
  for (Step& step : leaps_of(written, k)) moves.add({PartKind::leaper, std::move(step)});
  return moves;
}

Moves reversed(const Moves& moves) {
  Moves back;
  for (PartOrbit orbit : moves.orbits()) {
    if (is_oriented(orbit)) orbit.step = opposite(orbit.step);
    back.add(std::move(orbit));
  }
  return back;
}

Moves in_both_senses(const Moves& moves) {
  Moves both = moves;
  for (const PartOrbit& orbit : moves.orbits()) {
    if (is_oriented(orbit)) both.add({orbit.kind, opposite(orbit.step)});
  }
  return both;
}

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

bool has_only_rays(const Moves& moves) {
  return !moves.has_planes() && !moves.has(PartKind::flat) && !moves.has(PartKind::predicate);
}

std::optional<Integer> reach_of(const Moves& moves) {
  if (moves.has(PartKind::rider) || moves.has(PartKind::oriented_ray) || !has_only_rays(moves))
    return std::nullopt;
  Integer reach = 1;
  for (const PartOrbit& orbit : moves.orbits()) {
    for (const Integer& length : orbit.step) reach = std::max<Integer>(reach, abs(length));
  }
  return reach;
}

std::vector<Step> leaps_of(const Moves& moves, int axes) {
  std::vector<Step> leaps = moves.leapers();
  for (int ones = 1; moves.has(PartKind::king) && ones <= axes; ++ones) leaps.emplace_back(ones, 1);
  return leaps;
}

std::optional<QueenParts> as_line_piece(const Moves& moves) {
  if (!moves.has(PartKind::rider) || !has_only(moves, Feature::riders)) return std::nullopt;
  QueenParts parts;
  for (const PartOrbit& rider : moves.orbits()) {
    if (rider.step.size() > 2 || rider.step.back() != 1) return std::nullopt;
    (rider.step.size() == 1 ? parts.rook : parts.bishop) = true;
  }
  return parts;
}

std::optional<QueenParts> as_hyper_piece(const Moves& moves) {
  if (!moves.has_planes() || !has_only(moves, Feature::planes)) return std::nullopt;
  return QueenParts{moves.has(PartKind::axis_planes), moves.has(PartKind::diagonal_planes)};
}

bool is_rook(const Moves& moves) {
  const std::optional<QueenParts> parts = moves.has_planes() ? as_hyper_piece(moves) : as_line_piece(moves);
  return parts && !parts->bishop;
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

}  // namespace safesquares
