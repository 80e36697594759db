// Turns a proven formula into rows, each in lowest terms and with the least side from which it holds.
#pragma once

#include <functional>
#include <vector>

#include "base/plan.hpp"
#include "base/value.hpp"
#include "formulas/quasi_polynomial.hpp"
#include "safesquares/formula.hpp"

namespace safesquares::formulas {

/// The exact value on one board. Throws `InputError` where there is none.
using TrueValue = std::function<Plan<Value>(const Integer& n, const Context&)>;

/// Compares the formula with the true values below its threshold, from there downwards.
std::vector<FormulaRow> least_rows(const Quotient& formula, const TrueValue& truth, const Context& context);

}  // namespace safesquares::formulas
