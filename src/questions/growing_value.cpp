#include "questions/growing_value.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "base/integers.hpp"
#include "board/checks.hpp"
#include "questions/catalogue.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// The counts' own periods are not derived. This one serves for halves, thirds and quarters.
constexpr int guessed_period = 12;

/// The question on the board of this n, which on a box is not one of its sides.
Question at_side(Question question, const Integer& n) {
  const Bindings bindings{{"k", question.k}, {"n", n}};
  question.board = family_of(question).board(n);
  if (question.coin) {
    question.coin = Expression::parse(question.coin->rational(bindings).str());
    return question;
  }
  question.p = 0;
  for (ArmyPart& part : question.army) {
    const Integer count = floor_of(part.count.rational(bindings));
    if (count < 0)
      throw InputError(fmt::format("at n = {} the count of {} is negative", brief(n), part.piece.name()));
    part.count = Expression::parse(to_text(count));
    *question.p += count;
  }
  check_piece_count(*question.board, *question.p, question.model);
  return question;
}

std::vector<Integer> sides_in_reach(const RowCost& row_cost) {
  constexpr std::size_t most_rows = 10;
  constexpr double table_seconds = 3;
  constexpr int last_side = 1200;
  std::vector<Integer> sides;
  for (const int stride : {guessed_period, 2}) {
    sides.clear();
    double seconds = 0;
    for (int n = std::max(stride, 4); n <= last_side && sides.size() < most_rows; n += stride) {
      try {
        seconds += row_cost(n).seconds;
      } catch (const InputError&) {
        // The army may not fit on the first boards.
        continue;
      } catch (const TooLargeError&) {
        break;
      }
      if (seconds > table_seconds && sides.size() >= 2) break;
      sides.emplace_back(n);
    }
    if (2 * sides.size() >= most_rows) break;
  }
  // Planning this row again says what stands in the way.
  if (sides.empty()) sides.emplace_back(guessed_period);
  return sides;
}

}  // namespace

GrowingValue growing_value(const Question& question, LimitOf of, const Context& context) {
  if (question.army.empty() && !question.coin)
    return growing_value(
        {.family = family_of(question), .piece = question.piece, .model = question.model, .of = of}, context);
  if (of != LimitOf::mean)
    throw InputError("the limit of the variance takes a piece and a density, not an army or a coin");
  const auto plan_limit = [=](int digits, int working_digits, const Context& planning) {
    const Quantity& limit = find_quantity("limit");
    // An integral has only so many digits in reach.
    const Reach reach = limit.reach(question);
    const int planned = reach.most_digits ? std::clamp(reach.default_digits, 1, digits) : working_digits;
    return TableLimitPlan{then(limit.plan(question, {.digits = planned}, planning),
                               [](Value value) { return std::optional(std::move(value)); }),
                          std::min(planned, digits)};
  };
  return {[=](const Integer& n) { return at_side(question, n).p.value_or(0); },
          [=](const Integer& n, Want want, const Context& planning) {
            return find_quantity("mean").plan(at_side(question, n), want, planning);
          },
          plan_limit,
          {2, guessed_period},
          sides_in_reach};
}

}  // namespace safesquares
