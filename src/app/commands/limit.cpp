// The command `limit` gives a limit as n grows or its expansion in 1/n, and proven bounds on either.
#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <memory>
#include <utility>

#include "app/queries/value_rows.hpp"
#include "base/integers.hpp"
#include "limits/expansion/expansion.hpp"
#include "limits/expansion/remainder.hpp"
#include "limits/limit_bounds.hpp"
#include "limits/limit_methods.hpp"
#include "questions/claims/limit_claims.hpp"
#include "questions/derivation.hpp"

namespace safesquares {
namespace {

/// Plans the rows of one question.
class LimitRows {
 public:
  LimitRows(const Quantity& quantity, const Arguments& arguments, Context context)
      : quantity_(&quantity),
        context_(std::move(context)),
        style_(arguments),
        terms_(static_cast<int>(arguments.integer("terms", 0, std::numeric_limits<int>::max()).value_or(0))),
        from_(arguments.integer("remainder")),
        shows_remainder_(from_ && arguments.shows("remainder")) {
    if (from_ && *from_ < 1)
      throw InputError(fmt::format("--remainder {} is no side; give the least n, 1 or more", brief(*from_)));
    style_.bounds = arguments.picks("lower") || arguments.picks("upper");
    const bool shows_value = arguments.shows("decimal") || style_.exact || arguments.drawn();
    skips_value_ = !shows_value && (style_.bounds || from_);
    if (skips_value_) style_.decimal = false;
  }

  bool expands() const { return terms_ > 0; }

  Job operator()(const Question& question) const {
    if (from_ && question.attacked > 0) throw InputError(claims::no_remainder_for_attacks);
    Job job = expands() ? expansion_job(question) : limit_job(question);
    // The classes of an order are not known yet. Together they take as long as all n do.
    for (int order = terms_; from_ && order >= 0 && affordable(job.cost, context_); --order) {
      const Cost cost = plan_remainder({family_for(question), order, {}, *from_}, {}, context_).cost;
      if (shows_remainder_) job.cost = one_after_another(job.cost, cost);
    }
    return job;
  }

 private:
  static Family family_for(const Question& question) {
    return {family_of(question), question.piece, question.model};
  }

  void set_remainder(
      Record& record, const Question& question, const Context& context, Output& output,
      const std::shared_ptr<RemainderCache>& cache = std::make_shared<RemainderCache>()) const {
    if (from_) record.set("from", Field::integer(*from_));
    if (!shows_remainder_) return;
    const RemainderQuestion asked{family_for(question), question.order, question.n_class, *from_, cache};
    const RemainderBounds bounds = plan_remainder(asked, {}, context).run(context);
    record.set("remainder",
               Field::decimal(round_ends(bounds.constant, std::min(style_.digits, remainder_digits)).second));
    if (bounds.cut_short)
      output.note(
          "a remainder is proven, but may be over twice the least true one; --force works longer on it");
  }

  Job limit_job(const Question& question) const {
    if (skips_value_ && question.army.empty() && !question.coin) return bounds_job(question);
    return value_job(
        *quantity_, question, style_, context_,
        [rows = *this, question](Record& record, const Value& /*value*/, const Context& running,
                                 Output& output) { rows.set_remainder(record, question, running, output); });
  }

  /// A row that shows neither the closed form nor the digits needs neither to be in reach.
  Job bounds_job(const Question& question) const {
    // A remainder exists within each class of n, even where these have no limit in common.
    if (const LeadingPart part = leading_part(family_for(question)); part.kind == LeadingPart::Kind::none)
      throw InputError(part.reason);
    LimitBoundsPlan plan;
    if (style_.bounds) {
      plan = plan_limit_bounds(family_for(question), limit_options(question, quantity_->limit_of.value()),
                               style_.digits_given ? std::optional(style_.digits) : std::nullopt, context_);
    }
    return {plan.cost, fmt::format("bounding the {} of {}", quantity_->name, question.str()),
            [rows = *this, question, plan](const Context& running, Output& output) {
              Record record = labels_of(question).set("quantity", Field::text(rows.quantity_->name));
              if (plan.run) set_bounds(record, plan.run(running));
              rows.set_remainder(record, question, running, output);
              if (rows.style_.judged)
                record.answer = std::make_shared<const Answer>(Answer{rows.quantity_, question, {}});
              if (plan.hurried)
                output.note("some bounds are closer, and slower, if the column decimal is picked too");
              output.add(std::move(record));
            }};
  }

