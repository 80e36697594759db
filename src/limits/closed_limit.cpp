#include "limits/closed_limit.hpp"

#include <fmt/core.h>

#include <cmath>

#include "census/line_moments.hpp"
#include "core/text.hpp"
#include "limits/family.hpp"
#include "limits/series.hpp"
#include "numbers/integers.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

using LimitKind = LimitShape::Kind;

/// The exponent of a `Decimal`, and that of MPFR, must fit in 64 bits with room to spare.
constexpr std::int64_t largest_decay = 1'000'000'000'000'000'000;

LimitShape unknown_limit(const Piece& piece) {
  return {LimitKind::unknown, 0, fmt::format("no limit is known for {}", in_quotes(piece.name()))};
}

/// On a torus a step with gcd 1 runs through exactly n cells, and two such lines share boundedly many. A
/// step with gcd g runs through only n/gcd(n, g), and `moves_of` has dropped it if another step covers it.
LimitShape torus_rider_shape(const Piece& piece, const std::vector<Step>& riders, int k) {
  Integer lines = 0;
  Integer period = 1;
  for (const Step& step : riders) {
    lines += count_directions(step, k) / 2;
    period = lcm(period, step_gcd(step));
  }
  if (period == 1) return {LimitKind::uniform, lines};
  const std::string classes =
      period == 2 ? "odd and even n" : fmt::format("multiples of {0} and n prime to {0}", brief(period));
  return {LimitKind::none, 0,
          fmt::format("{} has no limit on a torus: a step has a gcd over 1, so {} differ",
                      in_quotes(piece.name()), classes)};
}

/// k! times the divided difference of exp at the nodes -d (2 w_0 - w_j), for j = 0..k, times exp(-d uniform).
/// The nodes 0 and 1 coincide.
ClosedForm line_bishop_limit(int k, const Rational& d, const Integer& uniform, const Context& context) {
  const auto dimension = static_cast<std::uint64_t>(k);
  const Rational scale =
      fraction(factorial(dimension) * power(denominator(d), dimension), power(numerator(d), dimension));
  std::vector<ClosedForm::Term> terms;
  for (int j = 1; j <= k; ++j) {
    context.throw_if_stopped();
    Integer gaps = 1;
    Rational residue = j == 1 ? d : Rational(1);
    for (int i = 0; i <= k; ++i) {
      const std::int64_t gap = ring_weight(k, j) - ring_weight(k, i);
      if (gap == 0) continue;
      gaps *= gap;
      if (j == 1) residue -= fraction(1, gap);
    }
    const Integer decay = 2 * Integer(ring_weight(k, 0)) - ring_weight(k, j) + uniform;
    terms.push_back({scale * residue / gaps, -d * decay});
  }
  return ClosedForm(std::move(terms));
}

}  // namespace

Integer step_gcd(const Step& step) {
  Integer divisor = 0;
  for (const Integer& coordinate : step) divisor = gcd(divisor, coordinate);
  return divisor;
}

LimitShape limit_shape(const CubeFamily& family, const Piece& piece) {
  const int k = family.dimension();
  const Moves moves = moves_of(piece, k);
  piece_count_exponent(piece, moves, k);
  if (family.density() == 0) return {};
  if (!moves.predicates.empty()) return unknown_limit(piece);

  // Parts that reach fewer cells by a factor of n leave the limit alone: riders beside hyperplanes, and
  // leapers and kings beside either.
  if (moves.axis_planes || moves.diagonal_planes) {
    const Integer axes = moves.axis_planes ? k : 0;
    if (!moves.diagonal_planes) return {LimitKind::uniform, axes};
    if (!family.is_torus()) return {LimitKind::hyper_bishop, axes};
    return {LimitKind::uniform, axes + (Integer(1) << static_cast<unsigned>(k - 1))};
  }
  if (family.is_torus()) return torus_rider_shape(piece, moves.riders, k);
  Moves riders;
  riders.riders = moves.riders;
  const std::optional<QueenParts> parts = as_line_piece(riders);
  if (!parts) return unknown_limit(piece);
  return {parts->bishop ? LimitKind::line_bishop : LimitKind::uniform, parts->rook ? k : 0};
}

Plan<ClosedForm> plan_closed_limit(const CubeFamily& family, const LimitShape& shape, int digits) {
  const Rational& d = family.density();
  if (shape.kind == LimitKind::uniform) {
    const Rational exponent = -d * shape.uniform;
    return {"closed-form", closed_form_rounding_cost(1, digits),
            [exponent](const Context&) { return ClosedForm::exp(exponent); }};
  }
  const int k = family.dimension();
  const double bits = k * (2 * std::log2(k) + fraction_bits(d));
  const Cost cost{k * (2 * fraction_step_seconds(bits) + 1e-11 * k * bits), k * (160 + bits)};
  // The terms are as large as d^-k, and cancel down to the size of the limit.
  const double cancelled = 0.3 * k * static_cast<double>(bit_length(denominator(d) / numerator(d)));
  return {"closed-form",
          cost + closed_form_rounding_cost(k, static_cast<int>(std::min(1e9, digits + cancelled))),
          [k, d, uniform = shape.uniform](const Context& context) {
            return line_bishop_limit(k, d, uniform, context);
          }};
}

void check_limit_has_decimal(const CubeFamily& family, const LimitShape& shape) {
  // The corners have the fewest attackers, and so decide the limit's size.
  const Integer corner = shape.kind == LimitKind::line_bishop ? ring_weight(family.dimension(), 0) : 0;
  const Rational decay = family.density() * (shape.uniform + corner);
  if (decay <= largest_decay) return;
  throw TooLargeError(
      fmt::format("the limit is about exp(-{}), too small to write as a decimal; use a smaller d or k",
                  brief(floor_of(decay))));
}

double fraction_bits(const Rational& value) {
  return static_cast<double>(bit_length(numerator(value)) + bit_length(denominator(value)) - 1);
}

Cost closed_form_rounding_cost(double terms, int digits) {
  return {terms * (1e-5 + 2e-9 * std::pow(digits, 1.5)), (100 + terms) * digits};
}

}  // namespace safesquares
