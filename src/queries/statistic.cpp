#include "queries/statistic.hpp"

#include <fmt/core.h>

#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

template <typename Result>
Job job_from_plan(const Question& question, Plan<Result> plan, const Statistic& statistic,
                  const ValueStyle& style) {
  return {
      plan.cost + rounding_cost(style.digits),
      fmt::format("the {} of {}", statistic.quantity, question.str()), way_out_for(style),
      [question, style, run = std::move(plan.run), quantity = statistic.quantity, scale = statistic.scale,
       offset = statistic.offset, add_fields = statistic.add_fields](const Context& context, Output& output) {
        const Value value(run(context));
        Record record = question.labels().set("quantity", Field::text(quantity));
        if (scale == 1 && offset == 0) {
          value.write(record, style, context);
        } else {
          value.affine(scale, offset).write(record, style, context);
        }
        if (add_fields) add_fields(record, value, context);
        output.add(std::move(record));
      }};
}

}  // namespace

Cost rounding_cost(int digits) { return {3e-7 * digits, 8.0 * digits}; }

ValueStyle::ValueStyle(const Arguments& arguments)
    : digits(arguments.digits()),
      exact(!arguments.has("decimal-only") && arguments.wants("exact")),
      decimal(arguments.wants("decimal")) {}

Value Value::affine(const Rational& scale, const Rational& offset) const {
  if (scale == 0) return Value(offset);
  return exact_ ? Value(*exact_ * scale + offset) : Value(safesquares::affine(real_, scale, offset));
}

Field Value::decimal(int digits, const Context& context) const {
  return Field::decimal(exact_ ? to_decimal(*exact_, digits) : round_real(real_, digits, context));
}

void Value::write(Record& record, const ValueStyle& style, const Context& context) const {
  if (style.exact && exact_) record.set("exact", Field::fraction(*exact_, context));
  if (style.decimal) record.set("decimal", decimal(style.digits, context));
}

Job statistic_job(const Question& question, const Statistic& statistic, const ValueStyle& style,
                  const Context& context) {
  Job job = style.exact ? job_from_plan(question, statistic.plan_exact(), statistic, style)
                        : job_from_plan(question, statistic.plan_real(style.digits), statistic, style);
  // Where the census itself is too large, leaving the fraction out does not help.
  if (!affordable(job.cost, context) && !affordable(statistic.plan_real(default_digits).cost, context))
    job.way_out = "try a smaller n or k, or 'simulate' for an estimate";
  return job;
}

std::string way_out_for(const ValueStyle& style) {
  if (style.exact) return "try --decimal-only, or a smaller n";
  return style.digits > default_digits ? "try fewer --digits, or a smaller n or k" : "try a smaller n or k";
}

}  // namespace safesquares
