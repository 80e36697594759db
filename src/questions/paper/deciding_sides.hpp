// How many sides it takes to prove a relation for every n.
#pragma once

#include <optional>

#include "questions/paper/quantities.hpp"
#include "questions/paper/statement.hpp"

namespace safesquares::paper {

/// If the relation holds at first, first + step, and so on up to this side, it holds at all the later ones.
/// The instance has no n. Empty where no such side is known, or it is far off.
std::optional<Integer> last_deciding_side(const Relation& relation, const Instance& instance,
                                          const Integer& first, const Integer& step, const Context& context);

}  // namespace safesquares::paper
