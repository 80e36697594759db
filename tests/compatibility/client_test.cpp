// A program written against release 1.0.0, which uses each of its public names. It must compile and pass
// unchanged with every later release.
#include <gtest/gtest.h>

#include <cstdint>
#include <optional>
#include <span>
#include <sstream>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "safesquares/safesquares.hpp"
#include "support/program.hpp"

namespace {

namespace ss = safesquares;
using ss::Integer;
using ss::Rational;

ss::Piece rook() { return ss::Piece::parse("rook"); }
ss::Piece queen() { return ss::Piece::parse("queen"); }

template <typename Value>
std::string printed(const Value& value) {
  std::ostringstream out;
  out << value;
  return out.str();
}

static_assert(std::is_base_of_v<std::runtime_error, ss::Error>);
template <typename... Kinds>
constexpr bool are_errors = (std::is_base_of_v<ss::Error, Kinds> && ...);
static_assert(are_errors<ss::InputError, ss::TooLargeError, ss::IoError, ss::InternalError, ss::Interrupted>);
static_assert(std::is_base_of_v<ss::Interrupted, ss::SearchInterrupted>);
static_assert(ss::default_digits == 20 && ss::default_trials == 10000 && ss::default_seed == 1);
static_assert(ss::Outcome::done < ss::Outcome::undecided && ss::Outcome::undecided < ss::Outcome::failed);

TEST(Release1Client, BoardsPiecesAndModels) {
  const ss::Board board = ss::Board::cube(3, 3);
  EXPECT_TRUE(board == ss::Board::box({3, 3, 3}) && board.is_cube() && board.as_torus().is_torus());
  EXPECT_EQ(board.dimension(), 3);
  EXPECT_EQ(board.sides(), std::vector<Integer>(3, 3));
  EXPECT_EQ(board.cell_count(), 27);
  EXPECT_EQ(board.centre(), (ss::Cell{2, 2, 2}));
  EXPECT_EQ(board.ring_of({1, 2, 2}), (ss::Ring{0, 0, 1}));
  EXPECT_EQ(ss::Board::box({8, 10}).str(), "8x10");

  const ss::Piece::Predicate straight = [](std::span<const std::int64_t> step) { return step[0] == 0; };
  EXPECT_EQ(ss::mean(ss::Board::cube(3), ss::Piece::from_predicate("mine", straight), 3), Rational(1, 21));
  EXPECT_EQ(ss::attackers(board, rook() + ss::Piece::parse("bishop"), {2, 2, 2}), 19);
  EXPECT_EQ(rook().default_p(board), std::optional<Integer>(9));
  EXPECT_EQ(ss::paper_pieces().at(5).name(), "hyper-queen");

  const ss::Model model =
      ss::Model().with_placement(ss::Placement::independent).with_own_cell(ss::OwnCell::ignored);
  EXPECT_TRUE(model.placement() != ss::Placement::distinct && model.own_cell() != ss::OwnCell::unsafe);
  EXPECT_FALSE(model == ss::Model{});
  EXPECT_EQ(ss::mean(ss::Board::cube(3), rook(), 2, model), Rational(25, 81));
  EXPECT_FALSE(ss::version().empty());
}

TEST(Release1Client, Contexts) {
  std::stop_source stop;
  const ss::Context::Progress progress = [](double) {};
  const ss::Context context = ss::Context()
                                  .with_threads(1)
                                  .with_max_memory(1000000)
                                  .with_force()
                                  .with_method("definition")
                                  .with_stop_token(stop.get_token())
                                  .with_progress(progress);
  EXPECT_TRUE(context.threads() == 1 && context.max_memory() == 1000000 && context.method() == "definition");
  EXPECT_TRUE(context.force() && !context.with_force(false).force() && context.progress());
  EXPECT_THROW(ss::mean(ss::Board::cube(100000), queen(), 100000, {}, context), ss::TooLargeError);
  stop.request_stop();
  EXPECT_TRUE(context.stop_requested());
  EXPECT_THROW(context.throw_if_stopped(), ss::Interrupted);
}

TEST(Release1Client, Numbers) {
  const ss::Decimal decimal = ss::to_decimal(Rational(1, 4), 4);
  EXPECT_EQ(decimal, ss::Decimal(false, "2500", -1));
  EXPECT_TRUE(!decimal.negative() && decimal.digits() == "2500" && decimal.exponent() == -1);
  EXPECT_EQ(decimal.to_double(), 0.25);
  EXPECT_EQ(printed(decimal) + ' ' + ss::Decimal().str(), "0.2500 0");

  const ss::ClosedForm form = Rational(2) * ss::ClosedForm::exp(-2);
  const std::vector<ss::ClosedForm::Term> terms{{.coefficient = 2, .exponent = -2}};
  EXPECT_TRUE(form.terms() == terms && form == ss::ClosedForm(terms));
  EXPECT_EQ(form * ss::ClosedForm(Rational(2)) - form + -form, ss::ClosedForm());
  EXPECT_EQ(form.str() + ' ' + printed(form), "2*exp(-2) 2*exp(-2)");
  EXPECT_EQ(ss::to_decimal(form, 5, ss::Context()).str(), "0.27067");
  EXPECT_EQ(ss::to_plain_text(form), "2/e^2");
  EXPECT_NE(ss::to_latex(form).find("\\frac"), std::string::npos);
}

TEST(Release1Client, OneBoard) {
  const ss::Board board = ss::Board::cube(3);
  const ss::Model model;
  const ss::Context context;
  EXPECT_EQ(ss::mean(board, rook(), 3, model, context), Rational(1, 21));
  EXPECT_EQ(ss::mean_decimal(board, rook(), 3, 3, model, context).str(), "0.0476");
  EXPECT_EQ(ss::safe_probability(board, rook(), {1, 1}, 3, model, context), Rational(1, 21));
  EXPECT_EQ(ss::variance(board, rook(), 3, model, context), Rational(4, 1323));
  EXPECT_EQ(ss::variance_decimal(board, rook(), 3, 3, model, context).str(), "0.00302");
  EXPECT_EQ(ss::attackers(board, rook(), {1, 1}, model, context), 5);
  EXPECT_EQ(ss::census(board, rook(), model, context),
            (ss::Census{ss::CensusRow{.attackers = 5, .cells = 9}}));
  EXPECT_EQ(ss::census_by_ring(board, queen(), model, context).at(0),
            (ss::RingRow{.ring = {0, 0}, .attackers = 9, .cells = 1}));
  const ss::Distribution rows = ss::distribution(board, rook(), 2, model, context);
  EXPECT_EQ(rows.at(0), (ss::DistributionRow{.safe = 1, .placements = 18, .probability = Rational(1, 2)}));
  EXPECT_EQ(ss::simulate(ss::Board::cube(2), rook(), 1, 10, 7, model, context),
            (ss::Simulation{.mean = 0.25, .standard_error = 0, .variance = 0}));
}

TEST(Release1Client, Searches) {
  const ss::Board board = ss::Board::cube(5);
  const ss::SearchResult safest = ss::search_safest(board, queen(), 5, ss::Model(), ss::Context());
  EXPECT_EQ(
      safest,
      (ss::SearchResult{
          .p = 5, .safe = 3, .placements = 8, .classes = 1, .proven = true, .witness = safest.witness}));
  EXPECT_EQ(safest.witness.size(), 5U);
  EXPECT_EQ(ss::SearchInterrupted(safest).best(), safest);
  EXPECT_EQ(ss::search_dominating(board, queen(), ss::Model(), ss::Context()).placements, 186);
  EXPECT_EQ(ss::search_peaceful(board, queen(), 5, ss::Model(), ss::Context()).classes, 2);
}

TEST(Release1Client, Limits) {
  const ss::CubeFamily family = ss::CubeFamily(3).with_density(Rational(1, 2)).as_torus();
  EXPECT_TRUE(family.dimension() == 3 && family.density() == Rational(1, 2) && family.is_torus());
  EXPECT_TRUE(family.board(4) == ss::Board::cube(4, 3).as_torus());
  EXPECT_EQ(family.piece_count(rook(), 4), 8);
  const ss::ResidueClass odd(3, 2);
  EXPECT_TRUE(odd == ss::ResidueClass::parse("1 mod 2") && odd.residue() == 1 && odd.modulus() == 2);
  EXPECT_TRUE(odd.contains(7) && odd.str() == "1 mod 2");

  const ss::CubeFamily squares;
  const ss::Limit limit = ss::limit(squares, rook(), 5, ss::Model(), ss::Context());
  EXPECT_EQ(limit.exact, ss::ClosedForm::exp(-2));
  EXPECT_EQ(limit.decimal.str(), "0.13534");
  EXPECT_EQ(ss::limit(squares, rook(), {}).decimal.digits().size(), 20U);
  const ss::ExpansionTerm term = ss::expansion(squares, rook(), 1, ss::Model(), ss::Context()).at(1);
  EXPECT_TRUE(term.order == 1 && term.n_class == ss::ResidueClass());
  EXPECT_EQ(term.coefficient.str(), "-2*exp(-2)");

  const ss::ConvergenceRow row =
      ss::converge(squares, rook(), {100, 200, 400, 800, 1600}, 5, ss::Model(), ss::Context()).back();
  EXPECT_TRUE(row.n == 1600 && row.p == 1600 && row.limit == limit.decimal);
  for (const auto& [value, near] : {std::pair(std::optional(row.decimal), 0.135),
                                    {row.error, 0},
                                    {row.scaled_error, -0.271},
                                    {row.rate, 1},
                                    {row.extrapolated, 0.135}})
    EXPECT_NEAR(value ? value->to_double() : 99, near, 0.01);

  const ss::LemmaParameters parameters{.k = 2, .m = 1, .a = 2, .b = 1, .c = 2, .d = 1};
  EXPECT_EQ(ss::lemma_ratio(parameters, 3, ss::Context()), Rational(1, 21));
  const ss::LemmaValues values = ss::lemma(parameters, 8, 5, ss::Context());
  EXPECT_TRUE(values.lower && values.upper && values.limit == limit.decimal && values.error.negative());
  EXPECT_EQ(values.decimal.str(), "0.10189");
}

TEST(Release1Client, Claims) {
  const ss::CheckedClaim claim = ss::check("piece,n,value\nrook,3,1/21\n", ss::Context()).at(0);
  EXPECT_TRUE(claim.line == 2 && claim.verdict == ss::ClaimVerdict::holds && !claim.claim.empty());
  EXPECT_EQ(claim.computed, "1/21");
  const auto claims = ss::check_file("tests/compatibility/files/encoded-utf-16le-bom.csv", ss::Context());
  EXPECT_EQ(claims.at(2).verdict, ss::ClaimVerdict::fails);
  EXPECT_EQ(ss::to_string(ss::ClaimVerdict::undecided), "undecided");
  EXPECT_THROW(ss::check_file("missing.csv"), ss::IoError);
  // An overload would break a program that passes either function on, as to std::async.
  static_assert(std::is_function_v<decltype(ss::check)> && std::is_function_v<decltype(ss::check_file)>);
  EXPECT_THROW(ss::check("no claims"), ss::InputError);
}

TEST(Release1Client, Fields) {
  using Kind = ss::Field::Kind;
  const ss::Field half = ss::Field::fraction(Rational(1, 2));
  EXPECT_TRUE(half == ss::Field::fraction(Rational(1, 2), ss::Context()) && half.str() == "1/2");
  EXPECT_TRUE(half.numerator() == ss::Field::integer(1) && half.denominator() == ss::Field::integer(2));
  const ss::Field form = ss::Field::closed_form(ss::ClosedForm::exp(1));
  EXPECT_TRUE(form.form() != nullptr && half.form() == nullptr && ss::Field().empty());
  for (const auto& [field, kind] : {std::pair(ss::Field(), Kind::empty),
                                    {half.numerator(), Kind::integer},
                                    {half, Kind::fraction},
                                    {ss::Field::decimal({}), Kind::decimal},
                                    {form, Kind::closed_form},
                                    {ss::Field::text("a"), Kind::text},
                                    {ss::Field::echo("a"), Kind::echo}})
    EXPECT_EQ(field.kind(), kind);
}

struct CallLog final : ss::TableSink {
  void begin(const std::vector<std::string>& /*columns*/) override { calls += "begin "; }
  void row(ss::Row /*row*/) override { calls += "row "; }
  void note(const std::string& /*message*/) override {}
  void drawing(const std::string& /*lines*/) override {}
  void pause() override {}
  void interrupt() override {}
  void end(ss::Outcome /*outcome*/) override { calls += "end"; }
  std::string calls;
};

TEST(Release1Client, Tables) {
  ss::Request request("mean");
  request.add_word("rook").set("n", "2,3").set("count").set("columns", "n,numerator");
  const ss::Request::Options& options = request.options();
  EXPECT_TRUE(request.command() == "mean" && request.words().size() == 1 && options.at("n") == "2,3");
  CallLog log;
  EXPECT_EQ(ss::tabulate(request, log, ss::Context()), ss::Outcome::done);
  EXPECT_EQ(log.calls, "begin row row end");

  const ss::Table table = ss::tabulate(request, ss::Context());
  EXPECT_TRUE(table.columns().size() == 2 && table.notes().empty() && table.outcome() == ss::Outcome::done);
  EXPECT_EQ(table.at(1, "numerator"), ss::Field::integer(3));
  std::ostringstream out;
  table.send_to(*ss::make_writer(ss::Format::csv, out));
  EXPECT_EQ(out.str(), "n,numerator\n2,0\n3,3\n");
  EXPECT_EQ(ss::to_string(table), ss::to_string(table, ss::Format::text));
  for (const auto& [name, format] : {std::pair("json", ss::Format::json),
                                     {"markdown", ss::Format::markdown},
                                     {"latex", ss::Format::latex},
                                     {"gp", ss::Format::gp},
                                     {"bfile", ss::Format::bfile}})
    EXPECT_EQ(ss::parse_format(name), format);

  const ss::testing::Workspace here;
  if (here.run("command -v gnuplot").exit_code != 0) {
    EXPECT_THROW(ss::plot(request, here.path("means.svg").string()), ss::IoError);
    return;
  }
  EXPECT_EQ(ss::plot(request, here.path("means.svg").string(), ss::Context()).rows(), table.rows());
  EXPECT_TRUE(here.has("means.svg"));
}

}  // namespace
