// Eight queens at random on a chessboard: what proportion of the cells stays safe?
#include <iostream>
#include <safesquares/errors.hpp>
#include <safesquares/mean.hpp>
#include <safesquares/variance.hpp>

int main() {
  try {
    const auto board = safesquares::Board::cube(/*n=*/8, /*k=*/2);
    const auto queen = safesquares::Piece::parse("queen");
    std::cout << "mean " << safesquares::mean(board, queen, /*p=*/8) << '\n';
    std::cout << "variance " << safesquares::variance_decimal(board, queen, /*p=*/8, /*digits=*/6) << '\n';
  } catch (const safesquares::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
