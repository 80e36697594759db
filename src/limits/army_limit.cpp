// Riders number about N/n, so those on a ray of n x l cells are a Poisson process, and the chance that the
// ray is harmless is a sum of terms c exp(-r l). The limit is the mean over the box of the product over the
// rays. Leapers attack only if they number about N, and then give a constant factor.
#include "limits/army_limit.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/integers.hpp"
#include "board/lines.hpp"
#include "board/model_rules.hpp"
#include "polytopes/integral.hpp"
#include "polytopes/rays.hpp"

namespace safesquares::armies {
namespace {

/// The coefficient c of each term c exp(-r l), by its rate r.
using RayChance = std::map<Rational, Rational>;

Rational total_of(const std::vector<GrowingKind>& kinds, KindSet set,
                  const std::function<Rational(const GrowingKind&)>& part) {
  Rational total;
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    if ((set >> kind & 1U) != 0) total += part(kinds[kind]);
  }
  return total;
}

/// The chance that the ray is harmless. The first piece on a step of an open rider must be of a harmless
/// kind, and with blocking it closes those riders for the rest of the ray. That lowers the rate, so no two
/// rates are equal.
RayChance harmless_ray(const KindsByMultiple& open, const std::vector<GrowingKind>& kinds, bool blocking,
                       const Context& context) {
  const auto per_line = [&](KindSet set) {
    return total_of(kinds, set, [](const GrowingKind& kind) { return kind.per_line.value_or(0); });
  };
  Integer period = 1;
  for (const auto& [multiple, riders] : open) period = lcm(period, multiple);
  admit({approximate(period) * 1e-5, 0}, context, "going through the multiples of the riders' steps");
  Rational rate;
  std::map<KindsByMultiple, Rational> harmless_rates;
  for (Integer distance = 1; distance <= period; ++distance) {
    context.throw_if_stopped();
    const PieceOnRay piece = piece_on_ray(open, distance);
    if (piece.attackers == 0) continue;
    rate += per_line(blocking ? ~KindSet{0} : piece.attackers) / period;
    if (blocking) harmless_rates[piece.still_open] += per_line(~piece.attackers) / period;
  }
  RayChance chance{{rate, 1}};
  for (const auto& [still_open, harmless_rate] : harmless_rates) {
    if (harmless_rate == 0) continue;
    for (const auto& [later_rate, coefficient] : harmless_ray(still_open, kinds, blocking, context)) {
      const Rational term = harmless_rate * coefficient / (rate - later_rate);
      chance[later_rate] += term;
      chance[rate] -= term;
    }
  }
  return chance;
}

/// An affine form with rational coefficients.
using Exponent = std::vector<Rational>;

/// The length of a ray on a polytope where it is linear: the form that is least at the corners.
Exponent linear_on(const polytopes::Minimum& ray, const polytopes::Polytope& cell) {
  const auto at_corners = [&](const polytopes::AffineForm& form) {
    Integer sum;
    for (std::size_t corner = 0; corner < cell.corner_count(); ++corner)
      sum += polytopes::scaled_value(form, cell.corner(corner));
    return sum;
  };
  Exponent length;
  for (const Integer& entry : *std::ranges::min_element(ray.forms, {}, at_corners))
    length.emplace_back(ray.coefficient * entry);
  return length;
}

polytopes::Minimum as_term(const Exponent& exponent) {
  Integer common = 1;
  for (const Rational& entry : exponent) common = lcm(common, denominator(entry));
  polytopes::AffineForm form;
  for (const Rational& entry : exponent) form.emplace_back(numerator(entry) * common / denominator(entry));
  return {fraction(1, common), {form}};
}

ClosedForm integrate_product(const polytopes::Polytope& cell, const polytopes::PiecewiseLinear& rays,
                             const std::vector<RayChance>& chances, const Context& context) {
  std::map<Exponent, Rational> terms{{Exponent(cell.dimension() + 1), 1}};
  for (std::size_t ray = 0; ray < rays.size(); ++ray) {
    const Exponent length = linear_on(rays[ray], cell);
    const auto size = static_cast<double>(terms.size() * chances[ray].size());
    admit({size * 1e-4, size * 1000 * context.threads()}, context, "multiplying out the rays of this army");
    std::map<Exponent, Rational> next;
    for (const auto& [exponent, coefficient] : terms) {
      context.throw_if_stopped();
      for (const auto& [rate, factor] : chances[ray]) {
        Exponent sum = exponent;
        for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += rate * length[i];
        next[std::move(sum)] += coefficient * factor;
      }
    }
    terms = std::move(next);
  }
  polytopes::ExponentialSum sum;
  const Context one_thread = context.with_threads(1);
  for (const auto& [exponent, coefficient] : terms) {
    if (coefficient != 0)
      sum += polytopes::integrate({cell, {as_term(exponent)}, {}, coefficient}, one_thread);
  }
  return sum.at(1);
}

Plan<ClosedForm> plan_riders(const polytopes::Shape& shape, const std::map<Step, KindsOnLine>& lines,
                             const std::vector<GrowingKind>& kinds, bool blocking) {
  const auto k = static_cast<int>(shape.size());
  std::vector<Step> steps;
  for (const auto& [step, moves] : lines) {
    if (!moves.riders.empty()) steps.push_back(step);
  }
  if (steps.empty()) return {"known", {}, [](const Context&) { return ClosedForm(Rational(1)); }};
  if (!polytopes::can_list_rays(shape, steps))
    throw TooLargeError("the army's riders have too many directions for a limit");

  polytopes::PiecewiseLinear rays;
  std::vector<KindsByMultiple> riders;
  for (const Step& step : steps) {
    for (const polytopes::Direction& direction : directions_of(step, k)) {
      rays.push_back(
          polytopes::ray_length(shape, polytopes::first_variables(shape.size(), shape.size()), direction));
      riders.push_back(lines.at(step).riders);
    }
  }
  const polytopes::Polytope chamber = polytopes::chamber(shape);
  const polytopes::CellEstimate cells = polytopes::estimate_cells(chamber, rays);
  const auto count = static_cast<double>(rays.size());
  // Rays that end on the same wall have proportional lengths, so their terms combine.
  const double terms =
      blocking
          ? std::min({std::exp2(std::min(count, 300.0)), std::pow(1 + count / k, std::min(1.5 * k, 30.0))})
          : 1;
  const Cost cost{cells.seconds + cells.simplices * (terms * 1e-4 + count * 2e-5), terms * 1000};
  return {"polytopes", cost, [=](const Context& context) {
            std::vector<RayChance> chances;
            for (std::size_t ray = 0; ray < riders.size(); ++ray)
              chances.push_back(ray > 0 && riders[ray] == riders[ray - 1]
                                    ? chances.back()
                                    : harmless_ray(riders[ray], kinds, blocking, context));
            std::vector<ClosedForm> sums(static_cast<std::size_t>(context.threads()));
            polytopes::for_each_cell(
                chamber, rays, context, [&](const polytopes::Polytope& cell, std::size_t worker) {
                  sums[worker] = sums[worker] + integrate_product(cell, rays, chances, context);
                });
            ClosedForm total;
            for (const ClosedForm& sum : sums) total = total + sum;
            return polytopes::chamber_weight(shape) * total;
          }};
}

/// The chance that so many cells hold no piece of the kinds that fill the share `density` of the board.
ClosedForm all_clear(const Integer& cells, const Rational& density, Placement placement) {
  switch (placement) {
    case Placement::distinct: {
      if (density == 0) return ClosedForm(Rational(1));
      const Rational clear = 1 - density;
      if (approximate(cells) * static_cast<double>(bit_length(denominator(clear))) > 1e7)
        throw TooLargeError("the army's leapers have too many moves for an exact limit");
      return ClosedForm(fraction_power(clear, static_cast<std::uint64_t>(cells)));
    }
    case Placement::independent:
      return ClosedForm::exp(-density * cells);
  }
  unknown_enumerator();
}

}  // namespace

