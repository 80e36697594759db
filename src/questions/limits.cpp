// The catalogue's limits as n grows, and the values that `converge` compares with them.
#include <fmt/format.h>

#include <algorithm>

#include "base/integers.hpp"
#include "board/board.hpp"
#include "questions/catalogue.hpp"
#include "questions/derivation.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

Family family_with(const Question& question, const Piece& piece) {
  return {family_of(question), piece, question.model};
}

/// Every question about a limit comes this way: a piece at a density, an army, or a coin-toss board.
template <LimitOf of>
Plan<Value> plan_asked_limit(const Question& q, Accuracy accuracy, const Context& context) {
  const LimitOptions options = limit_options(q, of);
  if (q.army.empty() && !q.coin) return plan_limit(family_with(q, q.piece), options, accuracy, context);
  if (of != LimitOf::mean)
    throw InputError("the limit of the variance takes a piece and a density, not an army");
  if (q.coin) return plan_coin_limit(family_with(q, q.piece), q.coin->str(), options, accuracy, context);
  std::vector<GrowingKind> army;
  army.reserve(q.army.size());
  for (const auto& [piece, count] : q.army) army.push_back({family_with(q, piece), count.str()});
  return plan_army_limit(army, q.blocking, options, accuracy, context);
}

/// The limit of a mixed army is always a closed form.
template <LimitOf of>
DigitLimits asked_digit_limits(const Question& q) {
  return q.is_mixed() ? DigitLimits() : digit_limits(family_with(q, q.piece), of);
}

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

/// Picks quick sides for an army or a coin, at multiples of the guessed period if enough of those are quick.
std::vector<Integer> default_army_sides(const RowCost& row_cost) {
  constexpr std::size_t max_rows = 10;
  constexpr int last_side = 1200;
  std::vector<Integer> sides;
  for (const int stride : {guessed_period, 2}) {
    sides.clear();
    double seconds = 0;
    for (int n = std::max(stride, 4); n <= last_side && sides.size() < max_rows; n += stride) {
      try {
        seconds += row_cost(n).seconds;
      } catch (const InputError&) {
        // The army may not fit on the first boards.
        continue;
      } catch (const TooLargeError&) {
        break;
      }
      if (seconds > default_table_seconds && sides.size() >= fewest_default_rows) break;
      sides.emplace_back(n);
    }
    if (2 * sides.size() >= max_rows) break;
  }
  // Planning this row again says what stands in the way.
  if (sides.empty()) sides.emplace_back(guessed_period);
  return sides;
}

}  // namespace

CubeFamily family_of(const Question& question) {
  CubeFamily family(question.k);
  if (!question.shape.empty()) family = family.with_shape(question.shape);
  if (question.density_given || question.d != 1) family = family.with_density(question.d);
  return family.with_wrapping(question.wrapping.in_dimension(family.dimension()));
}

std::vector<Quantity> limit_quantities() {
  using enum LimitOf;
  constexpr RequiredInputs any_army{
      .board = false, .pieces = needs::Pieces::unused, .armies = true, .coins = true};
  return {
      {"limit", "limit of the mean as n grows", any_army, plan_asked_limit<mean>, nullptr, false,
       asked_digit_limits<mean>, mean},
      {"limit-attacked", "limit of the proportion of cells that so many pieces attack",
       any_army.with_index(needs::Index::attacked), plan_asked_limit<mean>, nullptr, false,
       asked_digit_limits<mean>, mean},
      {"limit-scaled-variance", "limit of p times the variance as n grows", needs::limit,
       plan_asked_limit<variance>, nullptr, false, asked_digit_limits<variance>, variance},
  };
}

GrowingValue growing_value(const Question& question, LimitOf of, const Context& context) {
  if (question.army.empty() && !question.coin)
    return growing_value(family_with(question, question.piece), limit_options(question, of), context);
  if (of != LimitOf::mean)
    throw InputError("the limit of the variance takes a piece and a density, not an army or a coin");
  const auto plan_table_limit = [=](int digits, int working_digits, const Context& planning) {
    // An integral has only so many digits in reach.
    const DigitLimits limits = asked_digit_limits<LimitOf::mean>(question);
    const int planned = limits.max_digits ? std::clamp(limits.default_digits, 1, digits) : working_digits;
    return table_limit(plan_asked_limit<LimitOf::mean>(question, {.digits = planned}, planning),
                       std::min(planned, digits));
  };
  return {[=](const Integer& n) { return at_side(question, n).p.value_or(0); },
          [=](const Integer& n, Accuracy accuracy, const Context& planning) {
            return find_quantity("mean", question.attacked.has_value())
                .plan(at_side(question, n), accuracy, planning);
          },
          plan_table_limit,
          {2, guessed_period},
          default_army_sides};
}

}  // namespace safesquares
