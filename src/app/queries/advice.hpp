// Suggestions for a request that was refused. Each is found by planning the changed request, so none is
// offered that would be refused in its turn.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "safesquares/errors.hpp"
#include "safesquares/request.hpp"

namespace safesquares {

/// A suggestion is another command for the same question, a changed option, or both.
struct Suggestion {
  std::string command = {};
  std::string option = {};
  /// The value is empty for a flag, and missing where the option is to be left out.
  std::optional<std::string> value = {};
};

/// Spells an option as its user would type it, on the command line or in Python. The value is empty for a
/// flag, and missing for the name alone.
using OptionSpelling =
    std::function<std::string(const std::string& option, const std::optional<std::string>& value)>;

/// `what()` words the suggestions as on the command line.
class Refusal : public TooLargeError {
 public:
  Refusal(std::string reason, std::vector<Suggestion> suggestions);

  const std::vector<Suggestion>& suggestions() const { return suggestions_; }
  std::string worded(const OptionSpelling& spell) const;

 private:
  std::string reason_;
  std::vector<Suggestion> suggestions_;
};

/// Plans a request, and throws if it is refused. Gives the estimated seconds of work. Those are 0 where
/// a glance shows that there is no placement, tour or tiling, as when the tiles do not add up to the board.
using TrialPlanner = std::function<double(const Request&, const Context&)>;

/// Rethrows the error being handled. One that blames a column names the option instead, and a refusal gets
/// its suggestions. Without `plan_trial` nothing is tried, and only a refusal for time alone gets one.
[[noreturn]] void rethrow_for(const Request& request, const TrialPlanner& plan_trial, const Context& context);

}  // namespace safesquares
