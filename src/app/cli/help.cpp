// The help and the man page.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <utility>

#include "app/cli/command_line.hpp"
#include "app/queries/command.hpp"
#include "base/text.hpp"
#include "safesquares/version.hpp"

namespace safesquares {
namespace {

struct Term {
  std::string name;
  std::string meaning;
};

/// A section is a paragraph, and then a list of terms. Any part may be empty.
struct Section {
  std::string title;
  std::string paragraph = {};
  std::vector<Term> terms = {};
};
using Page = std::vector<Section>;

constexpr std::string_view purpose =
    "Puts p chess pieces at random on a board of n^k cells, and computes exactly how much of it stays safe. "
    "A cell is safe when no piece stands on it or attacks it. The questions come from the paper of Cashman, "
    "Cooper, Marquez, Miller and Shuffelton, arXiv 2409.04423.";

struct CommandGroup {
  std::string_view title;
  std::vector<Command> commands = {};
};

/// A command that no group names joins the last.
std::vector<CommandGroup> command_groups() {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 6> layout{
      {{"Random pieces on one board", "mean variance distribution simulate census"},
       {"As the board grows", "limit converge formula lemma"},
       {"Placements", "search place"},
       {"Puzzles", "tours tilings rectangles"},
       {"Checking", "check verify"},
       {"Other commands", ""}}};
  std::vector<RegisteredCommand> rest(registered_commands().begin(), registered_commands().end());
  std::vector<CommandGroup> groups;
  for (const auto& [title, names] : layout) {
    groups.push_back({title});
    for (const std::string_view name : split(names, ' ')) {
      const auto entry = std::ranges::find(rest, name, &RegisteredCommand::name);
      if (entry == rest.end()) continue;
      groups.back().commands.push_back(entry->describe());
      rest.erase(entry);
    }
  }
  for (const RegisteredCommand& entry : rest) groups.back().commands.push_back(entry.describe());
  return groups;
}

Section pieces_section() {
  return {
      "Pieces",
      "line-rook, line-bishop, line-queen (or rook, bishop, queen), hyper-rook, hyper-bishop, hyper-queen, "
      "or all for these six; king, knight, pawn, semi-queen and the others that 'safesquares pieces' lists; "
      "leaper:1:2, rider:1:1:1; in one direction step:1:-2, ray:1:-2, line:1:-2; flat-rook:M, flat-bishop:M, "
      "flat-queen:M, plane:1:1; unions such as "
      "queen+knight; or a list with commas."};
}

Section numbers_section() {
  return {"Numbers",
          "Any number may be an exact expression, as 1e6, 10^6 or floor(n^2/2). A LIST takes commas and "
          "inclusive ranges: 2,3,5 or 2..20 or 3..99:2 or 10..1e6:x10."};
}

Section exit_section() {
  return {"Exit status",
          "",
          {{"0", "done"},
           {"1", "a claim fails, or a verdict differs from the recorded one"},
           {"2", "bad usage or input"},
           {"3", "too large for the memory, or estimated to take over a day"},
           {"4", "a file could not be read or written, or a needed program is missing"},
           {"5", "no claim fails, but one is undecided; or --time-limit left a row unproven"},
           {"70", "internal error"},
           {"130", "interrupted"}}};
}

void add_options(Section& section, std::span<const Option> options) {
  for (const Option& option : options)
    section.terms.push_back({std::string(trim(fmt::format("{} {}", spelled(option.name), option.value))),
                             std::string(option.help)});
}

Section control_section(bool with_plot) {
  Section section{"Output and control"};
  add_options(section, program_options);
  add_options(section, common_options);
  std::erase_if(section.terms,
                [&](const Term& term) { return !with_plot && term.name.starts_with("--plot"); });
  std::ranges::stable_partition(section.terms, [](const Term& term) { return term.name != "--help"; });
  return section;
}

Term example_term(const Example& example) {
  return {fmt::format("safesquares {}", example.words), std::string(example.meaning)};
}

std::string usage_of(const Command& command) {
  return fmt::format("safesquares {}{}{} [options]", command.name, command.positionals.empty() ? "" : " ",
                     command.positionals);
}

Page command_sections(const Command& command) {
  Page page{{"", std::string(command.description.empty() ? command.summary : command.description)}};
  if (!command.options.empty()) add_options(page.emplace_back(Section{"Options"}), command.options);
  if (command.lists_quantities) {
    Section& section = page.emplace_back(Section{"Quantities"});
    for (const Quantity& quantity : quantities())
      section.terms.push_back({std::string(quantity.name), std::string(quantity.meaning)});
  }
  page.push_back({"Columns", fmt::format("{}", fmt::join(command.columns, ", "))});
  if (!command.extra_columns.empty())
    page.back().paragraph += fmt::format("; with --columns also {}", fmt::join(command.extra_columns, ", "));
  if (!command.methods.empty())
    page.push_back({"Methods", fmt::format("auto, {}", fmt::join(command.methods, ", "))});
  page.push_back({"Examples"});
  for (const Example& example : command.examples) page.back().terms.push_back(example_term(example));
  return page;
}

/// Continues a line that has reached `indent`.
std::string wrapped(std::string_view paragraph, std::size_t indent) {
  constexpr std::size_t page_width = 80;
  std::string text;
  std::size_t column = indent;
  for (const std::string_view word : split(paragraph, ' ')) {
    if (column > indent && column + 1 + word.size() > page_width) {
      text += '\n' + std::string(indent, ' ');
      column = indent;
    }
    if (column > indent) {
      text += ' ';
      ++column;
    }
    text += word;
    column += word.size();
  }
  return text + '\n';
}

std::string as_plain_text(const Page& page) {
  constexpr std::size_t widest_name = 22;
  std::string text;
  for (const auto& [title, paragraph, terms] : page) {
    text += title.empty() ? "\n" : fmt::format("\n{}:\n", title);
    if (!paragraph.empty()) text += title.empty() ? wrapped(paragraph, 0) : "  " + wrapped(paragraph, 2);
    std::size_t width = 0;
    for (const Term& term : terms) width = std::max(width, term.name.size());
    for (const auto& [name, meaning] : terms) {
      text += width <= widest_name ? fmt::format("  {:{}}  {}", name, width, wrapped(meaning, width + 4))
                                   : fmt::format("  {}\n      {}", name, wrapped(meaning, 6));
    }
  }
  return text;
}

/// Makes a line of roff that prints the text, and leaves its dashes and quotes fit to paste into a shell.
std::string roff_line(std::string_view text) {
  constexpr std::string_view special = "\\-'^~`";
  constexpr std::array<std::string_view, 6> spellings{"\\e", "\\-", "\\(aq", "\\(ha", "\\(ti", "\\(ga"};
  std::string line = "\\&";
  for (std::string_view rest = text; !rest.empty();) {
    const Character character = take_character(rest);
    const std::size_t place = special.find(character.bytes);
    if (character.code >= 0x80) {
      line += fmt::format("\\[u{:04X}]", static_cast<std::uint32_t>(character.code));
    } else {
      line += place == std::string_view::npos ? character.bytes : spellings.at(place);
    }
  }
  return line + '\n';
}

std::string as_roff(const Page& page, std::string_view heading) {
  std::string text;
  for (const auto& [title, paragraph, terms] : page) {
    if (!title.empty()) text += fmt::format("{} {}\n", heading, title);
    if (!paragraph.empty()) text += ".br\n" + roff_line(paragraph);
    for (const auto& [name, meaning] : terms) text += ".TP\n.B " + roff_line(name) + roff_line(meaning);
  }
  return text;
}

}  // namespace

std::string program_help() {
  Page page{{"", std::string(purpose)}};
  Section examples{"Examples"};
  for (const auto& [title, commands] : command_groups()) {
    Section& section = page.emplace_back(Section{std::string(title)});
    for (const Command& command : commands) {
      section.terms.push_back({fmt::format("{:12}", command.name), std::string(command.summary)});
      if (!command.examples.empty() && !command.options.empty())
        examples.terms.push_back(example_term(command.examples.front()));
    }
  }
  Section board{"Board and model"};
  add_options(board, random_placement_options({option::coin}));
  page.insert(page.end(), {pieces_section(), board, numbers_section(), control_section(/*with_plot=*/true),
                           examples, exit_section()});
  return "Usage: safesquares COMMAND [PIECE] [options]\n       safesquares COMMAND --help\n       "
         "safesquares --version\n" +
         as_plain_text(page);
}

std::string command_help(const Command& command) {
  Page page = command_sections(command);
  const Section examples = page.back();
  page.pop_back();
  if (command.positionals.find("PIECE") != std::string_view::npos)
    page.insert(page.begin() + 1, pieces_section());
  if (std::ranges::find(command.options, "LIST", &Option::value) != command.options.end())
    page.push_back(numbers_section());
  page.push_back(control_section(command.picture.kind != Picture::Kind::none));
  page.push_back(examples);
  return fmt::format("Usage: {}\n{}", usage_of(command), as_plain_text(page));
}

std::string man_page() {
  std::string text =
      fmt::format(".TH SAFESQUARES 1 \"\" \"safesquares {}\" \"User Commands\"\n.nh\n.ad l\n", version());
  text += ".SH NAME\nsafesquares \\- exact evaluator for random chess pieces on boards of any dimension\n";
  text += as_roff(
      {{"SYNOPSIS", "safesquares COMMAND [PIECE] [options]"}, {"DESCRIPTION", std::string(purpose)}}, ".SH");
  text += as_roff({pieces_section(), numbers_section(), control_section(/*with_plot=*/true)}, ".SS");
  text += ".SH COMMANDS\n";
  for (const CommandGroup& group : command_groups()) {
    for (const Command& command : group.commands)
      text += ".SS " + roff_line(usage_of(command)) + as_roff(command_sections(command), ".PP\n.I");
  }
  return text + as_roff({{"EXIT STATUS", "", exit_section().terms}}, ".SH");
}

}  // namespace safesquares
