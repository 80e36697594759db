#include "board/catalogue.hpp"

#include <array>

namespace safesquares {

std::span<const NamedPiece> named_pieces() {
  static constexpr std::array<NamedPiece, 20> pieces{{
      {"line-rook", "any distance along one axis", "n^(k-1)", "rider:1"},
      {"line-bishop", "the same distance along two axes", "n^(k-1)", "rider:1:1"},
      {"line-queen", "a line-rook's and a line-bishop's moves", "n^(k-1)", "rider:1+rider:1:1"},
      {"hyper-rook", "any move that keeps some coordinate", "n", ""},
      {"hyper-bishop", "any move whose coordinates sum to zero under some choice of signs", "n", ""},
      {"hyper-queen", "a hyper-rook's and a hyper-bishop's moves", "n", "hyper-rook+hyper-bishop"},
      {"king", "at most one cell along each axis", "", ""},
      {"knight", "one cell along one axis and two along another", "", "leaper:1:2"},
      {"nightrider", "any multiple of a knight's move", "n^(k-1)", "rider:1:2"},
      {"unicorn", "the same distance along three axes", "n^(k-1)", "rider:1:1:1"},
      {"amazon", "a line-queen's and a knight's moves", "n^(k-1)", "queen+knight"},
      {"archbishop", "a line-bishop's and a knight's moves", "n^(k-1)", "bishop+knight"},
      {"chancellor", "a line-rook's and a knight's moves", "n^(k-1)", "rook+knight"},
      {"wazir", "one cell along one axis", "", "leaper:1"},
      {"ferz", "one cell along each of two axes", "", "leaper:1:1"},
      {"dabbaba", "two cells along one axis", "", "leaper:2"},
      {"alfil", "two cells along each of two axes", "", "leaper:2:2"},
      {"camel", "one cell along one axis and three along another", "", "leaper:1:3"},
      {"zebra", "two cells along one axis and three along another", "", "leaper:2:3"},
      {"giraffe", "one cell along one axis and four along another", "", "leaper:1:4"},
  }};
  return pieces;
}

}  // namespace safesquares
