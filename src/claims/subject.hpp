// What a claim is about: a quantity, over one case or a range of them.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "claims/columns.hpp"
#include "claims/problems.hpp"
#include "expression/range.hpp"
#include "safesquares/limit.hpp"

namespace safesquares::claims {

enum class Quantity : std::uint8_t {
  mean,
  mean_count,
  mean_covered,
  mean_covered_count,
  cell_safe,
  variance,
  variance_count,
  limit,
  attackers,
  attackers_min,
  attackers_max,
  attackers_centre,
  attackers_corner,
};

std::string_view name_of(Quantity quantity);

struct Subject {
  Quantity quantity = Quantity::mean;
  std::optional<Piece> piece;
  Model model;
  bool torus = false;
  /// Empty where the row leaves k to its default, or to a box.
  std::vector<int> dimensions;
  /// As written, since it may use k. Empty for a limit.
  std::string sides;
  std::optional<ValueList> counts;
  std::optional<Rational> density;
  int order = 0;
  ResidueClass n_class;
  /// Of a cell or, if `by_ring`, of a ring.
  std::vector<Expression> coordinates;
  bool by_ring = false;
};

/// Empty if some column is bad; `problems` gets each one.
std::optional<Subject> read_subject(const ClaimRow& row, Problems& problems, const Context& context);

/// A field on one line, cut short if it is long.
std::string abridged(std::string_view field);
/// As "mean of line-queen, n=2..8, p=n".
std::string describe(const Subject& subject, const ClaimRow& row);

struct Case {
  int k = 2;
  /// Empty for a limit.
  std::optional<Board> board;
  std::optional<Integer> p;
  /// Where the quantity is about one cell.
  Cell cell;
  /// What a claimed value may use: k, and where they exist n, p and d.
  Bindings bindings;
  /// What tells it from the subject's other cases, as "n = 3"; empty if there is only one.
  std::string label;
};

/// Visits by k, then n, then p, until `visit` returns false. Throws `ColumnError` for a case with no meaning.
void for_each_case(const Subject& subject, const Context& context,
                   const std::function<bool(const Case&)>& visit);

}  // namespace safesquares::claims
