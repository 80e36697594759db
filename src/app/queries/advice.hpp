// Ways out of a refusal. Each is found by planning the changed request, so none is offered that would be
// refused in its turn.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "safesquares/errors.hpp"
#include "safesquares/request.hpp"

namespace safesquares {

/// Another command for the same question, a changed option, or both.
struct WayOut {
  std::string command = {};
  std::string option = {};
  /// Empty for a flag, and nothing where the option is to be left out.
  std::optional<std::string> value = {};
};

/// How a front's caller writes an option. The value is empty for a flag, and missing for the name alone.
using OptionSpelling =
    std::function<std::string(const std::string& option, const std::optional<std::string>& value)>;

/// `what()` words the ways out as on the command line.
class Refusal : public TooLargeError {
 public:
  Refusal(std::string reason, std::vector<WayOut> ways);

  const std::vector<WayOut>& ways() const { return ways_; }
  std::string worded(const OptionSpelling& spell) const;

 private:
  std::string reason_;
  std::vector<WayOut> ways_;
};

/// Plans a request, and throws unless it is admitted.
using Admission = std::function<void(const Request&, const Context&)>;

/// Without `admit` nothing is tried, and only a request that was refused for time alone has a way out.
std::vector<WayOut> ways_out(const Request& request, bool too_slow, const Admission& admit,
                             const Context& context);

}  // namespace safesquares
