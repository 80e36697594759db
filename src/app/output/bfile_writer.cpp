// An OEIS b-file: lines "n a(n)", with the index rising by one. The index is n, p or k; in a range of boxes
// it is the side that grows.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "app/output/writer.hpp"
#include "base/integers.hpp"
#include "base/text.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

class BfileWriter final : public Writer {
 public:
  using Writer::Writer;

  void row_left_out() override { after_gap_ = rows_so_far() > 0; }

 private:
  struct Term {
    std::string label;
    /// The index is one number, or the sides of a box.
    std::vector<Integer> index;
    std::string value;
  };

  const std::string& name() const { return columns().front(); }

  void write_head() override {
    constexpr auto indices = std::to_array<std::string_view>({"n", "p", "k", "attacked", "order"});
    if (columns().size() != 2 || std::ranges::count(indices, name()) == 0)
      throw InputError(
          "a b-file has two columns, n (or p, k, attacked or order) and a whole number; pick them, as in "
          "--columns n,numerator");
  }

  void write_row(Row row) override {
    Term term{row[0].str(), {}, row[1].str()};
    for (const std::string_view part : split(term.label, 'x')) {
      const std::optional<Integer> number = parse_integer(part);
      if (!number) refuse_index(term.label);
      term.index.push_back(*number);
    }
    if (term.index.empty()) refuse_index(term.label);
    if (row[1].kind() != Field::Kind::integer)
      refuse(fmt::format(
          "a b-file needs whole numbers, but {} is {} at {} = {}; pick another column, such as numerator",
          columns()[1], row[1].empty() ? "empty" : in_quotes(term.value), name(), term.label));
    if (after_gap_) {
      // The terms must be consecutive, so those after a missing one are comments.
      held_ += fmt::format("# {} {}\n", term.label, term.value);
      return;
    }
    if (last_) follow(*last_, term);
    if (last_ || term.index.size() == 1) hold(term);
    last_ = std::move(term);
  }

  /// Checks that one side has grown by one. The second box shows which, and so what the first one's index is.
  void follow(const Term& last, const Term& next) {
    const std::size_t sides = std::max(last.index.size(), next.index.size());
    std::vector<std::size_t> changed;
    for (std::size_t axis = 0; axis < sides; ++axis) {
      if (side(last, axis) != side(next, axis)) changed.push_back(axis);
    }
    const bool same_shape =
        last.index.size() == next.index.size() || std::min(last.index.size(), next.index.size()) == 1;
    const bool is_box = sides > 1;
    if (!same_shape || changed.size() != 1 || side(next, changed[0]) != side(last, changed[0]) + 1 ||
        (rows_so_far() > 1 && axis_ != (is_box ? std::optional(changed[0]) : std::nullopt))) {
      refuse(
          fmt::format("a b-file needs consecutive {0}, but {1} follows {2}; ask for one row at each {0} of a "
                      "range such as 1..20",
                      name(), next.label, last.label));
    }
    if (is_box) axis_ = changed[0];
    if (awaits_second_box()) hold(last);
  }

  static const Integer& side(const Term& term, std::size_t axis) {
    return term.index[std::min(axis, term.index.size() - 1)];
  }
  bool awaits_second_box() const { return last_ && last_->index.size() > 1 && lines_ == 0; }
  void hold(const Term& term) {
    held_ += fmt::format("{} {}\n", to_text(side(term, axis_.value_or(0))), term.value);
    ++lines_;
  }

  void write_held() override { out() << std::exchange(held_, {}); }
  void write_foot() override {
    if (!awaits_second_box()) return;
    if (!after_gap_) refuse_index(last_->label);
    out() << fmt::format("# {} {}\n", last_->label, last_->value);
  }

  [[noreturn]] void refuse_index(const std::string& label) {
    refuse(fmt::format("a b-file needs a whole {}, not {}{}", name(), in_quotes(label),
                       name() == "n" ? "; use cubes, or a range of boxes such as 4x1..20" : ""));
  }
  [[noreturn]] void refuse(const std::string& reason) {
    held_.clear();
    last_.reset();
    throw InputError(reason);
  }

  std::optional<Term> last_;
  /// In a range of boxes, the side along this axis grows.
  std::optional<std::size_t> axis_;
  std::size_t lines_ = 0;
  bool after_gap_ = false;
  /// A quick table that is refused prints nothing at all.
  std::string held_;
};

}  // namespace

std::unique_ptr<TableSink> bfile_writer(std::ostream& out) { return std::make_unique<BfileWriter>(out); }

}  // namespace safesquares
