// One case of a claim: its true value, in the cheapest form that can decide it, and the judgement on it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "questions/claims/comparison.hpp"

namespace safesquares::claims {

struct Judgement {
  ClaimVerdict verdict = ClaimVerdict::holds;
  /// The true value in the first case that fails, else the first that is undecided, else the last.
  Field value = {};
  /// The label names that case, as "n = 3". It is empty if the claim has only one.
  std::string label = {};
  /// The remark says how many cases hold, or why the claim is undecided.
  std::string remark = {};
  /// If this is set, a long decimal fails, but by less than 10^-close_digits of the true value.
  std::optional<int> close_digits = {};
  /// Whether a formula that fails would hold with n in place of k.
  bool mistakes_k_for_n = false;

  /// Writes the true value as "1/21", "13 at n = 3" or "0.11584 (5 digits agree)".
  std::string computed() const;
};

/// Keeps the first case that fails, else the first that is undecided, else the last.
inline void keep_worse(Judgement& worst, Judgement next) {
  if (next.verdict > worst.verdict || worst.verdict == ClaimVerdict::holds) worst = std::move(next);
}

/// Judges the questions up to the first that fails, and keeps the worst judgement under its label.
Judgement worst_over(const ParameterGrid& grid, const std::function<Judgement(const Question&)>& judge);

/// Joins two parts of a label or a remark, either of which may be empty.
std::string join_labels(const std::string& first, const std::string& second, const char* separator = ", ");
/// Starts a message about the case with this label, which may be empty.
std::string at_case(const std::string& label);

/// Runs the step, and returns the message of its `InputError` or `TooLargeError`, if it throws one.
std::string refusal_of(const std::function<void()>& step);

/// How well the true value must be known to judge a claim.
struct ClaimAccuracy {
  /// Whether some claimed value is exact.
  bool exact = false;
  /// The significant digits of the longest approximate value.
  int claimed_digits = 0;
  /// The digits that the user asked to see, if any.
  std::optional<int> asked_digits = {};
  /// Whether every exact value is the bound of an inequality, which digits decide unless there is a tie.
  bool only_bounds = false;
};
ClaimAccuracy accuracy_of(const std::vector<ClaimedValue>& values, std::optional<int> digits);

DigitsToTry digits_to_try(const Quantity& quantity, const Question& question, ClaimAccuracy accuracy,
                          const Context& context);

Plan<TrueValue> plan_true_value(const Quantity& quantity, const Question& question, ClaimAccuracy accuracy,
                                const Context& context);
/// The same from a value that was already computed. If that was for its digits alone, the fraction is formed
/// when a comparison asks for it.
TrueValue true_value_from(const Value& value, const Quantity& quantity, const Question& question,
                          ClaimAccuracy accuracy, const Context& context);

/// Judges any number of claimed values against one true value, whose enclosures it keeps.
class Case {
 public:
  Case(TrueValue truth, Bindings bindings, std::string label, const Rational& tolerance,
       const Context& context);

  const Bindings& bindings() const { return bindings_; }

  /// Throws `ColumnError` for a formula that has no value here, or is too large.
  Judgement judge(const std::vector<ClaimedValue>& values);
  /// These two do not throw: a formula without a value fails, and one that is too large is undecided.
  Judgement judge_if_defined(const std::vector<ClaimedValue>& values);
  ClaimVerdict verdict(const std::vector<ClaimedValue>& values);

 private:
  ClaimVerdict verdict_on(const ClaimedValue& value, const Bindings& bindings);
  bool holds_if_k_is_n(const ClaimedValue& value);

  Comparison comparison_;
  Bindings bindings_;
  std::string label_;
};

/// One way to read a row's values, where a formula such as 1/2 n is ambiguous.
struct Reading {
  /// Moves to the next reading, if there is one.
  bool advance();

  std::vector<ClaimedValue> values;
  /// The index of a value that is not read in the first way.
  std::size_t changed = 0;
};

/// Turns a failure into "undecided", for a claim whose other reading does not fail.
Judgement ambiguous(Judgement failure, const std::vector<ClaimedValue>& values, const Reading& other);

/// Judges the first reading, and the others if that fails.
Judgement judge_readings(const std::vector<ClaimedValue>& values,
                         const std::function<Judgement(const std::vector<ClaimedValue>&)>& judge);

}  // namespace safesquares::claims
