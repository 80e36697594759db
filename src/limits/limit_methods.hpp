// The methods for the limit of one kind of piece, and the part of the piece that decides among them. Parts
// that reach fewer cells by a factor of n leave the limits alone: riders and lower flats beside flats, and
// leapers and kings beside either.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "limits/cubature/slices.hpp"
#include "limits/limit_plan.hpp"

namespace safesquares {

/// Removed cells do not grow with the board, so they have no place in a limit.
inline constexpr Features limit_support = support::any_piece | support::whole_board;

/// Lines, or flats, that have the same size through every cell.
struct UniformLines {
  /// The cells of one line, times p/N at density 1.
  Rational size;
  Integer count = 1;
  /// The piece reaches the cells whose distance along the line one of these divides.
  std::vector<Integer> multiples = {1};
};

struct LeadingPart {
  enum class Kind : std::uint8_t {
    uniform,          ///< Every cell has as many attackers: rooks, and whatever has a limit on a torus.
    riders,           ///< Some line has an end, and the piece is no rook.
    two_axis_planes,  ///< Some planes vary in size, and their normals have two coordinates.
    integral,  ///< Some flats vary in size, and a normal has more coordinates, as the hyper-bishop's has.
    leapers,   ///< The piece has only leapers and a king.
    unknown,   ///< The piece has a predicate.
    none,      ///< The mean has different limits in different classes of n.
  };
  Kind kind = Kind::uniform;
  /// These are the lines of a `uniform` part, the closed lines beside other riders, or the uniform flats
  /// beside those that vary.
  std::vector<UniformLines> lines = {};
  /// This says why an `unknown` or `none` part has no limit to give.
  std::string reason = {};

  /// The cells that `lines` reach, in the units of their sizes.
  Rational uniform_attackers() const;
};

/// Counts the axes that have each proportion: all of them, or those that do or do not wrap.
std::map<Integer, Integer> axes_by_side(const Family& family, std::optional<bool> wrapping = {});

/// Finds the leading part for the sides n in the class. Throws `InputError` if the family does not say how
/// many pieces there are, or has a feature outside `limit_support`.
LeadingPart leading_part(const Family& family, const ResidueClass& n_class = {});

/// Gives the number of attacks that the options ask for. Throws `TooLargeError` if no method reaches so many.
int checked_attacked(const LimitOptions& options);

/// Plans a limit for the safe cells as a formula in the density d. Throws `TooLargeError` for a job far out
/// of reach.
using LimitFormulaPlanner = Plan<polytopes::ExponentialSum>(const Family&, const LeadingPart&, LimitOf,
                                                            const Context&);
/// Plans a limit at the family's density.
using LimitValuePlanner = Plan<Value>(const Family&, const LeadingPart&, const LimitOptions&, Accuracy,
                                      const Context&);

// closed_lines.cpp
/// The part has just the lines that close on themselves, or else the reason why they have no limit.
LeadingPart closed_part(const Family& family, const ResidueClass& n_class);
LeadingPart leading_riders(const Family& family, const ResidueClass& n_class);

// rider_variance.cpp
Plan<polytopes::ExponentialSum> plan_rider_variance(const Family& family, const LeadingPart& part);
polytopes::ExponentialSum uniform_variance(const LeadingPart& part);

// rider_limit.cpp
/// Throws `TooLargeError` if exp(-decay) is too small for a decimal.
void check_has_decimal(const Rational& decay);
/// These take a formula whose terms have powers of d down to d^-poles.
double estimate_terms(const Plan<polytopes::ExponentialSum>& formula, int poles);
/// The cost of thinning so many terms, and of putting the density into those that this makes.
Cost thinning_cost(double terms, int poles, int attacked, const Rational& d);
/// Turns such a formula for the safe cells into that for the cells with so many attacks.
Plan<polytopes::ExponentialSum> with_attacks(Plan<polytopes::ExponentialSum> formula, int poles, int attacked,
                                             const Rational& d = 1);
/// The same, and puts the density in.
Plan<Value> at_density(Plan<polytopes::ExponentialSum> formula, const Rational& d, int poles,
                       const LimitOptions& options, int digits);
LimitFormulaPlanner plan_uniform_formula;
LimitValuePlanner plan_uniform_value;
LimitFormulaPlanner plan_rider_formula;
LimitValuePlanner plan_rider_value;

// flat_limit.cpp
LeadingPart leading_flats(const Family& family);
/// The flats of the highest dimension whose sizes vary from cell to cell, on the axes that do not wrap.
cubature::Slices varying_slices(const Family& family);
/// Throws `TooLargeError`.
[[noreturn]] void refuse_flat_variance(const Family& family);
LimitFormulaPlanner plan_two_axis_formula;
LimitValuePlanner plan_two_axis_value;

// integral_limit.cpp
LimitValuePlanner plan_integral_value;
DigitLimits integral_digits(const Family& family, LimitOf of);

// leaper_limit.cpp
/// The attackers that the leapers, the king and the own cell give a cell far from the edges.
Integer far_attackers(const Family& family);
LimitFormulaPlanner plan_leaper_formula;
/// The density is above 0. Throws `InputError` where the pieces do not fit on the board.
LimitValuePlanner plan_leaper_value;

// expansion/expansion.cpp
/// Plans one coefficient of the expansion in 1/n. Throws `InputError` where none is known; running the plan
/// does so if the coefficient varies within the class.
Plan<Value> plan_coefficient(const Family& family, const LimitOptions& options, int digits,
                             const Context& context);

}  // namespace safesquares
