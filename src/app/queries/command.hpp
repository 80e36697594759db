// A command's descriptor, its arguments, and the jobs that it makes of them.
//
// How to add a command: write commands/NAME.cpp, and define `Command NAME_command()` in it. The build
// registers the file, and the help and the man page come from the descriptor. commands/census.cpp is a model.
//
//   Query prepare_something(const Arguments& arguments, const Context& context) {
//     return query_over(parameter_grid_of(arguments, needs::pieces, context), [=](const Question& question) {
//       const auto plan = plan_something(question.problem(), context);
//       return Job{plan.cost, question.str(), [=](const Context& running, Output& output) {
//         output.add(labels_of(question).set("exact", Field::fraction(plan.run(running), running)));
//       }};
//     });
//   }
//
// - One number for each question needs no command: make it an entry of questions/catalogue.hpp.
// - Planning checks the input and is quick. All jobs are planned, and their costs checked, before any is run.
// - A job adds any number of records. The framework picks the columns, derives `numerator` and
//   `denominator` from `exact`, applies `--expect`, and keeps the order of the jobs.
// - A job that reports something on Ctrl-C catches `Interrupted`, adds its record, and rethrows.
// - A job's context passes what it tells `progress()`, from 0 to 1, on to the bar.
// - Without a parameter grid, use `query_of(jobs)`.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "app/queries/options.hpp"
#include "app/queries/record.hpp"
#include "base/plan.hpp"
#include "questions/parameter_grid.hpp"
#include "safesquares/errors.hpp"

#include "safesquares/request.hpp"

namespace safesquares {

struct Command;

/// Takes a step in reading an option, and puts the option in front of any error.
template <typename Step>
auto reading(std::string_view option, Step step) {
  try {
    return step();
  } catch (const InputError& error) {
    throw InputError(spelled(option) + ": " + error.what());
  } catch (const TooSlowError& error) {
    throw TooSlowError(spelled(option) + ": " + error.what());
  } catch (const TooLargeError& error) {
    throw TooLargeError(spelled(option) + ": " + error.what());
  }
}

/// A request that has been checked against its command. Every reader of an option throws `InputError` with a
/// message that names the option.
class Arguments {
 public:
  /// Refuses options and words that the command does not take. `drawn` says that a picture is wanted.
  Arguments(Request request, const Command& command, bool drawn = false);

  const std::string& command() const { return request_.command(); }
  const std::vector<std::string>& words() const { return request_.words(); }
  const std::vector<Piece>& pieces() const { return request_.pieces(); }
  bool drawn() const { return drawn_; }

  /// Whether the option or flag was given.
  bool has(std::string_view option) const;
  /// The option must have been given.
  const std::string& text(std::string_view option) const;
  /// Reads one expression. Gives nothing if the option was not given.
  std::optional<Rational> rational(std::string_view option) const;
  std::optional<Integer> integer(std::string_view option) const;
  std::optional<std::int64_t> integer(std::string_view option, std::int64_t least, std::int64_t most) const;

  /// Reads one of these words, in any case. Gives an empty word if the option was not given.
  std::string_view choice(std::string_view option, std::initializer_list<std::string_view> choices) const;

  /// Reads `--digits`, or gives the default.
  int digits() const;

  /// Applies `--threads`, `--method`, `--max-memory` and `--force` to the context.
  Context applied_to(Context context) const;

  /// Gives the command's usual columns, with those of `--shape` and `--from` where they are given.
  std::vector<std::string_view> usual_columns() const;
  /// Gives the names in `--columns`, or none if it was not given.
  const std::vector<std::string>& picked_columns() const { return picked_; }
  /// Whether `--columns` names the column.
  bool picks(std::string_view column) const { return std::ranges::count(picked_, column) > 0; }
  /// Whether one of the usual columns is in the table.
  bool shows(std::string_view column) const { return picked_.empty() || picks(column); }
  /// Whether a column will be used, so that work for the others can be skipped.
  bool wants(std::string_view column) const;

  /// Throws "<option> has no meaning <where>" if the option was given.
  void refuse(std::string_view option, std::string_view where) const;

 private:
  Request request_;
  const Command* command_;
  bool drawn_;
  std::vector<std::string> picked_;
};

/// Adds the model and the lists of values that `parameter_grid_of` combines, without -n.
ParameterLists with_options(ParameterLists lists, const Arguments& arguments, const Context& context);
/// Reads the pieces, and then adds those.
ParameterLists lists_of(const Arguments& arguments, const Context& context, std::size_t words_to_skip);

/// Gives the questions that the options ask, about the pieces that the words name after the first
/// `words_to_skip`. Where no board is needed, -n is left to the command.
ParameterGrid parameter_grid_of(const Arguments& arguments, RequiredInputs needs, const Context& context,
                                std::size_t words_to_skip = 0);

/// A job with more records than this waits for its turn, instead of holding them.
inline constexpr std::size_t max_waiting_rows = 10'000;

/// Where a job puts its results. One thread at a time may use it.
class Output {
 public:
  virtual ~Output() = default;
  virtual void add(Record record) = 0;
  /// Adds `count` rows that differ only in the columns `names`.
  /// `field(row, index)` gives a row's field under names[index].
  virtual void add_series(const Record& labels, std::span<const std::string_view> names, std::size_t count,
                          const std::function<Field(std::size_t, std::size_t)>& field) {
    for (std::size_t row = 0; row < count; ++row) {
      Record record = labels;
      for (std::size_t index = 0; index < names.size(); ++index) record.set(names[index], field(row, index));
      add(std::move(record));
    }
  }
  /// Gives one line for stderr. A line that was already given is not repeated.
  virtual void note(std::string message) = 0;
  /// Gives lines that the text format shows below the last record. A board is its record's `diagram` instead.
  virtual void draw(std::string lines) = 0;
  /// The worst outcome of all jobs sets the exit status.
  virtual void report(Outcome outcome) = 0;
  /// Runs a quick step once all earlier jobs are written, and never beside another such step: the place for
  /// a row that depends on the rows before it.
  virtual void in_order(std::function<void(Output&)> step) = 0;
};

/// Sees each record on the thread that made it, and answers through `Output::note` and `Output::report`.
using RowJudge = std::function<void(const Record&, const Context&, Output&)>;

struct Job {
  Cost cost;
  /// A refusal says "<label> needs about ...".
  std::string label;
  std::function<void(const Context&, Output&)> run;
  /// The job adds about so many records.
  double rows = 1;
};

/// What `--plot` draws. Rows fall into series by those of their label columns that differ.
struct Picture {
  enum class Kind {
    none,
    lines,        ///< y against x, or without an x against whichever of n, p, d and k varies.
    bars,         ///< y against x.
    convergence,  ///< `decimal` and `limit` against n, and `error` on logarithmic axes.
    heat_map,     ///< y on each `cell`.
    placement,    ///< The pieces on a board, and the cells that they attack.
    puzzle,       ///< A tour or a tiling.
  };

