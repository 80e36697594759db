// The command `cover` gives how many random pieces it takes until no cell is safe.
#include "app/queries/value_rows.hpp"
#include "placements/distribution/domination.hpp"

namespace safesquares {
namespace {

const Quantity& cover_quantity(const Arguments& arguments) {
  return find_quantity(limit_of(arguments) == LimitOf::mean ? "cover" : "cover-variance");
}

Query prepare_cover(const Arguments& arguments, const Context& context) {
  return value_query(cover_quantity(arguments), parameter_grid_of(arguments, needs::cover, context),
                     arguments, context);
}

}  // namespace

Command cover_command() {
  return {
      .name = "cover",
      .positionals = "PIECE",
      .summary = "how many random pieces until no cell is safe",
      .description =
          "Adds pieces at random, one by one, until no cell is safe, and gives the expected number of them: "
          "as a fraction, and as a decimal whose digits are proven. Boards beyond its reach can be sampled "
          "with "
          "simulate --of cover.",
      .examples = {{"cover queen -n 8", "queens on a chessboard"},
                   {"cover rook -n 10..50:10 --decimal-only", "rooks on larger boards"},
                   {"cover king -n 6 --of variance --placement independent",
                    "the variance, where cells may repeat"}},
      .options = board_options({option::placement, option::own_cell, option::blocking,
                                Option{"of", "WHAT", "mean (default), or variance"}, option::digits,
                                Option{"decimal-only", "", "leave the fraction out"}, option::expect,
                                option::tolerance}),
      .columns = {"quantity", "piece", "k", "n", "model", "exact", "decimal"},
      .extra_columns = {"numerator", "denominator"},
      .methods = {domination_methods().begin(), domination_methods().end()},
      .picture = {Picture::Kind::lines, "", "decimal"},
      .quantity = cover_quantity,
      .prepare = prepare_cover,
  };
}

}  // namespace safesquares
