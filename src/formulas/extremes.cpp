// The most and the fewest attackers of a cell, where the board or the piece lacks symmetry.
//
// Cut the cells of all the boards into chambers, in each of which every ray ends on one wall, and the same
// leaps fit. Along a chamber's rays the attackers grow steadily. So on each class of n the most attackers are
// a convex function, whose slope is at most that of the steepest ray: once it has that slope, it keeps it.
#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "board/lines.hpp"
#include "formulas/counts.hpp"
#include "polytopes/rays.hpp"
#include "safesquares/errors.hpp"

namespace safesquares::formulas {
namespace {

/// The attackers of a cell along one ray.
struct AttackingRay {
  /// The walls that it heads for, each with what a step takes from the wall's value.
  std::vector<std::pair<Vector, std::int64_t>> walls;
  std::vector<Integer> multiples;
};

class Chambers {
 public:
  /// `walls` are those that stop a move. No ray may wind round the board.
  Chambers(const Family& family, const std::vector<Vector>& walls, const Context& context)
      : context_(&context), points_(WordLattice::whole(static_cast<std::size_t>(family.k) + 2)) {
    const Moves moves = reversed(family.moves);
    for (const RiddenLine& line : ridden_lines(moves, family.k)) {
      add_ray(walls, line.direction, line.ahead);
      add_ray(walls, opposite(line.direction), line.behind);
    }
    for (const Part& leap :
         parts_of(moves.without({PartKind::rider, PartKind::oriented_ray}), family.k, context)) {
      // Leaps that wind round the board differ from each other, and from the rays, past this side.
      for (const Integer& length : leap.offset)
        classes.from = std::max<Integer>(classes.from, 2 * abs(length) + 1);
      for (Vector wall : walls) {
        wall[0] = multiply_add(wall[0], 1, change(wall, leap.offset));
        cuts_.insert(std::move(wall));
      }
    }
  }

  /// Visits the chambers within these walls. Returns false if they are too many.
  bool visit(const std::vector<Vector>& walls) { return split(walls, cuts_.begin()); }

  PolynomialClasses classes;
  /// What the attackers gain for each side, along each ray of a chamber.
  std::set<Rational> slopes;

 private:
  static std::int64_t change(const Vector& wall, const Displacement& move) {
    return dot(std::span(wall).subspan(2), in_words(move));
  }

  void add_ray(const std::vector<Vector>& walls, const Displacement& step,
               const std::vector<Integer>& multiples) {
    if (multiples.empty()) return;
    AttackingRay& ray = rays_.emplace_back(AttackingRay{{}, multiples});
    for (const Vector& wall : walls) {
      const std::int64_t loss = -change(wall, step);
      if (loss <= 0) continue;
      for (const auto& [other, other_loss] : ray.walls) {
        Vector tie(wall.size());
        subtract_multiple(tie, other_loss, wall);
        subtract_multiple(tie, -loss, other);
        cuts_.insert(std::move(tie));
      }
      ray.walls.emplace_back(wall, loss);
    }
  }

  bool split(std::vector<Vector> walls, std::set<Vector>::const_iterator cut) {
    // This many take a few seconds, and planning must stay quick.
    constexpr int max_chambers = 30'000;
    if (++visited_ > max_chambers) return false;
    // The coordinates are positive, so as the first walls they show a corner's place.
    std::vector<Vector> forms;
    for (std::size_t row = 2; row < points_.rank(); ++row)
      forms.emplace_back(points_.row(row).begin(), points_.row(row).end());
    forms.insert(forms.end(), walls.begin(), walls.end());
    const std::vector<Vector> corners = corners_of(polyhedron_of(points_, forms), *context_);
    for (; cut != cuts_.end(); ++cut) {
      Vector beyond(cut->size());
      subtract_multiple(beyond, 1, *cut);
      --beyond[0];
      const auto crosses = [&](const Vector& wall) {
        return std::ranges::any_of(corners, [&](const Vector& corner) { return dot(wall, corner) < 0; });
      };
      if (!crosses(*cut) || !crosses(beyond)) continue;
      walls.push_back(*cut++);
      if (!split(walls, cut)) return false;
      walls.back() = std::move(beyond);
      return split(std::move(walls), cut);
    }
    cover_corners(classes, corners);
    for (const Vector& corner : corners) {
      if (corner[0] == 0) follow(corner);
    }
    return true;
  }

