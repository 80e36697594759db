#include <fmt/core.h>

#include "census/census_plan.hpp"
#include "numbers/integers.hpp"
#include "queries/cell_rows.hpp"
#include "queries/picture_limits.hpp"
#include "queries/statistic.hpp"
#include "statistics/mean_plan.hpp"
#include "sums/miss_sum.hpp"

namespace safesquares {
namespace {

std::string_view mean_quantity(bool covered, bool count) {
  if (covered) return count ? "mean-covered-count" : "mean-covered";
  return count ? "mean-count" : "mean";
}

Query board_means(const Arguments& arguments, const Context& context) {
  const ValueStyle style(arguments);
  const bool covered = arguments.has("covered");
  const bool count = arguments.has("count");
  return query_over(Sweep(arguments), [=](const Question& question) {
    const Board& board = *question.board;
    const Rational whole = count ? Rational(board.cell_count()) : Rational(1);
    const Statistic statistic{
        .quantity = mean_quantity(covered, count),
        .plan_exact =
            [&] { return plan_exact_mean(board, question.piece, *question.p, question.model, context); },
        .plan_real =
            [&](int digits) {
              return plan_real_mean(board, question.piece, *question.p, digits, question.model, context);
            },
        .scale = covered ? -whole : whole,
        .offset = covered ? whole : Rational(0),
    };
    return statistic_job(question, statistic, style, context);
  });
}

Value safe_chance(const Integer& attackers, const Draw& draw, const ValueStyle& style,
                  const Context& context) {
  if (style.exact) return Value(miss_chance(attackers, draw, context));
  const auto enclosure = [=](Precision precision) {
    return miss_chance_interval(attackers, draw, precision, context);
  };
  const auto settle_tie = [=] {
    admit(miss_sum_cost({attackers, attackers}, draw, context), context,
          "the fraction that decides this rounding", "try other --digits");
    return miss_chance(attackers, draw, context);
  };
  return Value(Real{enclosure, settle_tie});
}

Job cell_means_job(const Question& question, const CellRows& rows, const ValueStyle& style,
                   const Context& context) {
  const Draw draw{question.board->cell_count(), *question.p, question.model.placement()};
  const Integer most =
      plan_census(*question.board, question.piece, question.model, context.with_method("auto")).shape.most;
  const Cost each = style.exact
                        ? miss_sum_cost({most, most}, draw, context)
                        : miss_sum_interval_cost({most, most}, draw, precision_for_digits(style.digits));
  Job job = rows.plan(question, context, each + rounding_cost(style.digits),
                      [=](Record& record, const Integer& attackers, const Context& running) {
                        record.set("quantity", Field::text("cell-safe"));
                        safe_chance(attackers, draw, style, running).write(record, style, running);
                      });
  if (style.exact)
    job.way_out.insert(std::string_view("try ").size(),
                       rows.by_ring() || rows.by_cell() ? "--decimal-only, " : "--decimal-only, or ");
  return job;
}

Query prepare_mean(const Arguments& arguments, const Context& context) {
  const CellRows rows(arguments);
  if (!rows.wanted()) return board_means(arguments, context);
  for (const std::string_view option : {"count", "covered"})
    arguments.refuse(option, "for the chance that one cell is safe");
  const Sweep sweep(arguments);
  if (arguments.drawn() && rows.by_cell()) check_drawn_boards(sweep);
  if (arguments.drawn() && rows.by_ring())
    check_drawn_rows(sweep,
                     [](const Question& question) { return approximate(count_rings(*question.board)); });
  Query query = query_over(sweep, [=, style = ValueStyle(arguments)](const Question& question) {
    return cell_means_job(question, rows, style, context);
  });
  query.columns = {"quantity", "piece", "k", "n", "p", "model"};
  for (const std::string_view column : rows.columns()) query.columns.push_back(column);
  query.columns.insert(query.columns.end(), {"exact", "decimal"});
  if (rows.by_cell()) query.picture = {Picture::Kind::heat_map, "cell", "decimal"};
  if (rows.by_ring()) query.picture = {Picture::Kind::lines, "attackers", "decimal"};
  return query;
}

}  // namespace

Command mean_command() {
  return {
      .name = "mean",
      .positionals = "PIECE",
      .summary = "the expected proportion of safe cells",
      .description =
          "Puts p pieces at random on a board of n^k cells, and gives the expected proportion of cells that "
          "stay safe: as a fraction in lowest terms, and as a decimal whose digits are proven. With --by or "
          "--cell, gives the chance that such a cell is safe.",
      .examples = {{"mean queen -n 8", "8 queens on a chessboard"},
                   {"mean all -k 2,3 -n 2..12", "the paper's six pieces"},
                   {"mean bishop -n 10..1e7:x10 --decimal-only --digits 50", "large boards"},
                   {"mean knight -n 8x10 -p 1..5 --covered --count", "cells covered on a box"}},
      .options = {option::n, option::k, option::p, option::d, option::placement, option::own_cell,
                  option::torus, option::count, Option{"covered", "", "the cells that are not safe"},
                  option::by, option::cell, option::digits, option::decimal_only, option::expect},
      .columns = {"quantity", "piece", "k", "n", "p", "model", "exact", "decimal"},
      .extra_columns = {"numerator", "denominator"},
      .methods = {mean_methods().begin(), mean_methods().end()},
      .picture = {Picture::Kind::lines, "", "decimal"},
      .prepare = prepare_mean,
  };
}

}  // namespace safesquares