  /// Whether each record is drawn as its own `diagram`.
  bool shows_witness() const { return kind == Kind::placement || kind == Kind::puzzle; }

  Kind kind = Kind::none;
  std::string_view x = {};
  std::string_view y = {};
};

/// What `--resume` needs to take a job's rows from a file. There is a job for each question of the parameter
/// grid.
struct Resumable {
  ParameterGrid parameters;
  /// A job's rows are all there once this column adds up to the total. With no column, the rows are counted.
  std::string_view summed = {};
  std::function<Integer(const Question&)> total = [](const Question&) { return Integer(1); };
  /// Where it is set, this gives a stored row the diagram that its job would have made.
  std::function<void(Record&, const Question&)> restore_diagram = {};
};

struct Query {
  std::size_t job_count = 0;
  /// This is called from several threads at once, and maybe twice for one job.
  std::function<Job(std::size_t)> plan_job = {};
  /// These replace the command's, where they depend on the options.
  std::vector<std::string_view> columns = {};
  Picture picture = {};
  /// Where a picture shows more than the table, these records are drawn instead. They are made after its
  /// rows.
  Plan<std::vector<Record>> drawn_records = {};
  /// This runs after the last job, for a summary.
  std::function<void(Output&)> finish = {};
  /// Without it, `--resume` computes every row again.
  std::optional<Resumable> resumable = {};
  /// What was read from there. It may be the contents of the file that the table is about to replace.
  std::string standard_input = {};
};

Query query_of(std::vector<Job> jobs);
/// Makes a job for each question.
Query query_over(const ParameterGrid& parameters, std::function<Job(const Question&)> plan);
/// Does the same where each job adds one row, which `--resume` may take from a file.
Query resumable_query(const ParameterGrid& parameters, std::function<Job(const Question&)> plan);
/// Throws `TooLargeError` if a request has more rows than a list may have values.
void check_row_count(const Integer& rows);

struct Example {
  /// These follow "safesquares ".
  std::string_view words;
  std::string_view meaning;
};

struct Command {
  std::string_view name = {};
  /// The usage line names the words, as "PIECE" or "[ID...]". With none, positional words are refused.
  std::string_view positionals = {};
  /// The summary is one line, in lower case and without a full stop.
  std::string_view summary = {};
  /// The description is a paragraph of the help.
  std::string_view description = {};
  std::vector<Example> examples = {};
  /// Options come from options.hpp, or are the command's own. Those of `common_options` need not be listed.
  std::vector<Option> options = {};
  std::vector<std::string_view> columns = {};
  /// These are shown only when `--columns` picks them.
  std::vector<std::string_view> extra_columns = {};
  /// `--method` may name these besides "auto". List "definition" too, where there is a brute-force method.
  std::vector<std::string_view> methods = {};
  Picture picture = {};
  /// Whether the help lists the catalogue.
  bool lists_quantities = false;
  /// A command whose rows are values of one quantity says here which it is.
  const Quantity& (*quantity)(const Arguments&) = nullptr;
  /// The arguments and the context outlive the query.
  Query (*prepare)(const Arguments&, const Context&) = nullptr;
};

/// Looks among the command's own options, and not those that every command takes.
inline bool has_option(const Command& command, std::string_view name) {
  return std::ranges::count(command.options, name, &Option::name) > 0;
}

struct RegisteredCommand {
  std::string_view name;
  Command (*describe)();
};

/// Lists the commands in alphabetical order. folder.cmake generates this function.
std::span<const RegisteredCommand> registered_commands();

/// Throws `InputError` for an unknown name.
Command find_command(std::string_view name);

/// Throws `InputError` if the option is unknown, or belongs to other commands only. The message may suggest
/// one of `also_known`.
const Option& find_option(const Command& command, std::string_view name,
                          std::span<const Option> also_known = {});

/// These throw `TooLargeError` for more than one picture can hold, so that it is refused before the work
/// starts.
void check_drawn_questions(std::size_t questions);
void check_drawn_rows(const ParameterGrid& parameters, const std::function<double(const Question&)>& rows_of);
void check_drawn_boards(const ParameterGrid& parameters);

}  // namespace safesquares
