#include "limits/family.hpp"

#include <fmt/core.h>

#include "board/checks.hpp"
#include "core/text.hpp"
#include "numbers/integers.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {

CubeFamily::CubeFamily(int k) : k_(checked_dimension(k)) {}

CubeFamily CubeFamily::with_density(const Rational& d) const {
  CubeFamily family = *this;
  family.density_ = fraction(numerator(d), denominator(d));
  if (family.density_ < 0) {
    throw InputError(fmt::format("the density d = {} is negative; give 0 or more", brief_fraction(d)));
  }
  return family;
}

CubeFamily CubeFamily::as_torus() const {
  CubeFamily family = *this;
  family.torus_ = true;
  return family;
}

Board CubeFamily::board(const Integer& n) const {
  const Board cube = Board::cube(n, k_);
  return torus_ ? cube.as_torus() : cube;
}

Integer CubeFamily::piece_count(const Piece& piece, const Integer& n) const {
  piece_count_exponent(piece, moves_of(piece, k_), k_);
  return floor_of(density_ * *piece.default_p(board(n)));
}

int piece_count_exponent(const Piece& piece, const Moves& moves, int k) {
  if (const auto exponent = default_p_exponent(moves, k)) return *exponent;
  throw InputError(fmt::format(
      "{} has no default p, so no density says how p grows with n, and neither limit nor converge applies; "
      "use mean with a range of n and a formula for p, as -n 10..1e6:x10 -p 'n^k/10'",
      in_quotes(piece.name())));
}

std::string brief_fraction(const Rational& value) {
  return is_whole(value) ? brief(numerator(value))
                         : brief(numerator(value)) + "/" + brief(denominator(value));
}

ResidueClass::ResidueClass(const Integer& residue, const Integer& modulus) : modulus_(modulus) {
  if (modulus < 1) throw InputError(fmt::format("the modulus {} is not 1 or more", brief(modulus)));
  mpz_mod(raw(residue_), raw(residue), raw(modulus));
}

ResidueClass ResidueClass::parse(std::string_view text) {
  const std::string words = lower_case(trim(text));
  if (words == "all") return {};
  if (const std::size_t at = words.find("mod"); at != std::string::npos) {
    const auto residue = parse_integer(trim(std::string_view(words).substr(0, at)));
    const auto modulus = parse_integer(trim(std::string_view(words).substr(at + 3)));
    if (residue && modulus) return {*residue, *modulus};
  }
  throw InputError(fmt::format("{} is not a class of n; write 'all', or as '1 mod 2'", in_quotes(text)));
}

bool ResidueClass::contains(const Integer& n) const { return (n - residue_) % modulus_ == 0; }

std::string ResidueClass::str() const {
  return modulus_ == 1 ? "all" : to_text(residue_) + " mod " + to_text(modulus_);
}

}  // namespace safesquares
