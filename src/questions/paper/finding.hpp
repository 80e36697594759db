// The verdict on a statement, computed from its checks, and the evidence for it.
#pragma once

#include <string>

#include "questions/paper/statement.hpp"
#include "safesquares/context.hpp"

namespace safesquares::paper {

struct Finding {
  /// The recorded verdict has no part in it.
  Verdict verdict = Verdict::holds;
  /// One line: what was proven, what was tried, or the smallest counter-example and the correction.
  std::string evidence;
  /// Several lines: each formula, and its values.
  std::string working;
  /// Why the record is wrong, in its verdict or its correction; empty if it is right.
  std::string discrepancy;
};

Finding examine(const Statement& statement, const Context& context = {});

}  // namespace safesquares::paper
