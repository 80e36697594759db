// What a problem has that a method may be unable to handle. A method lists the features that it supports, so
// a feature that is added later is declined by every method until someone extends that method.
#pragma once

#include <cstdint>
#include <string_view>

namespace safesquares {

enum class Feature : std::uint8_t {
  leapers,  ///< Single steps count too.
  king,
  riders,  ///< Rays count too.
  planes,  ///< The planes of a hyper-rook or a hyper-bishop.
  flats,   ///< Any other moves that fill two dimensions or more.
  predicates,
  oriented_moves,    ///< Some move comes without its rotations and reflections.
  one_sided_attack,  ///< A cell's attackers are not the cells that it attacks.
  box,               ///< No axis wraps.
  torus,             ///< Every axis wraps.
  cylinder,          ///< Some axes wrap, and some do not.
  holes,
  several_kinds,
  blocking,
  coin,
};

class Features {
 public:
  constexpr Features() = default;
  constexpr Features(Feature feature) : bits_(1U << static_cast<unsigned>(feature)) {}

  constexpr Features& operator|=(Features more) {
    bits_ |= more.bits_;
    return *this;
  }
  constexpr bool has(Feature feature) const { return includes(feature); }
  constexpr bool includes(Features other) const { return (other.bits_ & ~bits_) == 0; }

 private:
  unsigned bits_ = 0;
};

constexpr Features operator|(Features left, Features right) { return left |= right; }
constexpr Features operator|(Feature left, Feature right) { return Features(left) | right; }

/// The sets that methods commonly support.
namespace support {
inline constexpr Features short_steps = Feature::leapers | Feature::king;
inline constexpr Features steps = short_steps | Feature::riders;
/// The pieces that have all the symmetries of the cube.
inline constexpr Features symmetric_pieces = steps | Feature::planes | Feature::flats | Feature::predicates;
inline constexpr Features any_orientation = Feature::oriented_moves | Feature::one_sided_attack;
inline constexpr Features any_piece = symmetric_pieces | any_orientation;
inline constexpr Features box_or_torus = Feature::box | Feature::torus;
inline constexpr Features whole_board = box_or_torus | Feature::cylinder;
inline constexpr Features any_board = whole_board | Feature::holes;
inline constexpr Features armies = Feature::several_kinds | Feature::blocking;
}  // namespace support

/// Throws `InputError` as "<job> is not known for a board with removed cells", if `supported` lacks one of
/// the features that are present.
void check_supported(Features present, Features supported, std::string_view job);

}  // namespace safesquares
