// The command `lemma` gives the ratio of the paper's Lemma 2.1.
#include <fmt/format.h>

#include <limits>
#include <utility>

#include "app/queries/value_rows.hpp"
#include "base/integers.hpp"
#include "language/range.hpp"
#include "limits/lemma_plan.hpp"

namespace safesquares {
namespace {

/// Reads a list with ranges. An option without a `usual` value must have been given.
std::vector<Integer> integers_in(const Arguments& arguments, std::string_view name,
                                 std::optional<int> usual = {}) {
  if (usual && !arguments.has(name)) return {*usual};
  const std::string& list = arguments.text(name);
  return reading(name, [&] { return ValueList::parse(list).integers(); });
}

std::vector<Rational> factors_in(const Arguments& arguments, std::string_view name) {
  if (!arguments.has(name)) return {1};
  return reading(name, [&] { return ValueList::parse(arguments.text(name)).rationals(); });
}

/// Runs through every choice of the parameters and n, the last varying fastest.
class LemmaGrid {
 public:
  explicit LemmaGrid(const Arguments& arguments)
      : k_(exponents(arguments, "k", 2)),
        m_(exponents(arguments, "m", 1)),
        c_(exponents(arguments, "c", std::nullopt)),
        a_(factors_in(arguments, "a")),
        d_(factors_in(arguments, "d")),
        b_(integers_in(arguments, "b", 0)),
        n_(integers_in(arguments, "n")) {}

  std::size_t size() const {
    const Integer rows =
        Integer(k_.size()) * m_.size() * a_.size() * b_.size() * c_.size() * d_.size() * n_.size();
    check_row_count(rows);
    return static_cast<std::size_t>(to_int64(rows));
  }

  std::pair<LemmaParameters, Integer> operator[](std::size_t index) const {
    const auto next = [&](const auto& values) {
      return values[std::exchange(index, index / values.size()) % values.size()];
    };
    const Integer n = next(n_);
    LemmaParameters parameters;
    parameters.d = next(d_);
    const std::optional<int> c = next(c_);
    parameters.b = next(b_);
    parameters.a = next(a_);
    parameters.m = *next(m_);
    parameters.k = *next(k_);
    parameters.c = c.value_or(parameters.k);
    return {parameters, n};
  }

 private:
  using Exponents = std::vector<std::optional<int>>;

  static Exponents exponents(const Arguments& arguments, std::string_view name, std::optional<int> usual) {
    if (!arguments.has(name)) return {usual};
    Exponents values;
    for (const Integer& value : integers_in(arguments, name)) {
      if (value < 1)
        throw InputError(fmt::format("Lemma 2.1 needs {0} > 0, but {0} = {1}", name, brief(value)));
      if (value > std::numeric_limits<int>::max()) {
        throw TooLargeError(
            fmt::format("{} {} is too large an exponent; use a smaller one", spelled(name), brief(value)));
      }
      values.emplace_back(static_cast<int>(to_int64(value)));
    }
    return values;
  }

  Exponents k_, m_, c_;
  std::vector<Rational> a_, d_;
  std::vector<Integer> b_, n_;
};

Job lemma_job(const LemmaParameters& parameters, const Integer& n, const ValueStyle& style,
              const Context& context) {
  const Plan<LemmaValues> decimals = plan_lemma(parameters, n, style.digits);
  const Plan<Rational> ratio = style.exact ? plan_lemma_ratio(parameters, n, context) : Plan<Rational>();
  return {decimals.cost + ratio.cost,
          fmt::format("Lemma 2.1's ratio at k = {}, n = {}", parameters.k, brief(n)),
          [=](const Context& running, Output& output) {
            const LemmaValues values = decimals.run(running);
            Record record;
            record.set("k", Field::integer(parameters.k)).set("m", Field::integer(parameters.m));
            record.set("a", Field::fraction(parameters.a)).set("b", Field::integer(parameters.b));
            record.set("c", Field::integer(parameters.c)).set("d", Field::fraction(parameters.d));
            record.set("n", Field::integer(n)).set("decimal", Field::decimal(values.decimal));
            record.set("lower", decimal_or_empty(values.lower)).set("upper", decimal_or_empty(values.upper));
            record.set("limit", Field::decimal(values.limit)).set("error", Field::decimal(values.error));
            if (style.exact) record.set("exact", Field::fraction(ratio.run(running), running));
            output.add(std::move(record));
          }};
}

Query prepare_lemma(const Arguments& arguments, const Context& context) {
  const LemmaGrid choices(arguments);
  return {choices.size(), [choices, style = ValueStyle(arguments), context](std::size_t index) {
            const auto [parameters, n] = choices[index];
            return lemma_job(parameters, n, style, context);
          }};
}

}  // namespace

Command lemma_command() {
  return {
      .name = "lemma",
      .summary = "the ratio of the paper's Lemma 2.1, with its bounds and limit",
      .description =
          "Gives C(n^k - a n^m + b n^(k-c), d n^(k-m)) / C(n^k, d n^(k-m)), its limit exp(-da), and the "
          "ratio minus the limit. It needs k > m > k - c, and each term whole. The bounds (2.4) are shown "
          "when the attacked cells and the pieces fit on the board together.",
      .examples = {{"lemma -k 2 -m 1 -a 2 -b 1 -c 2 -d 1 -n 8", "8 rooks on a chessboard"},
                   {"lemma -k 3 -m 2 -a 3/2 -d 1/2 -n 10..1e9:x10 --decimal-only", "rational a and d"}},
      .options = {Option{"k", "LIST", "the board has n^k cells (default 2)"},
                  Option{"m", "LIST", "a piece attacks a n^m - b n^(k-c) cells (default 1)"},
                  Option{"a", "LIST", "a positive fraction (default 1)"},
                  Option{"b", "LIST", "any whole number (default 0)"},
                  Option{"c", "LIST", "a whole number over k - m (default k)"},
                  Option{"d", "LIST", "there are d n^(k-m) pieces; a positive fraction (default 1)"},
                  Option{"n", "LIST", "side, 1 or more"}, option::digits, option::decimal_only},
      .columns = {"k", "m", "a", "b", "c", "d", "n", "exact", "decimal", "lower", "upper", "limit", "error"},
      .methods = {"definition"},
      .prepare = prepare_lemma,
  };
}

}  // namespace safesquares
