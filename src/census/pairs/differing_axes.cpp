// The method "differing-axes", for rooks on a whole board of any size. The union depends only on the set of
// axes on which the two cells differ, and N prod (n_i - 1) ordered pairs differ on just the axes i of a set.
#include <cmath>
#include <map>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "census/pairs/methods.hpp"

namespace safesquares::pairs {
namespace {

using Weights = std::map<Integer, Integer>;

/// Adds the pairs of each cell with so many `partners`. The `size` of a union counts both cells as their own
/// attackers, and `unattacked` counts those of the two that the other does not attack.
void add_unions(Weights& pairs, const CensusJob& job, const Integer& size, const Integer& partners,
                int unattacked) {
  if (partners == 0) return;
  pairs[attacks_own_cell(job.model.own_cell()) ? size : size - unattacked] +=
      job.board.cell_count() * partners;
}

/// Two line-rooks share a whole line if they differ on one axis, two cells if on two, and else nothing.
Histogram line_rook_pairs(const CensusJob& job) {
  Integer one_axis = 0;
  Integer two_axes = 0;
  for (const Integer& side : job.board.sides()) {
    two_axes += one_axis * (side - 1);
    one_axis += side - 1;
  }
  const Integer attackers = one_axis + 1;
  Weights pairs;
  add_unions(pairs, job, attackers, 1, 1);
  for (const Integer& side : job.board.sides()) add_unions(pairs, job, 2 * attackers - side, side - 1, 0);
  add_unions(pairs, job, 2 * attackers - 2, two_axes, 2);
  add_unions(pairs, job, 2 * attackers, job.board.cell_count() - attackers - two_axes, 2);
  return Histogram::from_map(pairs);
}

/// A cell escapes two hyper-rooks when it differs from both on every axis: n - 2 ways where they differ,
/// and n - 1 where they agree.
Histogram hyper_rook_pairs(const CensusJob& job, const Context& context) {
  struct Class {
    int differing;
    Integer partners;
    Integer escaping;
  };
  std::vector<Class> classes{{0, 1, 1}};
  for (const auto& [side, wraps, group] : job.groups) {
    const auto axes = static_cast<int>(group.size());
    std::vector<Class> longer;
    for (int differing = 0; differing <= (side == 1 ? 0 : axes); ++differing) {
      const Integer partners = binomial(axes, differing) * power(side - 1, differing);
      const Integer escaping = power(side - 2, differing) * power(side - 1, axes - differing);
      for (const Class& shorter : classes) {
        context.throw_if_stopped();
        longer.push_back(
            {shorter.differing + differing, shorter.partners * partners, shorter.escaping * escaping});
      }
    }
    classes = std::move(longer);
  }

  Weights pairs;
  for (const Class& each : classes) {
    context.throw_if_stopped();
    const int apart = each.differing == job.board.dimension() ? 2 : 0;
    add_unions(pairs, job, job.board.cell_count() - each.escaping, each.partners,
               each.differing == 0 ? 1 : apart);
  }
  return Histogram::from_map(pairs);
}

}  // namespace

std::optional<PairPlan> plan_differing_axes(const CensusJob& job) {
  if (!is_rook(job.moves)) return std::nullopt;
  const bool line = !job.moves.has_planes();
  double classes = line ? 3 : 1;
  for (const AxisGroup& group : job.groups)
    classes = line ? classes + 1 : classes * static_cast<double>(group.axes.size() + 1);
  const double limbs = 1 + static_cast<double>(bit_length(job.board.cell_count())) / 64;
  const Cost cost{classes * (25 + limbs * std::sqrt(limbs)) * seconds_per::integer_operation,
                  classes * (400 + limbs * 80)};
  const auto run = [job, line](const Context& context) {
    return line ? line_rook_pairs(job) : hyper_rook_pairs(job, context);
  };
  return PairPlan{{.cost = cost, .run = run}, classes};
}

}  // namespace safesquares::pairs
