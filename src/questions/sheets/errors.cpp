#include "questions/sheets/errors.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace safesquares::claims {
namespace {

constexpr std::size_t max_listed_errors = 10'000;

}  // namespace

std::string ErrorList::where(std::size_t line, std::size_t column, std::string_view name) const {
  if (source_.empty()) return {};
  std::string text = source_;
  if (line > 0) text += fmt::format(", line {}", line);
  if (column > 0) text += fmt::format(", column {}", column);
  if (!name.empty()) text += column > 0 ? fmt::format(" ({})", name) : fmt::format(", column {}", name);
  return text + ": ";
}

void ErrorList::keep(std::size_t line, std::string message) {
  if (++count_ <= max_listed_errors) messages_.emplace_back(line, std::move(message));
}

void ErrorList::add(std::size_t line, std::size_t column, std::string_view cause) {
  keep(line, where(line, column, {}).append(cause));
}

void ErrorList::record(const Place& place, std::optional<Column> column, std::string_view cause) {
  if (!column) return add(place.line, 0, cause);
  keep(place.line, where(place.line, place.columns[*column], name_of(*column)).append(cause));
}

bool ErrorList::attempt(const Place& place, const std::function<void()>& step) {
  try {
    step();
    return true;
  } catch (const InputError& error) {
    record(place, blamed_column(error), error.what());
  } catch (const TooLargeError& error) {
    record(place, blamed_column(error), error.what());
    ++too_large_;
    if (dynamic_cast<const TooSlowError*>(&error) != nullptr) ++too_slow_;
  }
  return false;
}

void ErrorList::throw_if_any() {
  if (count_ == 0) return;
  std::stable_sort(messages_.begin(), messages_.end(),
                   [](const auto& a, const auto& b) { return a.first < b.first; });
  std::string text;
  for (const auto& message : messages_) text += (text.empty() ? "" : "\n") + message.second;
  if (count_ > messages_.size()) text += fmt::format("\n{}: and {} more", source_, count_ - messages_.size());
  if (too_slow_ == count_) throw TooSlowError(text);
  if (too_large_ == count_) throw TooLargeError(text);
  throw InputError(text);
}

}  // namespace safesquares::claims
