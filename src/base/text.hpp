// Small helpers for what users type, and for messages that quote it.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace safesquares {

std::string_view trim(std::string_view text);
/// Each character stays at its offset: the few whose small form has another length are left alone.
std::string lower_case(std::string_view text);
/// Keeps empty parts.
std::vector<std::string_view> split(std::string_view text, char separator);

/// At most so many bytes of the text, cut between characters, with "..." if any were cut off.
std::string shortened(std::string_view text, std::size_t bytes);

/// The text in single quotes, fit for a one-line message: cut short, with control characters escaped.
std::string in_quotes(std::string_view text);

/// Counts a swap of two neighbours as one edit, since that is the commonest slip.
std::size_t edit_distance(std::string_view from, std::string_view to);

/// "; did you mean 'x'?" for the closest known word, or nothing when none is close.
std::string did_you_mean(std::string_view word, std::span<const std::string_view> known);

/// As "a, b or c".
std::string in_a_sentence(std::span<const std::string_view> words, std::string_view last_joint);

/// "; did you mean 'x'?", or else "; use a, b or c".
std::string suggestion_among(std::string_view word, std::span<const std::string_view> known);

}  // namespace safesquares
