// The questions that a request asks, in the order piece, k, d, n, p.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "queries/command.hpp"
#include "queries/question.hpp"

namespace safesquares {

/// The last axis that a sweep has. Options for later ones are left to the command.
enum class SweepTo {
  density,  ///< piece, k and d.
  board,    ///< Also n.
  count,    ///< Also p, which is checked against the board.
};

/// Questions are made when they are asked for, on any thread. Copies are cheap.
class Sweep {
 public:
  /// The pieces are named by the positional words, after the first `words_to_skip`.
  explicit Sweep(const Arguments& arguments, SweepTo last_axis = SweepTo::count,
                 std::size_t words_to_skip = 0);

  std::size_t size() const;
  /// Throws `InputError` if this question has no meaning.
  Question operator[](std::size_t index) const;

 private:
  class Axes;
  std::shared_ptr<const Axes> axes_;
};

/// A job for each question.
Query query_over(const Sweep& sweep, std::function<Job(const Question&)> plan);

}  // namespace safesquares