Plan<ClosedForm> plan_limit(std::vector<Integer> shape, const std::vector<GrowingKind>& kinds,
                            const Model& model, bool blocking) {
  const auto k = static_cast<int>(shape.size());
  std::vector<Piece> pieces;
  KindSet crowded = 0;
  for (const GrowingKind& kind : kinds) {
    if (!kind.per_line) crowded |= KindSet{1} << pieces.size();
    pieces.push_back(kind.piece);
  }
  std::map<Step, KindsOnLine> lines = kinds_by_line(pieces, k);
  const auto per_cell = [&](KindSet set) { return total_of(kinds, set, &GrowingKind::per_cell); };
  ClosedForm factor =
      all_clear(attacks_own_cell(model.own_cell()) ? 1 : 0, per_cell(crowded), model.placement());
  for (const auto& [step, moves] : lines) {
    for (const auto& [multiple, leapers] : moves.leapers)
      factor = factor * all_clear(count_directions(step, k), per_cell(leapers), model.placement());
    for (const auto& [multiple, riders] : moves.riders) {
      if ((riders & crowded) != 0) factor = ClosedForm();
    }
  }
  // Far more blockers than riders shield nearly every cell.
  if (factor == ClosedForm() || (blocking && crowded != 0)) lines.clear();
  std::ranges::sort(shape);
  return then(plan_riders(shape, lines, kinds, blocking),
              [factor](const ClosedForm& riders) { return factor * riders; });
}

}  // namespace safesquares::armies
