#include "board/moves.hpp"

#include <algorithm>
#include <utility>

#include "base/integers.hpp"
#include "board/model_rules.hpp"

namespace safesquares {
namespace {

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
        return (orbit.kind == PartKind::oriented_ray ? Feature::riders : Feature::leapers) |
               (std::ranges::count(steps(orbit.kind), opposite(orbit.step)) > 0 ? Feature::oriented_moves
                                                                                : support::any_orientation);
      case PartKind::predicate:
        return Feature::predicates;
    }
    unknown_enumerator();
  };
  Features all;
  for (const PartOrbit& orbit : orbits_) all |= features_of(orbit);
  return all;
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

}  // namespace safesquares
