// Turns a piece as it was written into its moves in k dimensions: each orbit in the kind that most methods
// know, and none that another covers.
#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "base/integers.hpp"
#include "base/text.hpp"
#include "board/flats.hpp"
#include "board/model_rules.hpp"
#include "board/moves.hpp"

namespace safesquares {
namespace {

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
    throw InputError(
        fmt::format("{0} has a vector of {1} coordinates, but k is {2}; it needs k = {1} or more",
                    in_quotes(parts.name), parts.longest_step, k));
  }
  Moves moves;
  for (const PartOrbit& orbit : parts.moves.orbits()) moves.add(in_dimension(orbit, k, parts.name));
  return with_whole_orbits(moves, k);
}

}  // namespace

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

}  // namespace safesquares
