// What the writers of all formats share.
#pragma once

#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "safesquares/report.hpp"

namespace safesquares {

class Writer : public TableSink {
 public:
  explicit Writer(std::ostream& out) : out_(out) {}

  void begin(const std::vector<std::string>& columns) final;
  void row(Row row) final;
  void pause() final;
  void interrupt() final;
  void end(Outcome outcome) final;

 protected:
  virtual void write_head() {}
  virtual void write_row(Row row) = 0;
  /// For formats that hold rows back.
  virtual void write_held() {}
  virtual void write_foot() {}

  std::ostream& out() { return out_; }
  const std::vector<std::string>& columns() const { return columns_; }
  /// Not counting the one being written.
  std::size_t rows_so_far() const { return rows_; }
  bool ended() const { return ended_; }
  void check_stream() const;

 private:
  std::ostream& out_;
  std::vector<std::string> columns_;
  std::size_t rows_ = 0;
  bool ended_ = false;
};

/// `shorten` is for terminals: it abridges long fractions in tables of several rows.
std::unique_ptr<TableSink> text_writer(std::ostream& out, bool shorten);
std::unique_ptr<TableSink> csv_writer(std::ostream& out);
std::unique_ptr<TableSink> json_writer(std::ostream& out);
std::unique_ptr<TableSink> markdown_writer(std::ostream& out);
std::unique_ptr<TableSink> latex_writer(std::ostream& out);
std::unique_ptr<TableSink> gp_writer(std::ostream& out);
std::unique_ptr<TableSink> bfile_writer(std::ostream& out);

/// The format that a file's extension stands for; or a b-file, for a name that the OEIS gives, as
/// b036464.txt.
std::optional<Format> format_named_by(const std::string& path);
/// The same, but throws `InputError` for an unknown extension.
Format format_of_file(const std::string& path);

inline bool is_words(const Field& field) {
  return field.kind() == Field::Kind::text || field.kind() == Field::Kind::echo;
}

}  // namespace safesquares
