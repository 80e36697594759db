// The one language for the numbers and formulas that users type.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "safesquares/context.hpp"
#include "safesquares/numbers.hpp"

namespace safesquares {

using Bindings = std::map<std::string, Rational, std::less<>>;

class Expression {
 public:
  /// Throws `InputError` for malformed or too deeply nested text.
  static Expression parse(std::string_view text);

  /// Whether the variable occurs outside a sum or product that binds it.
  bool uses(std::string_view variable) const;

  /// Throws `InputError` for an unbound variable, a division by zero or an irrational value, and
  /// `TooLargeError`, at once, for a value or a sum past the language's limits.
  Rational rational(const Bindings& bindings = {}, const Context& context = {}) const;

 private:
  struct Tree;
  std::shared_ptr<const Tree> tree_;
};

}  // namespace safesquares
