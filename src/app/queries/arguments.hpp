// A request, checked against its command, with readers for the values of options.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/queries/options.hpp"
#include "base/plan.hpp"
#include "questions/parameter_grid.hpp"
#include "safesquares/errors.hpp"
#include "safesquares/model.hpp"
#include "safesquares/request.hpp"

namespace safesquares {

struct Command;

/// Takes a step in reading an option, and puts the option in front of any error.
template <typename Step>
auto reading(std::string_view option, Step step) {
  try {
    return step();
  } catch (const InputError& error) {
    throw InputError(spelled(option) + ": " + error.what());
  } catch (const TooSlowError& error) {
    throw TooSlowError(spelled(option) + ": " + error.what());
  } catch (const TooLargeError& error) {
    throw TooLargeError(spelled(option) + ": " + error.what());
  }
}

/// Every reader throws `InputError` with a message that names the option.
class Arguments {
 public:
  /// Refuses options and words that the command does not take. `drawn` says that a picture is wanted.
  Arguments(Request request, const Command& command, bool drawn = false);

  const std::string& command() const { return request_.command(); }
  const std::vector<std::string>& words() const { return request_.words(); }
  const std::vector<Piece>& pieces() const { return request_.pieces(); }
  bool drawn() const { return drawn_; }

  /// Whether the option or flag was given.
  bool has(std::string_view option) const;
  /// The option must have been given.
  const std::string& text(std::string_view option) const;
  /// Reads one expression. Gives nothing if the option was not given.
  std::optional<Rational> rational(std::string_view option) const;
  std::optional<Integer> integer(std::string_view option) const;
  std::optional<std::int64_t> integer(std::string_view option, std::int64_t least, std::int64_t most) const;
  /// Reads a list with ranges. The option must have been given.
  std::vector<Rational> rationals(std::string_view option) const;
  std::vector<Integer> integers(std::string_view option) const;
  /// Reads one of these words, in any case. Gives an empty word if the option was not given.
  std::string_view choice(std::string_view option, std::initializer_list<std::string_view> choices) const;

  /// Reads `--digits`, or gives the default.
  int digits() const;
  /// Reads `--placement` and `--own-cell`.
  Model model() const;
  /// Applies `--threads`, `--method`, `--max-memory` and `--force` to the context.
  Context applied_to(Context context) const;

  /// Gives the names in `--columns`, or none if it was not given.
  const std::vector<std::string>& picked_columns() const { return picked_; }
  /// Whether one of the usual columns is in the table.
  bool shows(std::string_view column) const;
  /// Whether a column will be used, so that work for the others can be skipped.
  bool wants(std::string_view column) const;

  /// Throws "<option> has no meaning <where>" if the option was given.
  void refuse(std::string_view option, std::string_view where) const;

 private:
  Request request_;
  const Command* command_;
  bool drawn_;
  std::vector<std::string> picked_;
};

/// Reads the pieces, the model and the lists of values that `sweep_of` combines, without -n.
ParameterLists lists_of(const Arguments& arguments, const Context& context, std::size_t words_to_skip);

/// Gives the questions that the options ask, about the pieces that the words name after the first
/// `words_to_skip`. Where no board is needed, -n is left to the command.
ParameterGrid sweep_of(const Arguments& arguments, RequiredInputs needs, const Context& context,
                       std::size_t words_to_skip = 0);

}  // namespace safesquares
