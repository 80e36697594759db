// Judges the values of a claim in one case, under one reading.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "questions/claims/judge.hpp"

namespace safesquares::claims {

/// Starts a message about the case with this label, which may be empty.
std::string at_case(const std::string& label);

ClaimAccuracy accuracy_of(const std::vector<ClaimedValue>& values, std::optional<int> digits);

/// A formula that has no value under a reading fails under it.
ClaimVerdict verdict_if_defined(Comparison& comparison, const ClaimedValue& value, const Bindings& bindings);

Judgement judge_case(const std::vector<ClaimedValue>& values, Comparison& comparison,
                     const Bindings& bindings, const std::string& label);

/// One way to read a row's values.
struct Reading {
  /// Moves to the next reading, if there is one.
  bool advance();

  std::vector<ClaimedValue> values;
  /// A value that is not read in the first way.
  std::size_t changed = 0;
};

/// What a failure becomes when the other reading does not fail.
Judgement ambiguous(Judgement failure, const std::vector<ClaimedValue>& values, const Reading& other);

/// Judges the first reading, and the others if that fails.
Judgement judge_readings(const std::vector<ClaimedValue>& values,
                         const std::function<Judgement(const std::vector<ClaimedValue>&)>& judge);

}  // namespace safesquares::claims