  /// The coefficients are found together, so they are one job.
  Job expansion_job(const Question& question) const {
    const auto plan = plan_coefficients(family_for(question), terms_, style_.digits, context_,
                                        question.attacked.value_or(0));
    return {plan.cost, "the expansion of " + question.str(),
            [rows = *this, question, plan](const Context& running, Output& output) {
              const auto cache = std::make_shared<RemainderCache>();
              for (const Coefficient& term : plan.run(running)) {
                Answer answer{rows.quantity_, question, term.value};
                answer.question.order = term.order;
                answer.question.n_class = term.n_class;
                Record record = labels_of(answer.question);
                set_answer(record, answer, rows.style_, running);
                rows.set_remainder(record, answer.question, running, output, cache);
                output.add(std::move(record));
              }
            }};
  }

  const Quantity* quantity_;
  Context context_;
  ValueStyle style_;
  int terms_;
  std::optional<Integer> from_;
  bool shows_remainder_;
  bool skips_value_ = false;
};

Query prepare_limit(const Arguments& arguments, const Context& context) {
  const bool of_mean = limit_of(arguments) == LimitOf::mean;
  const Quantity& quantity =
      find_quantity(of_mean ? "limit" : "limit-scaled-variance", arguments.has("attacked"));
  const ParameterGrid parameters = parameter_grid_of(arguments, quantity.needs, context);
  const LimitRows rows(quantity, arguments, context);
  for (const std::string_view option : {"terms", "remainder"}) {
    if (option == "terms" && !rows.expands()) continue;
    if (!parameters[0].army.empty() || parameters[0].coin) arguments.refuse(option, "with an army or a coin");
    if (!of_mean) arguments.refuse(option, "for the variance");
    if (arguments.drawn()) arguments.refuse(option, "in a plot, which shows only limits");
  }
  Query query = rows.expands() ? query_over(parameters, rows) : resumable_query(parameters, rows);
  query.columns = arguments.usual_columns();
  for (const std::string_view column : {"from", "remainder"}) {
    if (arguments.has("remainder")) {
      query.columns.push_back(column);
    } else if (arguments.picks(column)) {
      throw InputError(fmt::format("the column {} needs the least side n, as in --remainder 2", column));
    }
  }
  return query;
}

}  // namespace

Command limit_command() {
  return {
      .name = "limit",
      .positionals = "PIECE",
      .summary = "the limit of the mean or the variance as n grows",
      .description =
          "Gives the limit of the expected safe proportion, or of p times its variance, on growing cubes "
          "or boxes with N cells. They hold floor(dN/n) line pieces or riders, floor(dn) hyper pieces, or "
          "floor(dN) leapers or kings. Hyper-bishops and hyper-queens have proven digits, as many as k "
          "allows; every other limit is an exact closed form. Where a coefficient of the expansion in 1/n "
          "depends on the residue of n, there is a row for each class. A row of order j with a remainder "
          "says that for every n in its class, from the given side on, the mean is within "
          "remainder/n^(j+1) of the expansion up to that order. The columns lower and upper are proven "
          "bounds on the limit; picked "
          "without exact and decimal, they reach every k and density for hyper-bishops and hyper-queens.",
      .examples = {{"limit line-bishop -k 2..6", "closed forms past the paper's k = 3"},
                   {"limit nightrider --shape 1x1,1x2", "a rider on squares and on oblongs"},
                   {"limit queen --of variance", "the constant in the variance"},
                   {"limit bishop --attacked 0..3", "the cells that so many bishops attack"},
                   {"limit knight -d 1/10", "a knight on every tenth cell"},
                   {"limit hyper-bishop -k 3 --digits 40", "a constant that the paper only bounds"},
                   {"limit hyper-bishop -k 8..20 --columns k,lower,upper",
                    "bounds, where no digit is in reach"},
                   {"limit bishop --terms 4", "the coefficients of 1/n to 1/n^4"},
                   {"limit bishop --remainder 2", "how far the mean is from its limit, for every n >= 2"}},
      .options = {option::k, option::d, option::shape, limit_of_option, option::attacked,
                  Option{"terms", "J", "also the coefficients of 1/n to 1/n^J"},
                  Option{"remainder", "N0", "also bound each order's error, for every n from N0 on"},
                  option::placement, option::own_cell, option::torus, option::wrap, option::army,
                  option::blocking, option::coin, option::digits,
                  Option{"decimal-only", "", "leave the closed form out"}, option::expect, option::tolerance},
      .columns = {"quantity", "piece", "k", "d", "model", "order", "n_class", "exact", "decimal"},
      .extra_columns = {"lower", "upper", "from", "remainder"},
      .picture = {Picture::Kind::lines, "", "decimal"},
      .prepare = prepare_limit,
  };
}

}  // namespace safesquares
