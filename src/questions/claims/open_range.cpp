#include "questions/claims/open_range.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "base/text.hpp"
#include "language/range.hpp"
#include "safesquares/errors.hpp"

namespace safesquares::claims {

std::optional<OpenRange> read_open_range(std::string_view sides, const ResidueClass& n_class,
                                         const Context& context) {
  constexpr auto no_ends = std::to_array<std::string_view>({"", ".", "inf", "infinity", "oo", "∞"});
  // Spreadsheets and word processors turn three dots into one character.
  constexpr std::string_view ellipsis = "…";
  sides = trim(sides);
  const std::size_t dots = sides.ends_with(ellipsis) ? sides.size() - ellipsis.size() : sides.find("..");
  if (dots == std::string_view::npos) return std::nullopt;
  const std::string_view rest = sides.ends_with(ellipsis) ? "" : sides.substr(dots + 2);
  const std::size_t colon = rest.find(':');
  if (std::ranges::count(no_ends, lower_case(trim(rest.substr(0, colon)))) == 0) return std::nullopt;
  const std::string_view start = sides.substr(0, dots);
  if (split_outside_brackets(start, ",").size() > 1 || split_outside_brackets(start, "x").size() > 1)
    throw InputError("an open range stands alone, and is of cubes; write it as 4..");

  OpenRange range{Expression::parse(start).integer({}, context), n_class.modulus(), n_class};
  if (range.first < 1) throw InputError("an open range starts at a side of 1 or more");
  range.first += ResidueClass(n_class.residue() - range.first, n_class.modulus()).residue();
  if (colon == std::string_view::npos) return range;
  if (n_class != ResidueClass())
    throw InputError("a step and n_class both say which n are meant; leave one out");
  range.step = Expression::parse(rest.substr(colon + 1)).integer({}, context);
  if (range.step < 1) throw InputError("the step of an open range must be 1 or more");
  return range;
}

}  // namespace safesquares::claims
