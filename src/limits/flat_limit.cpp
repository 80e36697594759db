// The limits of pieces whose moves fill two dimensions or more. Only the flats of the highest dimension
// count. A rook's flat has the same size through every cell, and so has a flat whose normal meets an axis
// that wraps. The others depend on the axes that do not wrap. docs/flats.md has the proofs.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <vector>

#include "base/integers.hpp"
#include "base/text.hpp"
#include "board/board.hpp"
#include "board/flats.hpp"
#include "limits/limit_methods.hpp"
#include "polytopes/chamber.hpp"
#include "polytopes/integral.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

std::vector<FlatOrbit> highest_flats(const Family& family) {
  std::vector<FlatOrbit> flats = flat_orbits(family.moves, family.k);
  const int m = attack_dimension(family.moves, family.k);
  std::erase_if(flats, [&](const FlatOrbit& flat) { return flat.dimension < m; });
  return flats;
}

/// Counts the orbit's flats that have one size through every cell, by that size.
void add_uniform_flats(const FlatOrbit& orbit, const Family& family, std::map<Rational, Integer>& flats) {
  const std::vector<AxisGroup> groups = axis_groups(family.board(1));
  if (!orbit.is_rook() && std::ranges::none_of(groups, &AxisGroup::wraps)) return;
  std::vector<int> axes;
  axes.reserve(groups.size());
  for (const AxisGroup& group : groups) axes.push_back(static_cast<int>(group.axes.size()));
  // Below the hyperplanes, a rook's flat is named by the axes along which it moves.
  const bool by_volume = !family.counts_by_side();
  const Step normal = orbit.is_rook() && by_volume ? Step(orbit.dimension, 1) : orbit.normal;
  for (const cubature::Dealing& dealing : cubature::dealings_of(normal, axes)) {
    Integer volume = 1;
    // The product of a move with the normal is known only modulo this many times n.
    Integer turn = orbit.is_rook() && by_volume ? 1 : 0;
    for (const auto& [length, index, count] : dealing.legs) {
      if (by_volume) volume *= power(groups[index].side, count);
      if (groups[index].wraps || orbit.is_rook()) turn = gcd(turn, length * groups[index].side);
    }
    if (turn != 0) flats[fraction(volume, turn)] += dealing.ways << (orbit.normal.size() - 1);
  }
}

/// Gives the sum at `scale` x d, times exp(-rate d).
polytopes::ExponentialSum rescaled(const polytopes::ExponentialSum& sum, const Rational& scale,
                                   const Rational& rate) {
  polytopes::ExponentialSum result;
  for (const auto& [key, coefficient] : sum.terms()) {
    const Rational factor = fraction_power(scale, std::abs(key.second));
    result.add(key.second < 0 ? coefficient / factor : coefficient * factor, key.second,
               key.first * scale + rate);
  }
  return result;
}

/// The plane at right angles to (a, b) holds the share 1 / (s_i s_j n^2) of the board for each cell of the
/// rider's line (b, -a) on the axes i and j.
Plan<polytopes::ExponentialSum> plan_two_axis_mean(const cubature::Slices& slices, const Rational& uniform,
                                                   const Context& context) {
  const std::vector<Integer>& shape = slices.shape;
  std::string name;
  for (const Step& normal : slices.normals)
    name += fmt::format("{}rider:{}:{}", name.empty() ? "" : "+", to_text(normal[0]), to_text(normal[1]));
  const Family riders(CubeFamily().with_shape(shape), Piece::parse(name));
  if (shape.size() == 2 || axes_by_side(riders).size() == 1) {
    return then(plan_rider_formula(riders, {LeadingPart::Kind::riders}, LimitOf::mean, context),
                [scale = fraction(1, shape[0] * shape[1]), uniform](const polytopes::ExponentialSum& sum) {
                  return rescaled(sum, scale, uniform);
                });
  }
  if (const auto chamber = polytopes::chamber_of(shape, riders.wraps(), {&riders.moves, 1})) {
    polytopes::Integral mean{.region = chamber->region, .exponent = {}, .weight = chamber->weight};
    for (const RiddenLine& line : ridden_lines(riders.moves, riders.k)) {
      Integer area = 1;
      for (std::size_t axis = 0; axis < shape.size(); ++axis)
        area *= line.direction[axis] == 0 ? 1 : shape[axis];
      for (polytopes::Minimum& ray : polytopes::scaled_attackers(*chamber, chamber->position(), {line})) {
        ray.coefficient /= area;
        mean.exponent.push_back(std::move(ray));
      }
    }
    if (const Cost cost = polytopes::integration_cost(mean); std::isfinite(cost.seconds)) {
      return {"polytopes", cost, [mean, uniform](const Context& running) {
                return rescaled(polytopes::integrate(mean, running), 1, uniform);
              }};
    }
  }
  throw TooLargeError("this limit is out of reach: the planes cut the box into too many parts");
}

}  // namespace

cubature::Slices varying_slices(const Family& family) {
  cubature::Slices slices{{}, {}, !family.counts_by_side()};
  for (std::size_t axis = 0; axis < family.shape().size(); ++axis) {
    if (!family.wraps()[axis]) slices.shape.push_back(family.shape()[axis]);
  }
  for (FlatOrbit& flat : highest_flats(family)) {
    if (!flat.is_rook() && flat.normal.size() <= slices.shape.size())
      slices.normals.push_back(std::move(flat.normal));
  }
  return slices;
}

LeadingPart leading_flats(const Family& family) {
  std::map<Rational, Integer> uniform;
  for (const FlatOrbit& orbit : highest_flats(family)) add_uniform_flats(orbit, family, uniform);
  LeadingPart part;
  for (const auto& [size, count] : uniform) part.lines.push_back({size, count});
  const std::vector<Step> normals = varying_slices(family).normals;
  if (normals.empty()) return part;
  const bool linear = std::ranges::all_of(normals, [](const Step& normal) { return normal.size() == 2; });
  part.kind = linear ? LeadingPart::Kind::two_axis_planes : LeadingPart::Kind::integral;
  return part;
}

void refuse_flat_variance(const Family& family) {
  throw TooLargeError(fmt::format(
      "the limit of the variance is out of reach for {}, whose flats differ in size from cell to cell",
      in_quotes(family.piece.name())));
}

Plan<polytopes::ExponentialSum> plan_two_axis_formula(const Family& family, const LeadingPart& part,
                                                      LimitOf of, const Context& context) {
  if (of == LimitOf::variance) refuse_flat_variance(family);
  return plan_two_axis_mean(varying_slices(family), part.uniform_attackers(), context);
}

Plan<Value> plan_two_axis_value(const Family& family, const LeadingPart& part, const LimitOptions& options,
                                Accuracy accuracy, const Context& context) {
  const cubature::Slices slices = varying_slices(family);
  // At a corner, a quarter of the riders' directions lead inward.
  Rational least = part.uniform_attackers();
  for (const Step& normal : slices.normals) {
    least += fraction(count_directions(normal, static_cast<int>(slices.shape.size())) / 4,
                      normal.back() * std::ranges::max(slices.shape));
  }
  if (accuracy.rounded) check_has_decimal(family.density() * least);
  return at_density(plan_two_axis_formula(family, part, options.of, context), family.density(),
                    static_cast<int>(slices.shape.size()), options, accuracy.digits);
}

}  // namespace safesquares