  /// The period must lengthen each ray of attackers by a common multiple of its steps.
  void follow(const Vector& direction) {
    Rational slope;
    for (const AttackingRay& ray : rays_) {
      std::vector<Rational> lengths;
      for (const auto& [wall, loss] : ray.walls) lengths.push_back(fraction(dot(wall, direction), loss));
      const Rational length = std::ranges::min(lengths) / direction[1];
      for (const Integer& multiple : ray.multiples)
        classes.period = lcm(classes.period, denominator(Rational(length / multiple)));
      slope += length * polytopes::covered_share(ray.multiples);
    }
    slopes.insert(slope);
  }

  const Context* context_;
  WordLattice points_;
  std::vector<AttackingRay> rays_;
  std::set<Vector> cuts_;
  int visited_ = 0;
};

/// Gives the walls that stop a move, or nothing if a move that winds round the board makes the attackers of a
/// cell more than rays and leaps that never meet.
std::optional<std::vector<Vector>> stopping_walls(const Family& family) {
  std::vector<Vector> walls = condition_walls(family);
  const std::vector<RiddenLine> lines = ridden_lines(family.moves, family.k);
  for (std::size_t axis = 0; axis < family.wraps().size(); ++axis) {
    if (!family.wraps()[axis]) {
      add_faces(walls, axis, family.wraps().size());
    } else if (std::ranges::any_of(walls, [&](const Vector& wall) { return wall[2 + axis] != 0; }) ||
               std::ranges::any_of(lines,
                                   [&](const RiddenLine& line) { return line.direction[axis] != 0; })) {
      return std::nullopt;
    }
  }
  return walls;
}

}  // namespace

std::optional<Plan<QuasiPolynomial>> plan_extreme_by_chambers(const Family& family, bool most,
                                                              const ValuesAtSide& values,
                                                              const Context& context) {
  constexpr double max_parts = 1000;
  const PartCounts parts = count_parts(family.moves, family.k);
  if (parts.planes > 0 || parts.leaps + parts.lines > max_parts) return std::nullopt;
  std::optional<std::vector<Vector>> walls = stopping_walls(family);
  if (!walls) return std::nullopt;
  Chambers chambers(family, *walls, context);
  for (std::size_t axis = 0; axis < family.wraps().size(); ++axis) {
    if (family.wraps()[axis]) add_faces(*walls, axis, family.wraps().size());
  }
  const Integer has_cells = cell_count(family, context).from();
  if (!chambers.visit(*walls))
    throw TooLargeError("the cells have too many kinds of attackers for this formula");

  const std::size_t period = checked_period(chambers.classes.period);
  const Integer first = std::max<Integer>(has_cells, chambers.classes.from + family.k * period);
  const Rational slope = most ? *chambers.slopes.rbegin() : *chambers.slopes.begin();
  Cost cost = values(first + period, context).cost;
  cost.seconds = (cost.seconds + 400 * seconds_per::allocation) * 2 * static_cast<double>(period);
  const auto run = [=](const Context& running) {
    std::vector<RationalPolynomial> classes(period);
    Integer from = first;
    double seconds = 0;
    const auto value = [&](const Integer& n) {
      const auto plan = values(n, running);
      seconds += plan.cost.seconds + 400 * seconds_per::allocation;
      check_extra_resources({seconds, plan.cost.bytes}, cost, running, "the formula");
      return plan.run(running).front();
    };
    for (Integer start = first; start < first + period; ++start) {
      // On a thin board, a class may have no cell near the steepest ray.
      constexpr int max_tries = 20;
      Integer n = start;
      Integer here = value(n);
      for (Integer next = value(n + period); next - here != slope * period; next = value(n + period)) {
        if (n > max_tries * first) throw InputError("no period in n is proven for this piece and board");
        here = std::move(next);
        n += period;
      }
      classes[static_cast<std::size_t>(n % period)] = RationalPolynomial{here - slope * n, slope};
      from = std::max(from, n);
    }
    return QuasiPolynomial(std::move(classes), from);
  };
  return Plan<QuasiPolynomial>{std::string(interpolation_method), cost, run};
}

}  // namespace safesquares::formulas
