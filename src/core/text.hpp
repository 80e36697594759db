// Small helpers for what users type, and for messages that quote it.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace safesquares {

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
/// Keeps empty parts.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The text in single quotes, fit for a one-line message: cut short, with control characters escaped.
std::string in_quotes(std::string_view text);

/// "; did you mean 'x'?" for the closest known word, or nothing when none is close.
std::string did_you_mean(std::string_view word, std::span<const std::string_view> known);

}  // namespace safesquares
