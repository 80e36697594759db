#include "board/catalogue.hpp"

#include <array>

namespace safesquares {

std::span<const NamedPiece> named_pieces() {
  static constexpr std::array<NamedPiece, 10> pieces{{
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
  }};
  return pieces;
}

}  // namespace safesquares
