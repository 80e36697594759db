#include "queries/statistic.hpp"
#include "statistics/variance_plan.hpp"

namespace safesquares {
namespace {

struct VarianceStyle {
  ValueStyle value;
  bool count;
  bool scaled_variance;
  bool bound;
};

Job variance_job(const Question& question, const VarianceStyle& style, const Context& context) {
  const Board& board = *question.board;
  const Integer& p = *question.p;
  const Rational scale = style.count ? Rational(board.cell_count() * board.cell_count()) : Rational(1);
  const auto bound =
      style.bound ? plan_variance_bound(board, question.piece, p, question.model, context) : Plan<Rational>{};
  const Statistic statistic{
      .quantity = style.count ? "variance-count" : "variance",
      .plan_exact = [&] { return plan_exact_variance(board, question.piece, p, question.model, context); },
      .plan_real =
          [&](int digits) {
            return plan_real_variance(board, question.piece, p, digits, question.model, context);
          },
      .scale = scale,
      .add_fields =
          [=](Record& record, const Value& value, const Context& running) {
            const int digits = style.value.digits;
            if (style.scaled_variance)
              record.set("scaled_variance", value.affine(scale * p).decimal(digits, running));
            if (style.bound) record.set("bound", Value(scale * bound.run(running)).decimal(digits, running));
          },
  };
  Job job = statistic_job(question, statistic, style.value, context);
  job.cost = job.cost + bound.cost;
  return job;
}

Query prepare_variance(const Arguments& arguments, const Context& context) {
  const VarianceStyle style{ValueStyle(arguments), arguments.has("count"), arguments.wants("scaled_variance"),
                            arguments.wants("bound")};
  return query_over(Sweep(arguments),
                    [=](const Question& question) { return variance_job(question, style, context); });
}

}  // namespace

Command variance_command() {
  return {
      .name = "variance",
      .positionals = "PIECE",
      .summary = "the variance of the proportion of safe cells",
      .description =
          "Gives the variance of the safe proportion over all placements of p pieces, as a fraction and as a "
          "decimal whose digits are proven. The extra column scaled_variance is p times the variance, and "
          "bound is p a^2 / (2 N^2), where a is the most attackers of any cell: no variance exceeds it.",
      .examples = {{"variance queen -n 8", "8 queens on a chessboard"},
                   {"variance queen -n 10..160:x2 --columns n,decimal,scaled_variance,bound",
                    "the variance falls as 1/p"},
                   {"variance knight -n 1e9 -p n^2/10 --decimal-only --count", "safe cells on a huge board"}},
      .options = {option::n, option::k, option::p, option::d, option::placement, option::own_cell,
                  option::torus, option::count, option::digits, option::decimal_only, option::expect},
      .columns = {"quantity", "piece", "k", "n", "p", "model", "exact", "decimal"},
      .extra_columns = {"numerator", "denominator", "scaled_variance", "bound"},
      .methods = {variance_methods().begin(), variance_methods().end()},
      .picture = {Picture::Kind::lines, "", "decimal"},
      .prepare = prepare_variance,
  };
}

}  // namespace safesquares
