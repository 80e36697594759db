// What one picture can hold. A request for more is refused before the work starts.
#pragma once

#include <cstddef>
#include <functional>

#include "app/queries/command.hpp"

namespace safesquares {

inline constexpr double most_drawn_rows = 1e6;
inline constexpr double most_drawn_slices = 150;
/// Boards, or panels of bars.
inline constexpr std::size_t most_drawn_questions = 24;

/// Each throws `TooLargeError`.
void check_drawn_questions(std::size_t questions);
void check_drawn_rows(const Sweep& sweep, const std::function<double(const Question&)>& rows_of);
void check_drawn_boards(const Sweep& sweep);

}  // namespace safesquares
