// Turns the headers and records of any format into rows of claims.
#pragma once

#include <string_view>
#include <vector>

#include "safesquares/context.hpp"
#include "sheets/csv.hpp"
#include "sheets/field_values.hpp"
#include "sheets/header.hpp"
#include "sheets/problems.hpp"

namespace safesquares::claims {

class RowBuilder {
 public:
  RowBuilder(const ExtraColumns& extra, Problems& problems, const Context& context)
      : extra_(extra), problems_(problems), context_(context) {}

  const ExtraColumns& extra() const { return extra_; }
  Problems& problems() const { return problems_; }
  const Context& context() const { return context_; }
  const Header& header() const { return header_; }

  /// For the records that follow.
  void set_header(Header header, std::size_t line);
  void add(CsvRecord record);
  /// The good rows. Their numbers are read last, since any row may show which mark is decimal.
  std::vector<ClaimRow> finish() &&;

 private:
  void check_unused_column(std::size_t index, std::string_view field);
  bool comment_hides_field(const CsvRecord& record, std::size_t next, std::size_t index) const;
  bool make_plain(ClaimRow& row);

  const ExtraColumns& extra_;
  Problems& problems_;
  const Context& context_;
  Header header_;
  std::size_t header_line_ = 0;
  NumberStyle style_;
  std::vector<ClaimRow> rows_;
  bool any_record_ = false;
};

/// Each returns false, having added nothing, unless the text is in its format.
bool read_csv(std::string_view text, RowBuilder& rows);
bool read_json(std::string_view text, RowBuilder& rows);
bool read_bfile(std::string_view text, RowBuilder& rows);

}  // namespace safesquares::claims
