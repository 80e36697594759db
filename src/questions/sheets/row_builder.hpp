// Turns the headers and records of any format into rows of claims.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "questions/sheets/csv.hpp"
#include "questions/sheets/errors.hpp"
#include "questions/sheets/field_values.hpp"
#include "questions/sheets/header.hpp"
#include "safesquares/context.hpp"

namespace safesquares::claims {

/// What could be read of a file.
struct Sheet {
  /// With their numbers in the expression language.
  std::vector<ClaimRow> rows;
  /// The headings of the columns of notes.
  std::set<std::string> notes;
};

class RowBuilder {
 public:
  RowBuilder(const ReadOptions& options, ErrorList& errors, const Context& context)
      : options_(options), errors_(errors), context_(context) {}

  const ReadOptions& options() const { return options_; }
  ErrorList& errors() const { return errors_; }
  const Context& context() const { return context_; }
  const Header& header() const { return header_; }

  /// For the records that follow.
  void set_header(Header header, std::size_t line);
  void add(CsvRecord record, bool is_term = false);
  /// The numbers are read last, since any row may show which mark is decimal.
  Sheet finish() &&;

 private:
  void pass_over(std::size_t index, std::string_view field);
  bool comment_hides_field(const CsvRecord& record, std::size_t next, std::size_t index) const;
  void store(std::string_view field, std::size_t index, ClaimRow& row) const;
  bool make_plain(ClaimRow& row);

  const ReadOptions& options_;
  ErrorList& errors_;
  const Context& context_;
  Header header_;
  std::size_t header_line_ = 0;
  NumberStyle style_;
  Sheet sheet_;
  bool any_record_ = false;
};

/// Names the cause of bytes that do not decode, and the way to mend it.
inline constexpr std::string_view encoding_advice =
    "bytes that are not text in the file's encoding; save it as UTF-8, or name its encoding, as in "
    "--encoding windows-1252";

/// Each returns false, having added nothing, unless the text is in its format.
bool read_csv(std::string_view text, RowBuilder& rows);
bool read_json(std::string_view text, RowBuilder& rows);
bool read_bfile(std::string_view text, RowBuilder& rows);

}  // namespace safesquares::claims
