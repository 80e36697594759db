#include "board/piece.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "base/integers.hpp"
#include "base/text.hpp"
#include "board/board.hpp"
#include "board/flats.hpp"
#include "board/lines.hpp"
#include "board/moves.hpp"
#include "safesquares/errors.hpp"
#include "safesquares/piece.hpp"

namespace safesquares {
namespace {

/// Simplifying a union compares its parts in pairs.
constexpr std::size_t max_union_parts = 1000;

/// What is left of a name once case, separators and a plural are set aside.
std::string bare_name(std::string_view name) {
  std::string bare = lower_case(name);
  std::erase_if(bare, [](char letter) { return letter == '-' || letter == '_' || letter == ' '; });
  if (bare.ends_with('s')) bare.pop_back();
  return bare;
}

[[noreturn]] void refuse_zero(std::string_view text, std::string_view vector) {
  throw InputError(fmt::format("{} has a zero {}; give a coordinate that is not 0", in_quotes(text), vector));
}

/// Reads the numbers after the kind. `example` is what they might be, as "1:2".
std::vector<Integer> numbers_of(const std::string& kind, std::string_view text, std::string_view what,
                                std::string_view example) {
  const std::vector<std::string_view> words = split(text, ':');
  if (words.size() == 1) throw InputError(fmt::format("a {0} needs {1}, as in {0}:{2}", kind, what, example));
  std::vector<Integer> numbers;
  for (const std::string_view word : std::span(words).subspan(1)) {
    std::optional<Integer> number = parse_integer(trim(word));
    if (!number) {
      throw InputError(fmt::format("{} in {} is not a whole number; write {} in digits, as in {}:{}",
                                   in_quotes(word), in_quotes(text), what, kind, example));
    }
    numbers.push_back(*std::move(number));
  }
  return numbers;
}

std::string joined_name(std::string kind, const std::vector<Integer>& numbers) {
  for (const Integer& number : numbers) kind += ':' + to_text(number);
  return kind;
}

/// Reads a leaper, a rider or a plane, whose vector stands for all its images.
Piece parse_symmetric(const std::string& kind, std::string_view text) {
  const bool plane = kind == "plane";
  const std::string_view vector = plane ? "normal" : "step";
  Step step = numbers_of(kind, text, fmt::format("a {}", vector), "1:2");
  for (Integer& length : step) length = abs(length);
  PieceAccess::Parts parts{joined_name(kind, step), {}, step.size()};
  if (text.find('-', text.find(':')) != std::string_view::npos) {
    throw InputError(fmt::format("{} has a sign, but a piece takes its {} in every direction; write {}{}",
                                 in_quotes(text), vector, in_quotes(parts.name),
                                 plane ? "" : ", or for one direction a step, a ray or a line"));
  }
  std::erase(step, 0);
  if (step.empty()) refuse_zero(text, vector);
  std::sort(step.begin(), step.end());
  if (plane) {
    make_primitive(step);
    if (step.back() > longest_normal) {
      throw TooLargeError(fmt::format("the normal of {} is too long; use coordinates up to {}",
                                      in_quotes(text), longest_normal));
    }
  }
  parts.moves.add({plane             ? PartKind::flat
                   : kind == "rider" ? PartKind::rider
                                     : PartKind::leaper,
                   std::move(step)});
  return PieceAccess::make(std::move(parts));
}

/// Reads a step, a ray or a line, whose vector keeps its signs and its order.
Piece parse_oriented(const std::string& kind, std::string_view text) {
  const Displacement step = numbers_of(kind, text, "a displacement", "1:-2");
  if (step_gcd(step).is_zero()) refuse_zero(text, "step");
  PieceAccess::Parts parts{joined_name(kind, step), {}, step.size()};
  parts.moves.add({kind == "step" ? PartKind::oriented_step : PartKind::oriented_ray, step});
  if (kind == "line") parts.moves.add({PartKind::oriented_ray, opposite(step)});
  return PieceAccess::make(std::move(parts));
}

Piece parse_flat(const std::string& kind, std::string_view text) {
  const std::vector<Integer> numbers = numbers_of(kind, text, "its dimension M", "2");
  if (numbers.size() > 1)
    throw InputError(fmt::format("{} has several numbers; give M alone, as in {}:2", in_quotes(text), kind));
  if (numbers[0] < 1 || numbers[0] >= largest_dimension) {
    throw InputError(
        fmt::format("{} has M = {}, but M runs from 1 to k - 1{}", in_quotes(text), brief(numbers[0]),
                    numbers[0] < 1 ? "" : fmt::format(", and k is at most {}", largest_dimension)));
  }
  PartOrbit flat{.kind = PartKind::flat, .step = {1}, .dimension = numbers[0].convert_to<int>()};
  PieceAccess::Parts parts{joined_name(kind, numbers), {}};
  if (kind != "flat-bishop") parts.moves.add(flat);
  flat.step.resize(static_cast<std::size_t>(flat.dimension) + 1, 1);
  if (kind != "flat-rook") parts.moves.add(flat);
  return PieceAccess::make(std::move(parts));
}

/// The pieces whose names are followed by numbers.
struct NumberedKind {
  std::string_view name;
  Piece (*parse)(const std::string& kind, std::string_view text);
};
constexpr auto numbered_kinds = std::to_array<NumberedKind>({{"leaper", parse_symmetric},
                                                             {"rider", parse_symmetric},
                                                             {"plane", parse_symmetric},
                                                             {"step", parse_oriented},
                                                             {"ray", parse_oriented},
                                                             {"line", parse_oriented},
                                                             {"flat-rook", parse_flat},
                                                             {"flat-bishop", parse_flat},
                                                             {"flat-queen", parse_flat}});

[[noreturn]] void refuse_name(std::string_view text) {
  if (lower_case(text) == "all") throw InputError("'all' is a list of six pieces; name a single piece here");
  std::vector<std::string_view> known{"rook", "bishop", "queen"};
  for (const NumberedKind& kind : numbered_kinds) known.push_back(kind.name);
  for (const NamedPiece& piece : named_pieces()) known.push_back(piece.name);
  const std::string hint = did_you_mean(text, known);
  throw InputError(fmt::format("unknown piece {}{}", in_quotes(text),
                               hint.empty() ? "; 'safesquares pieces' lists them" : hint));
}

Piece parse_part(std::string_view text) {
  if (text.empty()) throw InputError("a piece's name is empty; name one, as in queen or queen+knight");
  const std::string_view head = trim(text.substr(0, text.find(':')));
  std::string bare = bare_name(head);
  for (const NumberedKind& kind : numbered_kinds) {
    if (bare == bare_name(kind.name)) return kind.parse(std::string(kind.name), text);
  }
  if (bare == "rook" || bare == "bishop" || bare == "queen") bare.insert(0, "line");
  const auto named =
      std::ranges::find(named_pieces(), bare, [](const NamedPiece& piece) { return bare_name(piece.name); });
  if (named == named_pieces().end()) refuse_name(head);
  if (head.size() != text.size()) {
    throw InputError(
        fmt::format("{} takes no numbers; leapers, riders, steps, rays, lines, planes and flat pieces do",
                    in_quotes(head)));
  }
  PieceAccess::Parts parts;
  if (!named->spelling.empty()) parts = PieceAccess::parts(Piece::parse(named->spelling));
  parts.name = named->name;
  if (named->name == "king") parts.moves.add({PartKind::king});
  if (named->name == "hyper-rook") parts.moves.add({PartKind::axis_planes});
  if (named->name == "hyper-bishop") parts.moves.add({PartKind::diagonal_planes});
  return PieceAccess::make(std::move(parts));
}

Piece piece_of(std::string name, Piece::Predicate reaches, std::optional<std::int64_t> reach) {
  if (!reaches) throw InputError(fmt::format("the predicate of {} is empty", in_quotes(name)));
  PieceAccess::Parts parts{std::move(name), {}, 0};
  parts.moves.add({PartKind::predicate, {}, std::move(reaches), reach});
  return PieceAccess::make(std::move(parts));
}

}  // namespace

std::span<const NamedPiece> named_pieces() {
  static constexpr std::array<NamedPiece, 24> pieces{{
      {"line-rook", "any distance along one axis", "n^(k-1)", "rider:1"},
      {"line-bishop", "the same distance along two axes", "n^(k-1)", "rider:1:1"},
      {"line-queen", "a line-rook's and a line-bishop's moves", "n^(k-1)", "rider:1+rider:1:1"},
      {"hyper-rook", "any move that keeps some coordinate", "n", ""},
      {"hyper-bishop", "any move whose coordinates sum to zero under some choice of signs", "n", ""},
      {"hyper-queen", "a hyper-rook's and a hyper-bishop's moves", "n", "hyper-rook+hyper-bishop"},
      {"king", "at most one cell along each axis", "", ""},
      {"knight", "one cell along one axis and two along another", "", "leaper:1:2"},
      {"nightrider", "any multiple of a knight's move", "n^(k-1)", "rider:1:2"},
      {"unicorn", "the same distance along three axes", "n^(k-1)", "rider:1:1:1"},
      {"amazon", "a line-queen's and a knight's moves", "n^(k-1)", "queen+knight"},
      {"archbishop", "a line-bishop's and a knight's moves", "n^(k-1)", "bishop+knight"},
      {"chancellor", "a line-rook's and a knight's moves", "n^(k-1)", "rook+knight"},
      {"wazir", "one cell along one axis", "", "leaper:1"},
      {"ferz", "one cell along each of two axes", "", "leaper:1:1"},
      {"dabbaba", "two cells along one axis", "", "leaper:2"},
      {"alfil", "two cells along each of two axes", "", "leaper:2:2"},
      {"camel", "one cell along one axis and three along another", "", "leaper:1:3"},
      {"zebra", "two cells along one axis and three along another", "", "leaper:2:3"},
      {"giraffe", "one cell along one axis and four along another", "", "leaper:1:4"},
      {"pawn", "the two steps 1:1 and -1:1", "", "step:1:1+step:-1:1"},
      {"black-pawn", "the two steps 1:-1 and -1:-1", "", "step:1:-1+step:-1:-1"},
      {"semi-bishop", "any distance along the one diagonal 1:1", "n^(k-1)", "line:1:1"},
      {"semi-queen", "a line-rook's and a semi-bishop's moves", "n^(k-1)", "rook+line:1:1"},
  }};
  return pieces;
}

Piece Piece::parse(std::string_view text) {
  const std::vector<std::string_view> names = split(text, '+');
  if (names.size() > max_union_parts) {
    throw TooLargeError(fmt::format("the union has {} parts; use at most {}", names.size(), max_union_parts));
  }
  Piece piece = parse_part(trim(names.front()));
  for (const std::string_view name : std::span(names).subspan(1)) piece = piece + parse_part(trim(name));
  return piece;
}

Piece Piece::from_predicate(std::string name, Predicate reaches) {
  return piece_of(std::move(name), std::move(reaches), std::nullopt);
}

Piece Piece::from_predicate(std::string name, Predicate reaches, const Integer& reach) {
  if (reach < 1) throw InputError(fmt::format("the reach is {}; it must be 1 or more", brief(reach)));
  // A predicate's coordinates are machine words, so a longer reach excludes none of them.
  const std::int64_t longest = as_int64(reach).value_or(std::numeric_limits<std::int64_t>::max());
  return piece_of(std::move(name), std::move(reaches), longest);
}

const std::string& Piece::name() const { return parts_->name; }

std::optional<Integer> Piece::default_p(const Board& board) const {
  const std::optional<int> exponent =
      default_p_exponent(moves_of(*this, board.dimension()), board.dimension());
  if (!exponent || !board.is_cube()) return std::nullopt;
  return power(board.sides().front(), static_cast<std::uint64_t>(*exponent));
}

Piece operator+(const Piece& left, const Piece& right) {
  Piece::Parts parts = *left.parts_;
  parts.name += '+' + right.name();
  parts.longest_step = std::max(parts.longest_step, right.parts_->longest_step);
  for (const PartOrbit& orbit : right.parts_->moves.orbits()) parts.moves.add(orbit);
  return PieceAccess::make(std::move(parts));
}

std::vector<Piece> paper_pieces() {
  std::vector<Piece> pieces;
  for (const NamedPiece& piece : named_pieces().first(6)) pieces.push_back(Piece::parse(piece.name));
  return pieces;
}

}  // namespace safesquares
