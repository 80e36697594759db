// The displacements from a cell to its attackers, as sets that linear constraints describe.
#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <numeric>
#include <utility>

#include "base/integers.hpp"
#include "formulas/flats.hpp"

namespace safesquares::formulas {
namespace {

/// A part's displacements, and 0 if it has a generator, meet just these constraints. A ray counts as its
/// whole line. Only a part with a single generator may skip whole points of the space that it spans.
Constraints equations_of(const Part& part) {
  const Vector offset = in_words(part.offset);
  WordLattice normals = WordLattice::whole(offset.size());
  for (const Displacement& generator : part.generators) normals = normals.kernel(in_words(generator));
  Constraints equations;
  for (std::size_t row = 0; row < normals.rank(); ++row)
    equations.push_back(
        {Vector(normals.row(row).begin(), normals.row(row).end()), -dot(normals.row(row), offset)});
  if (part.generators.size() != 1 || step_gcd(part.generators.front()) == 1) return equations;
  const Vector step = in_words(part.generators.front());
  const auto longest =
      std::ranges::max_element(step, {}, [](std::int64_t length) { return std::abs(length); });
  equations.push_back({Vector(step.size()), 0, std::abs(*longest)});
  equations.back().form[static_cast<std::size_t>(longest - step.begin())] = 1;
  return equations;
}

/// Replaces each set by those whose equations have j x shift x n added, for each j from `least` to `most`.
void add_turns(std::vector<Constraints>& sets, const Vector& shift, std::int64_t least, std::int64_t most) {
  // Each set is later tried against each other one.
  constexpr std::int64_t max_sets = 10'000;
  if (multiply_add(0, std::ssize(sets), most - least + 1) > max_sets) refuse_long_steps();
  for (const Constraints& set : std::exchange(sets, {})) {
    for (std::int64_t turns = least; turns <= most; ++turns) {
      Constraints& turned = sets.emplace_back(set);
      for (std::size_t at = 0; at < shift.size(); ++at)
        turned[at].per_side = multiply_add(turned[at].per_side, turns, shift[at]);
    }
  }
}

/// A flat's equations share no axis. Whole turns change each by the multiples of one number, times n.
std::vector<Constraints> wound_flat(const Constraints& equations, const std::vector<bool>& wraps) {
  std::vector<Constraints> sets{equations};
  for (std::size_t at = 0; at < equations.size(); ++at) {
    Vector shift(equations.size());
    std::int64_t total = 0;
    for (std::size_t axis = 0; axis < wraps.size(); ++axis) {
      total += std::abs(equations[at].form[axis]);
      if (wraps[axis]) shift[at] = std::gcd(shift[at], equations[at].form[axis]);
    }
    if (shift[at] != 0) add_turns(sets, shift, -(total - 1) / shift[at], (total - 1) / shift[at]);
  }
  return sets;
}

/// Gives a set for each way in which the part can wind round the board, once n is past its offset.
std::vector<Constraints> wound_part(const Part& part, const std::vector<bool>& wraps) {
  const Constraints equations = equations_of(part);
  if (part.generators.size() > 1) return wound_flat(equations, wraps);
  std::vector<Constraints> sets{equations};
  const Vector step = in_words(part.generators.empty() ? part.offset : part.generators.front());
  for (std::size_t axis = 0; axis < wraps.size(); ++axis) {
    if (!wraps[axis]) continue;
    Vector shift;
    for (const Constraint& equation : equations) shift.push_back(equation.form[axis]);
    if (part.generators.empty()) {
      add_turns(sets, shift, step[axis] < 0 ? -1 : 0, step[axis] > 0 ? 1 : 0);
    } else {
      add_turns(sets, shift, -std::abs(step[axis]), std::abs(step[axis]));
    }
  }
  // An axis that does not wrap shows a ray's sense. Without one, the ray comes round to its whole line.
  for (std::size_t axis = 0; axis < wraps.size() && part.one_way; ++axis) {
    if (wraps[axis] || step[axis] == 0) continue;
    for (Constraints& set : sets) {
      set.push_back({.form = Vector(wraps.size()), .is_order = true});
      set.back().form[axis] = step[axis] > 0 ? 1 : -1;
    }
    break;
  }
  return sets;
}

}  // namespace

Vector in_words(const Displacement& displacement) {
  Vector words;
  words.reserve(displacement.size());
  for (const Integer& length : displacement) words.push_back(multiply_add(0, 1, to_int64(length)));
  return words;
}

bool has_modular_flats(const Family& family) {
  const auto skips_cells = [](const PartOrbit& orbit) {
    return (orbit.kind == PartKind::rider || orbit.kind == PartKind::oriented_ray) &&
           step_gcd(orbit.step) != 1;
  };
  return is_whole_torus(family) && std::ranges::none_of(family.moves.orbits(), skips_cells);
}

bool has_winding_flats(const Family& family) {
  return !family.features().has(Feature::box) && !has_modular_flats(family);
}

std::vector<Constraints> attacker_sets(const Family& family, std::int64_t& from, const Context& context) {
  const Moves moves = reversed(family.moves);
  const std::vector<Displacement> rays = moves.steps(PartKind::oriented_ray);
  std::vector<Part> parts = parts_of(moves, family.k, context);
  // The leaps come last, as they meet few other parts, and each term is tried against every later part.
  std::ranges::stable_partition(parts, [](const Part& part) { return !part.generators.empty(); });
  const bool modular = has_modular_flats(family);
  const bool winds = has_winding_flats(family);
  std::vector<Constraints> sets{equations_of({Displacement(family.wraps().size())})};
  for (Part& part : parts) {
    if (part.one_way && std::ranges::count(rays, opposite(part.offset)) > 0) {
      if (part.offset < opposite(part.offset)) continue;
      part.one_way = false;
    }
    for (std::size_t axis = 0; axis < part.offset.size() && winds && part.generators.empty(); ++axis) {
      if (family.wraps()[axis]) from = std::max(from, to_int64(abs(part.offset[axis])));
    }
    std::ranges::move(modular ? std::vector(1, equations_of(part)) : wound_part(part, family.wraps()),
                      std::back_inserter(sets));
  }
  return sets;
}

}  // namespace safesquares::formulas
