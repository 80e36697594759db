// Runs one check of a statement over its cases, and then tries to prove it for every n.
#pragma once

#include <string>
#include <vector>

#include "questions/paper/statement.hpp"

namespace safesquares::paper {

/// What a chain of equalities and inequalities came to in one case.
struct CaseResult {
  std::string label;
  bool holds = true;
  /// The values of the sides, as "1/6 <= 1/3", with equal ones given once; or those of the two that are at
  /// odds, as "1/3 against 1/6".
  std::string values = {};
  /// These lines say how each limit of a formula was found.
  std::vector<std::string> steps = {};
  Number first_side = {};
};

struct CheckResult {
  bool holds() const { return cases.back().holds; }

  const Check* check = nullptr;
  /// There is at least one case. The smallest boards come first, and a case that fails is the last.
  std::vector<CaseResult> cases = {};
  /// If the check is proven for every n that continues its range, this names them, as "every odd n >= 3".
  std::string proven_for = {};
};

/// The check must outlive the result. A side that has no value, as 1/0, fails. Throws `InputError` if the
/// check has no case, and `BeyondRules` or `TooLargeError` where a case can be neither proven nor refuted.
CheckResult run_check(const Check& check, const Context& context);

}  // namespace safesquares::paper
