// An OEIS b-file: lines "n a(n)", with n rising by one.
#include <fmt/core.h>

#include <optional>

#include "core/text.hpp"
#include "numbers/integers.hpp"
#include "report/writer.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

class BfileWriter final : public Writer {
 public:
  using Writer::Writer;

 private:
  void write_head() override {
    if (columns().size() != 2 || columns().front() != "n")
      throw InputError(
          "a b-file has two columns, n and a whole number; pick them, as in --columns n,numerator");
  }

  void write_row(Row row) override {
    const std::optional<Integer> n = parse_integer(row[0].str());
    if (!n) refuse(fmt::format("a b-file needs a whole n, not {}; use cubes", in_quotes(row[0].str())));
    if (last_ && *n != *last_ + 1)
      refuse(
          fmt::format("a b-file needs consecutive n, but {} follows {}; ask for one row at each n of a range "
                      "such as 1..20",
                      brief(*n), brief(*last_)));
    if (row[1].kind() != Field::Kind::integer)
      refuse(fmt::format(
          "a b-file needs whole numbers, but {} is {} at n = {}; pick another column, such as numerator",
          columns()[1], row[1].empty() ? "empty" : in_quotes(row[1].str()), brief(*n)));
    last_ = n;
    held_.append(row[0].str()).append(" ").append(row[1].str()).append("\n");
  }

  void write_held() override { out() << std::exchange(held_, {}); }

  [[noreturn]] void refuse(const std::string& reason) {
    held_.clear();
    throw InputError(reason);
  }

  std::optional<Integer> last_;
  /// A quick table that is refused prints nothing at all.
  std::string held_;
};

}  // namespace

std::unique_ptr<TableSink> bfile_writer(std::ostream& out) { return std::make_unique<BfileWriter>(out); }

}  // namespace safesquares
