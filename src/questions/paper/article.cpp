// The numbers in this file are the article's claims. All evidence is computed.
#include "questions/paper/article.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "base/integers.hpp"
#include "board/region.hpp"
#include "safesquares/search.hpp"
#include "safesquares/tilings.hpp"
#include "safesquares/tours.hpp"

namespace safesquares::article {
namespace {

constexpr Tiles dominoes{.cells = 2, .repeat = true};
constexpr Tiles pentominoes{.cells = 5};

SearchResult queens_on(int n, const Context& context) {
  return search_peaceful(Board::cube(n), Piece::parse("queen"), n, {}, context);
}

/// Whether queens on these ranks, one in each file, stand on the board and leave each other in peace.
bool are_peaceful_queens(const std::vector<int>& ranks) {
  const auto n = static_cast<int>(ranks.size());
  std::vector<bool> taken(5 * ranks.size());
  for (int file = 0; file < n; ++file) {
    const int rank = ranks[file] - 1;
    if (rank < 0 || rank >= n) return false;
    for (const int line : {rank, n + rank + file, 4 * n + rank - file}) {
      if (taken[line]) return false;
      taken[line] = true;
    }
  }
  return true;
}

/// The even ranks and then the odd ones, with a few moved where n is 2 or 3 modulo 6.
std::vector<int> staircase_of_queens(int n) {
  std::vector<int> even;
  std::vector<int> odd;
  for (int rank = 1; rank <= n; ++rank) (rank % 2 == 0 ? even : odd).push_back(rank);
  if (n % 6 == 2) {
    std::swap(odd[0], odd[1]);
    std::rotate(odd.begin() + 2, odd.begin() + 3, odd.end());
  } else if (n % 6 == 3) {
    std::rotate(even.begin(), even.begin() + 1, even.end());
    std::rotate(odd.begin(), odd.begin() + 2, odd.end());
  }
  even.insert(even.end(), odd.begin(), odd.end());
  return even;
}

Finding eight_queens(const Context& context) {
  const SearchResult found = queens_on(8, context);
  const Integer placements = found.placements;
  const Integer classes = found.classes;
  return {placements == 92 && classes == 12,
          fmt::format("counted: {} placements in {} classes", to_text(placements), to_text(classes))};
}

Finding queens_example(const Context& /*context*/) {
  std::vector<int> ranks(8);
  for (const std::string_view cell : {"d8", "g7", "c6", "h5", "b4", "e3", "a2", "f1"})
    ranks[cell[0] - 'a'] = cell[1] - '0';
  const bool peaceful = are_peaceful_queens(ranks);
  return {peaceful,
          fmt::format("checked: {} two share a rank, a file or a diagonal", peaceful ? "no" : "some")};
}

Finding fewer_queens(const Context& context) {
  std::vector<std::string> counts;
  for (int n = 4; n <= 7; ++n) counts.push_back(to_text(queens_on(n, context).placements));
  return {counts == std::vector<std::string>{"2", "10", "4", "40"},
          fmt::format("counted: {}", fmt::join(counts, ", "))};
}

Finding queens_exist(const Context& context) {
  constexpr int searched = 7;
  constexpr int tried = 1000;
  std::vector<int> without;
  for (int n = 1; n <= tried; ++n) {
    if (n <= searched ? queens_on(n, context).placements == 0 : !are_peaceful_queens(staircase_of_queens(n)))
      without.push_back(n);
  }
  return {without == std::vector{2, 3}, fmt::format("checked for n = 1..{}, up to {} by a full search and "
                                                    "then by testing a construction: none for n = {}",
                                                    tried, searched, fmt::join(without, ", "))};
}

Integer knights_tours(int n, const TourOptions& options, const Context& context) {
  return count_tours(Board::cube(n), Piece::parse("knight"), options, context).tours;
}

Finding open_tours(const Context& context) {
  const Integer all = knights_tours(5, {.open = true}, context);
  const Integer central = knights_tours(5, {.from = Cell{3, 3}}, context);
  return {all > 0 && central > 0, fmt::format("counted: {} tours, of which {} have an end in the centre",
                                              to_text(all), to_text(central))};
}

Finding no_closed_tour(const Context& context) {
  const Integer tours = knights_tours(5, {}, context.with_method("definition"));
  return {tours == 0,
          fmt::format("counted by trying every way: {}; every move changes colour, and there are {}",
                      to_text(tours), Region(Board::cube(5), {}).colours())};
}

Finding chessboard_tours(const Context& context) {
  const Integer tours = knights_tours(8, {}, context);
  return {tours == 13'267'364'410'532,
          fmt::format("counted: {}, or {} directed", to_text(tours), to_text(Integer(2 * tours)))};
}

Finding mutilated_board(const Context& context) {
  const Region region(Board::cube(8), {{1, 1}, {8, 8}});
  return {!find_tiling(region.board(), dominoes, region.holes(), context),
          "a domino covers one cell of each colour, and there are " + region.colours()};
}

Finding gomory(const Context& context) {
  const Board board = Board::cube(8);
  const Grid grid(board);
  std::array<std::vector<Cell>, 2> by_colour;
  for (int index = 0; index < grid.size(); ++index)
    by_colour.at(is_dark(grid.cell_at(index)) ? 0 : 1).push_back(grid.cell_at(index));
  std::size_t tiled = 0;
  for (const Cell& dark : by_colour[0]) {
    tiled += std::ranges::count_if(by_colour[1], [&](const Cell& light) {
      return find_tiling(board, dominoes, {dark, light}, context).has_value();
    });
  }
  const std::size_t pairs = by_colour[0].size() * by_colour[1].size();
  return {tiled == pairs, fmt::format("a tiling was found for {} of the {} pairs", tiled, pairs)};
}

Finding twelve_pentominoes(const Context& /*context*/) {
  const std::size_t shapes = free_polyominoes(5).size();
  return {shapes == 12,
          fmt::format("grown square by square: {} shapes, up to rotations and reflections", shapes)};
}

Finding pentomino_classes(const Board& board, const std::vector<Cell>& holes, int claimed,
                          const Context& context) {
  const Integer classes = count_tiling_classes(board, pentominoes, holes, context);
  return {classes == claimed, fmt::format("counted: {}, up to rotations and reflections", to_text(classes))};
}

Finding pentominoes_round_a_hole(const Context& context) {
  return pentomino_classes(Board::cube(8), {{4, 4}, {4, 5}, {5, 4}, {5, 5}}, 65, context);
}

Finding pentominoes_in_a_box(const Context& context) {
  return pentomino_classes(Board::box({6, 10}), {}, 2339, context);
}

Finding chessboard_rectangles(const Context& context) {
  const RectangleCount count = count_rectangles(Board::cube(8), context);
  return {count == RectangleCount{204, 1296}, fmt::format("counted: {} squares and {} rectangles",
                                                          to_text(count.squares), to_text(count.rectangles))};
}

}  // namespace

std::span<const Statement> statements() {
  static constexpr auto all = std::to_array<Statement>({
      {"article-queens", "8 queens have 92 peaceful placements, in 12 classes", eight_queens},
      {"article-queens-example", "d8, g7, c6, h5, b4, e3, a2, f1 is one of them", queens_example},
      {"article-queens-small", "n queens have 2, 10, 4, 40 placements for n = 4..7", fewer_queens},
      {"article-queens-exist", "only for n = 2 and 3 do n queens have no placement", queens_exist},
      {"article-tours-5x5-open", "5x5 has an open knight's tour, also from the centre", open_tours},
      {"article-tours-5x5-closed", "5x5 has no closed knight's tour", no_closed_tour},
      {"article-tours-8x8", "8x8 has 13,267,364,410,532 closed knight's tours", chessboard_tours, true},
      {"article-mutilated", "8x8 without a1 and h8 has no domino tiling", mutilated_board},
      {"article-gomory", "8x8 without any one white and any one black cell has a domino tiling", gomory},
      {"article-pentominoes", "there are 12 pentominoes", twelve_pentominoes},
      {"article-pentominoes-8x8", "they tile 8x8 without its central 2x2 in 65 ways",
       pentominoes_round_a_hole},
      {"article-pentominoes-6x10", "they tile 6x10 in 2,339 ways", pentominoes_in_a_box},
      {"article-rectangles", "8x8 has 204 squares and 1,296 rectangles", chessboard_rectangles},
  });
  return all;
}

}  // namespace safesquares::article
