// The leading part of a piece with riders or rays. A line that moves only along axes that wrap closes on
// itself, and so gives every cell as many attackers. So does a rook's line.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/integers.hpp"
#include "base/text.hpp"
#include "board/lines.hpp"
#include "limits/limit_methods.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// This many coordinates of lines take half a second to list.
constexpr double max_listed_coordinates = 4e6;

/// The size of a line that closes is the multiple of n cells after which it does so.
std::vector<UniformLines> listed_closed_lines(const Family& family) {
  if (const double count = count_parts(family.moves, family.k).lines;
      count * family.k > max_listed_coordinates)
    throw TooLargeError(fmt::format("about {:.3g} lines through a cell are too many to list", count));
  std::map<std::pair<Integer, std::vector<Integer>>, Integer> alike;
  for (RiddenLine& line : ridden_lines(family.moves, family.k)) {
    Integer size = 1;
    for (std::size_t axis = 0; axis < line.direction.size(); ++axis) {
      if (line.direction[axis].is_zero()) continue;
      const Integer& side = family.shape()[axis];
      size = family.wraps()[axis] ? Integer(lcm(size, side / gcd(side, line.direction[axis]))) : Integer();
    }
    // Round a closed line, a ray reaches the same cells in either sense.
    line.ahead.insert(line.ahead.end(), line.behind.begin(), line.behind.end());
    if (!size.is_zero()) ++alike[{size, line.ahead}];
  }
  std::vector<UniformLines> lines;
  lines.reserve(alike.size());
  for (const auto& [line, count] : alike) lines.push_back({line.first, count, line.second});
  return lines;
}

bool has_only_rook_lines(const Moves& moves) {
  return !moves.has(PartKind::oriented_ray) &&
         std::ranges::all_of(moves.riders(), [](const Step& step) { return step.size() == 1; });
}

/// Counts the lines where that is easy, since there may be too many to list.
std::vector<UniformLines> closed_lines(const Family& family) {
  const std::map<Integer, Integer> wrapped = axes_by_side(family, true);
  if (wrapped.empty()) return {};
  if (family.moves.has(PartKind::oriented_ray) || (wrapped.size() > 1 && !has_only_rook_lines(family.moves)))
    return listed_closed_lines(family);
  std::vector<UniformLines> lines;
  for (const ParallelRiders& riders : parallel_riders(family.moves)) {
    for (const auto& [side, axes] : wrapped) {
      if (axes >= riders.step.size())
        lines.push_back({side, count_directions(riders.step, axes.convert_to<int>()) / 2, riders.multiples});
    }
  }
  return lines;
}

/// The least and the greatest gcd(g, n) for n in the class. One n has the least for every g, and one the
/// greatest.
std::pair<Integer, Integer> gcd_range(const Integer& g, const ResidueClass& n_class) {
  const Integer fixed = gcd(n_class.residue(), n_class.modulus());
  const Integer least = gcd(g, fixed);
  // The class fixes the power of just those primes that divide this.
  const Integer settled = n_class.modulus() / fixed;
  Integer free = g / least;
  for (Integer shared = gcd(free, settled); shared > 1; shared = gcd(free, shared * shared)) free /= shared;
  return {least, least * free};
}

}  // namespace

// Round a line of l n cells, the multiples of g are those of gcd(g, l n). Lines that are not parallel share
// boundedly many cells.
LeadingPart closed_part(const Family& family, const ResidueClass& n_class) {
  LeadingPart most;
  LeadingPart fewest;
  Integer period = 1;
  for (const UniformLines& line : closed_lines(family)) {
    most.lines.push_back({line.size, line.count, {}});
    fewest.lines.push_back({line.size, line.count, {}});
    for (const Integer& multiple : line.multiples) {
      const Integer always = gcd(multiple, numerator(line.size));
      const auto [least, greatest] = gcd_range(multiple / always, n_class);
      most.lines.back().multiples.emplace_back(always * least);
      fewest.lines.back().multiples.emplace_back(always * greatest);
      period = lcm(period, multiple / always);
    }
  }
  if (most.uniform_attackers() == fewest.uniform_attackers()) return most;
  const std::string classes =
      n_class != ResidueClass()
          ? fmt::format("the classes modulo {} that meet {}", brief(period), n_class.str())
      : period == 2 ? "odd and even n"
                    : fmt::format("multiples of {0} and n prime to {0}", brief(period));
  return {LeadingPart::Kind::none,
          {},
          fmt::format("{} has no limit on a {}: a step has a gcd over 1, so {} differ",
                      in_quotes(family.piece.name()), family.is_torus() ? "torus" : "cylinder", classes)};
}

LeadingPart leading_riders(const Family& family, const ResidueClass& n_class) {
  LeadingPart part = closed_part(family, n_class);
  if (!part.reason.empty() || family.is_torus()) return part;
  if (!has_only_rook_lines(family.moves)) return {LeadingPart::Kind::riders, part.lines};
  for (const auto& [side, axes] : axes_by_side(family, false))
    part.lines.push_back({side, axes, parallel_riders(family.moves).front().multiples});
  return part;
}

}  // namespace safesquares
