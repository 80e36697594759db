#include "expression/range.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "numbers/integers.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

constexpr std::size_t max_list_bits = 2'000'000'000;

/// Collects values, and refuses too many or too long ones.
class ListBuilder {
 public:
  explicit ListBuilder(std::string_view quoted) : quoted_(quoted) {}

  void admit(const Integer& count, std::size_t bits_each) {
    if (count + count_ > max_list_values) {
      throw TooLargeError(
          fmt::format("{} has more than {} values; shorten it, or give a step as in 10..1e6:x10", quoted_,
                      max_list_values));
    }
    count_ += count.convert_to<std::size_t>();
    bits_ += count.convert_to<std::size_t>() * bits_each;
    if (bits_ > max_list_bits)
      throw TooLargeError(fmt::format("the values of {} are too long; list fewer", quoted_));
  }

  void add(Rational value) {
    admit(1, length_in_bits(value));
    values_.push_back(std::move(value));
  }

  void add_arithmetic(Rational value, const Rational& last, const Rational& step) {
    admit(floor_of((last - value) / step) + 1,
          std::max({length_in_bits(value), length_in_bits(last), length_in_bits(step)}));
    for (; value <= last; value += step) values_.push_back(value);
  }

  std::vector<Rational> values() && { return std::move(values_); }

 private:
  std::string_view quoted_;
  std::vector<Rational> values_;
  std::size_t count_ = 0;
  std::size_t bits_ = 0;
};

/// The sides of a box, or the text alone. The x of exp and of a step is no separator.
std::vector<std::string_view> box_sides(std::string_view text, std::string_view lower) {
  std::vector<std::string_view> sides;
  for (const std::string_view part : split_outside_brackets(lower, "x")) {
    const auto offset = static_cast<std::size_t>(part.data() - lower.data());
    const bool in_exp = offset >= 2 && lower.substr(offset - 2).starts_with("exp");
    if (in_exp || (!sides.empty() && trim(sides.back()).ends_with(':'))) {
      sides.back() = {sides.back().data(), sides.back().size() + 1 + part.size()};
    } else {
      sides.push_back(text.substr(offset, part.size()));
    }
  }
  return sides;
}

/// Every box with one of the values for each side; the last side varies fastest.
void add_boxes(const std::vector<std::vector<Integer>>& values, ListBuilder& limits,
               std::vector<std::vector<Integer>>& shapes) {
  Integer count = 1;
  std::size_t bits = 0;
  for (const std::vector<Integer>& side : values) {
    count = std::min<Integer>(count * side.size(), max_list_values + 1);
    bits += 64 + std::max(bit_length(side.front()), bit_length(side.back()));
  }
  limits.admit(count, bits);
  for (std::size_t number = 0; number < count; ++number) {
    std::vector<Integer>& box = shapes.emplace_back(values.size());
    for (std::size_t axis = values.size(), rest = number; axis-- > 0; rest /= values[axis].size()) {
      box[axis] = values[axis][rest % values[axis].size()];
    }
  }
}

}  // namespace

std::vector<std::string_view> split_outside_brackets(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> parts;
  std::size_t start = 0;
  std::ptrdiff_t depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '(' || c == '[' || c == '{') ++depth;
    if (c == ')' || c == ']' || c == '}') --depth;
    if (depth > 0 || i < start || !text.substr(i).starts_with(separator)) continue;
    if (i > 0 && text[i - 1] == '\\') continue;  // LaTeX's spaces \, and \:
    parts.push_back(text.substr(start, i - start));
    start = i + separator.size();
  }
  parts.push_back(text.substr(start));
  return parts;
}

ValueList::Item ValueList::parse_item(std::string_view text) {
  Item item;
  item.quoted = in_quotes(trim(text));
  const auto stepped = split_outside_brackets(text, ":");
  const auto ends = split_outside_brackets(stepped.front(), "..");
  const auto is_blank = [](std::string_view part) { return trim(part).empty(); };
  if (stepped.size() > ends.size() || ends.size() > 2 || text.find("...") != std::string_view::npos ||
      (ends.size() == 2 && (is_blank(ends[0]) || is_blank(ends[1]) || is_blank(stepped.back())))) {
    throw InputError(
        fmt::format("{} is not a range; write one as 2..20, 3..99:2 or 10..1e6:x10", item.quoted));
  }
  item.first = Expression::parse(ends[0]);
  if (ends.size() == 2) item.last = Expression::parse(ends[1]);
  if (stepped.size() == 2) {
    const std::string_view step = trim(stepped[1]);
    item.geometric = step.starts_with('x') || step.starts_with('X');
    item.step = Expression::parse(step.substr(item.geometric ? 1 : 0));
  }
  return item;
}

