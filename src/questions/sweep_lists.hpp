// The values that a sweep runs through, read from options or from a row of a claims file alike.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "language/range.hpp"
#include "questions/army_text.hpp"
#include "questions/sheets/columns.hpp"
#include "safesquares/limit.hpp"

namespace safesquares {

/// A list is empty where nothing was given.
struct SweepLists {
  /// Reads one of `claims::question_columns`. Throws `ColumnError`.
  void read(claims::Column column, std::string_view text, const Context& context);

  /// With an army, the one piece is the union of its kinds.
  std::vector<Piece> pieces;
  std::vector<ArmyPart> army;
  /// How many of the pieces stand for tiles.
  std::size_t sets_of_tiles = 0;
  std::vector<int> dimensions;
  std::vector<Rational> densities;
  /// The sides n, or the shapes of a limit. They stay text, since they may use k and be long.
  std::string sides;
  std::string shapes;
  std::optional<ValueList> counts;
  bool any_p = false;
  Model model;
  bool torus = false;
  bool blocking = false;
  std::optional<Expression> coin;
  int order = 0;
  ResidueClass n_class;
  std::vector<Expression> cell;
  std::vector<Expression> ring;
  std::vector<std::vector<Expression>> without;
  std::vector<Expression> start;
};

}  // namespace safesquares
