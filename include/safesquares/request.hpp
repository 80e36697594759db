#pragma once

#include <map>
#include <string>
#include <vector>

#include "safesquares/context.hpp"
#include "safesquares/piece.hpp"
#include "safesquares/table.hpp"

namespace safesquares {

/// What one would type after `safesquares`, apart from `--format`, `-o`, `--resume` and `--plot`:
///
///     Table table = tabulate(Request("mean").add_word("queen").set("n", "2..8").set("count"));
class Request {
 public:
  using Options = std::map<std::string, std::string, std::less<>>;

  explicit Request(std::string command);

  /// Appends a positional word, such as the piece.
  Request& add_word(std::string word);
  /// Appends a piece that has no name to be read, such as a predicate. It stands in for the word PIECE.
  Request& add_piece(Piece piece);
  /// Names go without their dashes, as "n" or "own-cell". A flag takes no value.
  Request& set(std::string option, std::string value = {});

  const std::string& command() const { return command_; }
  const std::vector<std::string>& words() const { return words_; }
  const std::vector<Piece>& pieces() const { return pieces_; }
  const Options& options() const { return options_; }

 private:
  std::string command_;
  std::vector<std::string> words_;
  std::vector<Piece> pieces_;
  Options options_;
};

/// Checks every row, then computes them in parallel and passes them on in order. The options "threads",
/// "method", "max-memory" and "force" override the context.
Outcome tabulate(const Request& request, TableSink& sink, const Context& context = {});

Table tabulate(const Request& request, const Context& context = {});

}  // namespace safesquares
