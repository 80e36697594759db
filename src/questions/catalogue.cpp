#include "questions/catalogue.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "base/text.hpp"
#include "questions/sheets/header.hpp"

namespace safesquares {

std::span<const Quantity> quantities() {
  static const std::vector<Quantity> all = [] {
    std::vector<Quantity> entries;
    for (const auto topic :
         {mean_quantities, law_quantities, limit_quantities, attacker_quantities, count_quantities})
      std::ranges::copy(topic(), std::back_inserter(entries));
    for (Quantity& entry : entries) entry.needs.has_formula = entry.formula != nullptr;
    return entries;
  }();
  return all;
}

const Quantity& find_quantity(std::string_view name, bool attacked) {
  std::string plain = claims::canonical_word(name, '-');
  if (plain == "attackers-center") plain = "attackers-centre";
  if (attacked && (plain == "mean" || plain == "limit")) plain += "-attacked";
  if (attacked && plain == "mean-count") plain = "mean-attacked-count";
  if (attacked && plain == "cell-safe") plain = "cell-attacked";
  const auto found = std::ranges::find(quantities(), plain, &Quantity::name);
  if (found != quantities().end()) return *found;
  std::vector<std::string_view> names;
  for (const Quantity& quantity : quantities()) names.push_back(quantity.name);
  const std::string hint = did_you_mean(plain, names);
  throw InputError(fmt::format("unknown quantity {}{}", in_quotes(name),
                               hint.empty() ? "; the help of 'check' lists them" : hint));
}

}  // namespace safesquares
