#include "app/queries/value_rows.hpp"

#include <fmt/format.h>

#include <utility>

namespace safesquares {
namespace {

/// Lowers the default digits to those in reach, and returns a note that says so.
std::string fit_digits_to_reach(ValueStyle& style, const Quantity& quantity, const Question& question) {
  if (style.digits_given || !quantity.reach) return {};
  const Reach reach = quantity.reach(question);
  if (reach.default_digits == 0 || reach.default_digits >= style.digits) return {};
  const int usual = std::exchange(style.digits, reach.default_digits);
  return fmt::format(
      "{} digits are out of reach for the {} of {}, so {} are given; --digits can ask for up to {}", usual,
      quantity.name, question.str(), style.digits, *reach.most_digits);
}

}  // namespace

ValueStyle::ValueStyle(const Arguments& arguments)
    : digits(arguments.digits()),
      digits_given(arguments.has("digits")),
      exact(!arguments.has("decimal-only") && arguments.wants("exact")),
      decimal(arguments.wants("decimal")),
      judged(arguments.has("expect")) {}

void set_answer(Record& record, const Answer& answer, const ValueStyle& style, const Context& context) {
  const Value& value = answer.value;
  record.set("quantity", Field::text(answer.quantity->name));
  if (style.exact && value.fraction()) record.set("exact", Field::fraction(*value.fraction(), context));
  if (style.exact && value.form()) record.set("exact", Field::closed_form(*value.form()));
  if (style.decimal) record.set("decimal", Field::decimal(value.decimal(style.digits, context)));
  if (style.judged) record.answer = std::make_shared<const Answer>(answer);
}

Job value_job(const Quantity& quantity, const Question& question, ValueStyle style, const Context& context,
              ExtendRow extend) {
  const std::string note = fit_digits_to_reach(style, quantity, question);
  Plan<Value> plan = quantity.plan(question, {style.exact, style.digits, style.decimal}, context);
  return {plan.cost + rounding_cost(style.digits), fmt::format("the {} of {}", quantity.name, question.str()),
          [=, &quantity, run = std::move(plan.run), extend = std::move(extend)](const Context& running,
                                                                                Output& output) {
            const Answer answer{&quantity, question, run(running)};
            Record record = labels_of(question);
            set_answer(record, answer, style, running);
            if (extend) extend(record, answer.value, running);
            if (!note.empty()) output.note(note);
            output.add(std::move(record));
          }};
}

Query value_query(const Quantity& quantity, const Sweep& sweep, const Arguments& arguments,
                  const Context& context) {
  Query query =
      query_over(sweep, [&quantity, style = ValueStyle(arguments), context](const Question& question) {
        return value_job(quantity, question, style, context);
      });
  query.resumable.emplace(Resumable{sweep});
  return query;
}

Cost rounding_cost(int digits) { return {3e-7 * digits, 8.0 * digits}; }

}  // namespace safesquares
