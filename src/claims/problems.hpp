// Gathers what is wrong with a file, so that all bad rows are reported at once.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "claims/columns.hpp"
#include "safesquares/errors.hpp"

namespace safesquares::claims {

/// An error that knows which column of a claim caused it.
template <typename Base>
struct ColumnError : Base {
  ColumnError(Column at, const std::string& message) : Base(message), column(at) {}
  Column column;
};

[[noreturn]] inline void refuse(Column column, const std::string& message) {
  throw ColumnError<InputError>(column, message);
}

/// Blames the column for whatever the step refuses.
template <typename Step>
auto in_column(Column column, const Step& step) {
  try {
    return step();
  } catch (const InputError& error) {
    refuse(column, error.what());
  } catch (const TooLargeError& error) {
    throw ColumnError<TooLargeError>(column, error.what());
  }
}

class Problems {
 public:
  /// `source` names the file in messages. Without one, they name no place.
  explicit Problems(std::string source) : source_(std::move(source)) {}

  /// `line` and `column` count from 1; 0 means none.
  void add(std::size_t line, std::size_t column, std::string_view cause);
  /// Runs the step, and records an `InputError` or `TooLargeError` from it. Returns whether there was none.
  bool attempt(const Place& place, const std::function<void()>& step);
  /// Throws a line for each problem: as `TooLargeError` if all are of that kind, else as `InputError`.
  void throw_if_any();

  const std::string& source() const { return source_; }

 private:
  std::string where(std::size_t line, std::size_t column, std::string_view name) const;
  void record(const Place& place, std::optional<Column> column, std::string_view cause);
  void keep(std::size_t line, std::string message);

  std::string source_;
  std::vector<std::pair<std::size_t, std::string>> messages_;
  std::size_t count_ = 0;
  std::size_t too_large_ = 0;
};

}  // namespace safesquares::claims
