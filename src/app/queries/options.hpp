// The options that several commands share.
#pragma once

#include <array>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace safesquares {

struct Option {
  /// The name has no dashes. One letter is spelled `-n`, and more `--name`.
  std::string_view name;
  /// The help calls the value so, and a flag has none. With three dots at its end the option may be repeated,
  /// and a request holds its values on separate lines.
  std::string_view value;
  std::string_view help;
};

/// Puts the dashes before an option's name.
inline std::string spelled(std::string_view option) {
  return std::string(option.size() == 1 ? "-" : "--").append(option);
}

namespace option {

inline constexpr Option n{"n", "LIST", "side, 1 or more; or a box, as 8x10x3, which sets k"};
inline constexpr Option k{"k", "LIST", "dimension, 2 or more (default 2)"};
inline constexpr Option p{"p", "LIST", "number of pieces; may use n and k (default: the piece's own)"};
inline constexpr Option d{"d", "LIST",
                          "density: p = floor(d x the default p), or floor(dN) for leapers (default 1)"};
inline constexpr Option shape{"shape", "LIST", "the proportions of the sides, as 1x2, which set k"};
inline constexpr Option placement{"placement", "RULE",
                                  "distinct (default), or independent: with replacement"};
inline constexpr Option own_cell{"own-cell", "RULE",
                                 "unsafe (default), or ignored: an occupied cell can be safe"};
inline constexpr Option torus{"torus", "", "every axis wraps"};
inline constexpr Option wrap{"wrap", "AXES", "these axes wrap, as 1 for a cylinder, or 1,3"};
inline constexpr Option army{"army", "KINDS",
                             "in place of PIECE and -p, as rook=4,bishop=4; may use n and k"};
inline constexpr Option blocking{"blocking", "", "a rider attacks only up to the first occupied cell"};
inline constexpr Option coin{"coin", "CHANCE",
                             "in place of -p: each cell holds a piece with this chance, as 1/2"};
inline constexpr Option digits{"digits", "D", "significant digits of decimals (default 20)"};
inline constexpr Option decimal_only{"decimal-only", "", "leave the fraction out, to reach larger boards"};
inline constexpr Option count{"count", "", "count cells instead of taking a proportion"};
inline constexpr Option attacked{"attacked", "LIST",
                                 "the cells that exactly so many pieces attack, as 0..3; 0 is the safe ones"};
inline constexpr Option by{"by", "ring|cell", "a row for each ring class, or for each cell"};
inline constexpr Option cell{"cell", "CELL", "one cell, as 3,3,5 or d4; may use n and k"};
inline constexpr Option without{"without", "CELLS", "remove cells, as a1,h8 or '1 1;n n'"};
inline constexpr Option where{"where", "CONDITION",
                              "keep the cells that meet it, as 'x+y<=n+1'; in n, k, and x, y, z or x1 to xk"};
inline constexpr Option from{"from", "CELL", "the open tours that start here, as d4 or 4,4; may use n and k"};
inline constexpr Option expect{"expect", "VALUE", "exit with 1 unless every row has this value"};
inline constexpr Option tolerance{"tolerance", "SHARE",
                                  "a claimed decimal may be off by this, relatively; as 1e-12"};

}  // namespace option

/// Lists the options that name a finite board, and then a command's others.
inline std::vector<Option> board_options(std::initializer_list<Option> others) {
  std::vector options{option::n, option::k, option::torus, option::wrap, option::without, option::where};
  options.insert(options.end(), others);
  return options;
}

/// Lists also those for the pieces that are placed on it at random.
inline std::vector<Option> random_placement_options(std::initializer_list<Option> others) {
  std::vector<Option> options = board_options(
      {option::p, option::d, option::placement, option::own_cell, option::army, option::blocking});
  options.insert(options.end(), others);
  return options;
}

/// Every command takes these.
inline constexpr std::array common_options{
    Option{"columns", "A,B", "show these columns, in this order"},
    Option{"threads", "T", "use at most T threads (default: all cores)"},
    Option{"method", "NAME", "force an algorithm (default auto); definition is brute force"},
    Option{"max-memory", "SIZE", "refuse jobs that need more, as 512M (default: most of what is available)"},
    Option{"force", "", "start a job even if it is estimated to take over a day"},
};

/// The options that belong to the program, not to the request.
inline constexpr std::array program_options{
    Option{"format", "NAME", "text (default), csv, json, markdown, latex, gp or bfile"},
    Option{"o", "FILE", "write the table there; without --format, the extension decides"},
    Option{"resume", "", "with -o: take the finished rows from FILE and FILE.partial, and compute the rest"},
    Option{"plot", "FILE", "draw the result with gnuplot, as .svg, .png or .pdf"},
    Option{"help", "", "show this help"},
};

}  // namespace safesquares
