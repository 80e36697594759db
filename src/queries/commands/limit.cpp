#include <fmt/core.h>

#include <limits>
#include <utility>

#include "limits/limit_plan.hpp"
#include "queries/question_family.hpp"
#include "queries/statistic.hpp"

namespace safesquares {
namespace {

Record limit_record(const Question& question, int order, const ResidueClass& n_class, const Limit& value,
                    const ValueStyle& style) {
  Record record = question.labels();
  record.set("quantity", Field::text("limit")).set("order", Field::integer(order));
  record.set("n_class", Field::text(n_class.str())).set("decimal", Field::decimal(value.decimal));
  if (style.exact && value.exact) record.set("exact", Field::closed_form(*value.exact));
  return record;
}

Job limit_job(const Question& question, const ValueStyle& style, bool digits_given, const Context& context) {
  const Plan<Limit> plan =
      plan_limit(family_of(question), question.piece,
                 digits_given ? std::optional(style.digits) : std::nullopt, question.model, context);
  return {plan.cost, "the limit of " + question.str(), "try fewer --digits, or a smaller k or d",
          [=](const Context& running, Output& output) {
            const Limit value = plan.run(running);
            const std::size_t given = value.decimal.digits().size();
            if (std::cmp_less(given, style.digits)) {
              output.note(
                  fmt::format("{} digits are out of reach for the limit of {}, so {} are given; --digits can "
                              "ask for up to {}",
                              style.digits, question.str(), given,
                              *limit_reach(family_of(question), question.piece)->most_digits));
            }
            output.add(limit_record(question, 0, {}, value, style));
          }};
}

Job expansion_job(const Question& question, int terms, const ValueStyle& style) {
  const auto plan = plan_expansion(family_of(question), question.piece, terms, style.digits, question.model);
  return {plan.cost, "the expansion of " + question.str(),
          "try fewer --terms, a smaller k, or a density with a smaller denominator",
          [=](const Context& running, Output& output) {
            for (const ExpansionTerm& term : plan.run(running)) {
              const Limit value{term.coefficient, to_decimal(term.coefficient, style.digits, running)};
              output.add(limit_record(question, term.order, term.n_class, value, style));
            }
          }};
}

Query prepare_limit(const Arguments& arguments, const Context& context) {
  const ValueStyle style(arguments);
  const bool digits_given = arguments.has("digits");
  const auto terms =
      static_cast<int>(arguments.integer("terms", 0, std::numeric_limits<int>::max()).value_or(0));
  return query_over(Sweep(arguments, SweepTo::density), [=](const Question& question) {
    return terms == 0 ? limit_job(question, style, digits_given, context)
                      : expansion_job(question, terms, style);
  });
}

}  // namespace

Command limit_command() {
  return {
      .name = "limit",
      .positionals = "PIECE",
      .summary = "the limit of the mean as n grows, and its expansion in 1/n",
      .description =
          "Gives the limit of the expected safe proportion, with p = floor(d x the default p) pieces. "
          "Rooks and line pieces have a closed form in e, as have hyper pieces and most riders on a "
          "torus. Hyper-bishops and hyper-queens have proven digits, as many as k allows. Where a "
          "coefficient of the expansion depends on the residue of n, there is a row for each class.",
      .examples = {{"limit line-bishop -k 2..6", "closed forms past the paper's k = 3"},
                   {"limit hyper-bishop -k 3 --digits 40", "a constant that the paper only bounds"},
                   {"limit bishop --terms 4", "the coefficients of 1/n to 1/n^4"},
                   {"limit nightrider --torus -d 1/2", "a rider on a torus"}},
      .options = {option::k, option::d,
                  Option{"terms", "J", "also the coefficients of 1/n to 1/n^J (rooks and line pieces)"},
                  option::placement, option::own_cell, option::torus, option::digits,
                  Option{"decimal-only", "", "leave the closed form out"}, option::expect},
      .columns = {"quantity", "piece", "k", "d", "model", "order", "n_class", "exact", "decimal"},
      .prepare = prepare_limit,
  };
}

}  // namespace safesquares