ValueList ValueList::parse(std::string_view text) {
  ValueList list;
  list.quoted_ = in_quotes(text);
  const auto parts = split_outside_brackets(text, ",");
  ListBuilder(list.quoted_).admit(parts.size(), 0);
  for (const std::string_view part : parts) {
    if (parts.size() > 1 && trim(part).empty()) {
      throw InputError(fmt::format("{} has an empty entry; remove the extra comma", list.quoted_));
    }
    list.items_.push_back(parse_item(part));
  }
  return list;
}

bool ValueList::uses(std::string_view variable) const {
  return std::any_of(items_.begin(), items_.end(), [&](const Item& item) {
    return item.first.uses(variable) || (item.last && item.last->uses(variable)) ||
           (item.step && item.step->uses(variable));
  });
}

std::vector<Rational> ValueList::rationals(const Bindings& bindings, const Context& context) const {
  ListBuilder builder(quoted_);
  for (const Item& item : items_) {
    Rational value = item.first.rational(bindings, context);
    if (!item.last) {
      builder.add(std::move(value));
      continue;
    }
    const Rational last = item.last->rational(bindings, context);
    const Rational step = item.step ? item.step->rational(bindings, context) : Rational(1);
    if (last < value)
      throw InputError(fmt::format("the range {} is empty; put the smaller end first", item.quoted));
    if (!item.geometric) {
      if (step <= 0)
        throw InputError(fmt::format("the range {} never ends; give a step above 0", item.quoted));
      builder.add_arithmetic(std::move(value), last, step);
      continue;
    }
    if (step <= 1 || value <= 0) {
      throw InputError(
          fmt::format("the range {} never ends; start above 0, with a factor above 1", item.quoted));
    }
    for (; value <= last; value *= step) {
      context.throw_if_stopped();
      builder.add(value);
    }
  }
  return std::move(builder).values();
}

std::vector<Integer> ValueList::integers(const Bindings& bindings, const Context& context) const {
  std::vector<Integer> values;
  for (const Rational& value : rationals(bindings, context)) {
    if (!is_whole(value)) {
      throw InputError(
          fmt::format("{} gives {}/{}, not a whole number; round it with floor(...) or ceil(...)", quoted_,
                      brief(numerator(value)), brief(denominator(value))));
    }
    values.push_back(numerator(value));
  }
  return values;
}

std::vector<std::vector<Integer>> parse_sides(std::string_view text, const Bindings& bindings,
                                              const Context& context) {
  const std::string quoted = in_quotes(text);
  if (split_outside_brackets(text, "×").size() > 1) {
    throw InputError(fmt::format("× in {} is ambiguous; write x for a box, or * for a product", quoted));
  }
  ListBuilder limits(quoted);
  std::vector<std::vector<Integer>> shapes;
  const auto parts = split_outside_brackets(text, ",");
  for (const std::string_view part : parts) {
    if (parts.size() > 1 && trim(part).empty()) {
      throw InputError(fmt::format("{} has an empty entry; remove the extra comma", quoted));
    }
    const auto sides = box_sides(part, lower_case(part));
    if (sides.size() == 1) {
      for (Integer& side : ValueList::parse(part).integers(bindings, context)) {
        limits.admit(1, bit_length(side));
        shapes.emplace_back().push_back(std::move(side));
      }
      continue;
    }
    std::vector<std::vector<Integer>> values;
    ListBuilder side_limits(quoted);
    for (const std::string_view side : sides) {
      if (trim(side).empty())
        throw InputError(fmt::format("{} lacks a side; write a box as 8x10x3", in_quotes(part)));
      const bool is_range = split_outside_brackets(side, "..").size() > 1;
      values.push_back(is_range ? ValueList::parse(side).integers(bindings, context)
                                : std::vector{Expression::parse(side).integer(bindings, context)});
      side_limits.admit(std::max<std::size_t>(values.back().size() - 1, 1), bit_length(values.back().back()));
    }
    add_boxes(values, limits, shapes);
  }
  return shapes;
}

}  // namespace safesquares
