// What is known of a piece's limit, from its moves alone, and the limits that have closed forms.
#pragma once

#include <string>

#include "board/moves.hpp"
#include "core/plan.hpp"
#include "safesquares/limit.hpp"

namespace safesquares {

/// The limit is exp(-d x uniform) times a bishop's limit, if there is a bishop. No model changes it.
struct LimitShape {
  enum class Kind { uniform, line_bishop, hyper_bishop, unknown, none };
  Kind kind = Kind::uniform;
  /// The lines, or hyperplanes, that pass whole through every cell.
  Integer uniform = 0;
  /// For `unknown` and `none`: why there is no limit to give.
  std::string reason = {};

  bool is_closed() const { return kind == Kind::uniform || kind == Kind::line_bishop; }
  bool is_known() const { return is_closed() || kind == Kind::hyper_bishop; }
};

/// Throws `InputError` if the piece has no default p.
LimitShape limit_shape(const CubeFamily& family, const Piece& piece);

/// For a closed shape. The cost includes rounding to `digits` digits.
Plan<ClosedForm> plan_closed_limit(const CubeFamily& family, const LimitShape& shape, int digits);

/// For a closed shape. Throws `TooLargeError` if the limit is too small for a `Decimal`.
void check_limit_has_decimal(const CubeFamily& family, const LimitShape& shape);

/// The gcd of a step's coordinates.
Integer step_gcd(const Step& step);

/// For estimates: the length of a fraction, and the cost of enclosing so many exponentials.
double fraction_bits(const Rational& value);
Cost closed_form_rounding_cost(double terms, int digits);

}  // namespace safesquares
