#include "questions/paper/finding.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "questions/paper/trial.hpp"

namespace safesquares::paper {
namespace {

/// A check with no loop over n is about limits, which are derived exactly or enclosed.
bool is_proof(const Check& check) {
  return std::ranges::none_of(check.loops, [](const Loop& loop) { return loop.variable == "n"; });
}

std::string scope_of(const Trial& trial) {
  const Check& check = *trial.check;
  std::vector<std::string> parts;
  parts.reserve(check.loops.size());
  for (const Loop& loop : check.loops) {
    if (loop.variable == "n" && !trial.every_side.empty()) {
      parts.push_back(trial.every_side);
    } else {
      parts.push_back(loop.variable == "piece" ? loop.values : loop.variable + " = " + loop.values);
    }
  }
  std::string text = is_proof(check) || !trial.every_side.empty() ? "proven" : "checked";
  if (check.rests_on_correction) text += " from the correction";
  return parts.empty() ? text : fmt::format("{} for {}", text, fmt::join(parts, ", "));
}

std::string on_topic(const Check& check, const std::string& text) {
  return check.topic.empty() ? text : check.topic + ", " + text;
}

std::string case_text(const TriedCase& tried) {
  return tried.label.empty() ? tried.decision.values : tried.label + ": " + tried.decision.values;
}

/// What the checks of one role came to.
class Findings {
 public:
  Findings(const std::vector<Trial>& trials, Role role) {
    for (const Trial& trial : trials) {
      if (trial.check->role != role) continue;
      if (!trial.holds() && !fails())
        counter_example_ = on_topic(*trial.check, case_text(trial.cases.back()));
      std::string scope = on_topic(*trial.check, scope_of(trial));
      if (!trial.check->conditions.empty())
        scope += fmt::format(", in the {} cases that apply", trial.cases.size());
      if (trial.cases.size() == 1 && role == Role::printed)
        scope += ": " + trial.cases.front().decision.values;
      if (std::ranges::count(scopes_, scope) == 0) scopes_.push_back(std::move(scope));
    }
  }

  bool fails() const { return !counter_example_.empty(); }
  /// False without any check.
  bool holds() const { return !fails() && !scopes_.empty(); }
  std::string text() const {
    return fails() ? counter_example_ : fmt::format("{}", fmt::join(scopes_, "; "));
  }

 private:
  std::string counter_example_;
  std::vector<std::string> scopes_;
};

/// The first cases and the last.
std::string trial_working(const Trial& trial) {
  constexpr std::size_t first_shown = 3;
  const std::size_t count = trial.cases.size();
  const std::vector<std::string>& signs = trial.check->claim.signs;
  std::string text = fmt::format("  {}: {}\n", to_string(trial.check->role),
                                 on_topic(*trial.check, trial.holds() ? scope_of(trial) : "fails"));
  for (const std::string& line : trial.check->written) text += fmt::format("    {}\n", line);
  for (std::size_t i = 0; i < count; ++i) {
    if (i == first_shown && count > first_shown + 1) {
      text += fmt::format("      ({} more that hold)\n", count - 1 - first_shown);
      i = count - 1;
    }
    if (i + 1 == count) {
      for (const std::string& step : trial.cases[i].decision.steps) text += fmt::format("      {}\n", step);
    }
    const TriedCase& tried = trial.cases[i];
    const bool all_equal = tried.decision.holds && std::ranges::count(signs, "=") == std::ssize(signs);
    text += fmt::format("      {}{}\n", case_text(tried), all_equal ? " on each side" : "");
  }
  return text;
}

}  // namespace

Finding examine(const Statement& statement, const Context& context) {
  Finding finding;
  std::vector<Trial> trials;
  for (const Check& check : statement.checks) {
    finding.working += trial_working(trials.emplace_back(run_check(check, context)));
  }
  const Findings printed(trials, Role::printed);
  const Findings extension(trials, Role::extension);
  const Findings in_limit(trials, Role::in_limit);
  const Findings correction(trials, Role::correction);

  std::vector<std::string> evidence;
  if (printed.fails()) {
    finding.verdict = in_limit.holds() ? Verdict::holds_in_the_limit : Verdict::fails_as_printed;
    evidence.push_back(printed.text());
  } else if (extension.fails()) {
    finding.verdict = Verdict::does_not_extend;
    evidence.push_back(extension.text());
  } else {
    if (printed.holds()) evidence.push_back(printed.text());
    if (extension.holds()) evidence.push_back(extension.text());
  }
  if (finding.verdict != Verdict::holds) {
    if (correction.holds())
      evidence.push_back(fmt::format("correction: {} ({})", statement.remedy, correction.text()));
    if (in_limit.holds()) evidence.push_back("in the limit: " + in_limit.text());
    if (in_limit.fails()) evidence.push_back("wrong to leading order: " + in_limit.text());
  }
  if (correction.fails()) {
    finding.discrepancy = "the recorded correction fails: " + correction.text();
    evidence.push_back(finding.discrepancy);
  }
  if (finding.verdict != statement.recorded) {
    finding.discrepancy = fmt::format("the verdict is '{}', but '{}' is recorded", to_string(finding.verdict),
                                      to_string(statement.recorded));
  }
  // A note speaks of the recorded state of affairs.
  if (finding.discrepancy.empty() && !statement.note.empty()) evidence.push_back(statement.note);
  finding.evidence = fmt::format("{}", fmt::join(evidence, "; "));
  return finding;
}

}  // namespace safesquares::paper
