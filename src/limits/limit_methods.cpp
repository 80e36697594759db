// Finds the part of a piece that decides its limits, from its moves alone. Each kind of leading part has one
// method, so no estimates are compared.
#include "limits/limit_methods.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "base/integers.hpp"
#include "base/text.hpp"
#include "expectation/mean.hpp"
#include "polytopes/rays.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

using LeadingKind = LeadingPart::Kind;

struct LimitMethod {
  LeadingKind kind;
  Features supports;
  LimitValuePlanner* plan_value;
  /// This is null where only digits are known.
  LimitFormulaPlanner* plan_formula;
};

constexpr auto limit_methods = std::to_array<LimitMethod>({
    {LeadingKind::uniform, limit_support, plan_uniform_value, plan_uniform_formula},
    {LeadingKind::riders, support::steps | support::any_orientation | Feature::box | Feature::cylinder,
     plan_rider_value, plan_rider_formula},
    {LeadingKind::two_axis_planes, limit_support, plan_two_axis_value, plan_two_axis_formula},
    {LeadingKind::integral, limit_support, plan_integral_value, nullptr},
    {LeadingKind::leapers, support::short_steps | support::any_orientation | support::whole_board,
     plan_leaper_value, plan_leaper_formula},
});

const LimitMethod& limit_method_for(const Family& family, const LeadingPart& part) {
  const auto* method = std::ranges::find(limit_methods, part.kind, &LimitMethod::kind);
  if (method == limit_methods.end()) {
    throw InputError(part.reason + (part.kind == LeadingKind::unknown
                                        ? "; converge still estimates one"
                                        : "; converge estimates the limit within each class of n"));
  }
  check_supported(family.features(), method->supports, "the limit");
  return *method;
}

Limit rounded_limit(const Family& family, const LimitOptions& options, std::optional<int> digits,
                    const Context& context) {
  const Accuracy accuracy{true, digits.value_or(std::max(digit_limits(family, options.of).default_digits, 1)),
                          true};
  const Value value = execute(plan_limit(family, options, accuracy, context), context, "this limit");
  return {value.closed_form(), value.decimal(accuracy.digits, context)};
}

}  // namespace

std::map<Integer, Integer> axes_by_side(const Family& family, std::optional<bool> wrapping) {
  std::map<Integer, Integer> axes;
  for (std::size_t axis = 0; axis < family.shape().size(); ++axis) {
    if (!wrapping || *wrapping == family.wraps()[axis]) ++axes[family.shape()[axis]];
  }
  return axes;
}

Rational LeadingPart::uniform_attackers() const {
  Rational sum;
  for (const UniformLines& line : lines)
    sum += line.size * line.count * polytopes::covered_share(line.multiples);
  return sum;
}

LeadingPart leading_part(const Family& family, const ResidueClass& n_class) {
  const Moves& moves = family.moves;
  check_supported(family.features(), limit_support, "the limit");
  family.piece_count_exponent();  // This throws unless the density says how p grows.
  if (family.density() == 0) return {};
  if (moves.has(PartKind::predicate))
    return {LeadingKind::unknown, {}, "no limit is known for " + in_quotes(family.piece.name())};
  const int dimension = attack_dimension(moves, family.k);
  if (dimension > 1) return leading_flats(family);
  return dimension == 1 ? leading_riders(family, n_class) : LeadingPart{LeadingKind::leapers};
}

int checked_attacked(const LimitOptions& options) {
  constexpr int most_attacks = 1'000'000'000;
  check_attacked(options.attacked);
  if (options.attacked > 0 && options.of != LimitOf::mean)
    throw InputError("the limit of the variance is known only for the safe cells, which no piece attacks");
  if (options.attacked > most_attacks)
    throw TooLargeError(
        fmt::format("a limit for {} attacks on a cell is out of reach", brief(options.attacked)));
  return options.attacked.convert_to<int>();
}

DigitLimits digit_limits(const Family& family, LimitOf of) {
  const bool is_integral =
      !varying_slices(family).normals.empty() && leading_part(family).kind == LeadingKind::integral;
  return is_integral ? integral_digits(family, of) : DigitLimits();
}

Plan<Value> plan_limit(const Family& family, const LimitOptions& options, Accuracy accuracy,
                       const Context& context) {
  check_digits(accuracy.digits);
  if (options.order != 0) {
    if (options.of != LimitOf::mean) throw InputError("an expansion in 1/n is known only for the mean");
    return plan_coefficient(family, options, accuracy.digits, context);
  }
  const LeadingPart part = leading_part(family, options.n_class);
  return limit_method_for(family, part).plan_value(family, part, options, accuracy, context);
}

std::optional<Plan<polytopes::ExponentialSum>> plan_limit_in_d(const Family& family,
                                                               const LimitOptions& options,
                                                               const Context& context) {
  const LeadingPart part = leading_part(family.with_density(1), options.n_class);
  const LimitMethod& method = limit_method_for(family, part);
  if (options.order != 0 || method.plan_formula == nullptr) return std::nullopt;
  const bool has_poles = part.kind != LeadingKind::uniform && part.kind != LeadingKind::leapers;
  return with_attacks(method.plan_formula(family, part, options.of, context), has_poles ? family.k : 0,
                      checked_attacked(options));
}

Limit limit(const CubeFamily& family, const Piece& piece, std::optional<int> digits, const Model& model,
            const Context& context) {
  return rounded_limit({family, piece, model}, {}, digits, context);
}

Limit limit_attacked(const CubeFamily& family, const Piece& piece, const Integer& attacked,
                     std::optional<int> digits, const Model& model, const Context& context) {
  return rounded_limit({family, piece, model}, {.attacked = attacked}, digits, context);
}

Limit limit_scaled_variance(const CubeFamily& family, const Piece& piece, std::optional<int> digits,
                            const Model& model, const Context& context) {
  return rounded_limit({family, piece, model}, {LimitOf::variance}, digits, context);
}

}  // namespace safesquares
