// The command `pieces` gives the named pieces.
#include "app/queries/command.hpp"
#include "board/piece.hpp"

namespace safesquares {
namespace {

void list_pieces(const Context& /*context*/, Output& output) {
  for (const NamedPiece& piece : named_pieces()) {
    output.add(Record()
                   .set("name", Field::text(piece.name))
                   .set("definition", Field::text(piece.definition))
                   .set("default_p", Field::text(piece.default_p)));
  }
}

Query prepare_pieces(const Arguments& /*arguments*/, const Context& /*context*/) {
  return query_of({Job{{}, "the list of pieces", list_pieces}});
}

}  // namespace

Command pieces_command() {
  return {
      .name = "pieces",
      .summary = "the named pieces",
      .description =
          "Lists the named pieces, each with its definition and its default number p. Rook, bishop and queen "
          "mean the line pieces. Any step makes a piece too: leaper:1:2 takes it once and rider:1:1:1 any "
          "number of times, under every sign change and permutation. With its signs and in its order, "
          "step:1:-2 takes it once, ray:1:-2 takes its positive multiples, and line:1:-2 all its multiples. "
          "For M from 1 to k - 1, flat-rook:M changes at most M coordinates, flat-bishop:M changes at most M "
          "+ 1 that sum to zero under some choice of signs, and flat-queen:M does both. plane:1:1 makes any "
          "move at right angles to that vector, or to a rotation or reflection of it. A + joins pieces, as "
          "in queen+knight.",
      .examples = {{"pieces", "all names"}},
      .columns = {"name", "definition", "default_p"},
      .prepare = prepare_pieces,
  };
}

}  // namespace safesquares
