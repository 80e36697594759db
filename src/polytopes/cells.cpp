// The terms are taken in turn. Each splits a cell into the parts on which one of its forms is the least.
#include "polytopes/cells.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <utility>

#include "base/integers.hpp"
#include "base/parallel.hpp"
#include "base/unit_costs.hpp"

namespace safesquares::polytopes {
namespace {

/// So many tasks keep all threads busy, although cells differ widely in their work.
constexpr std::size_t tasks_for_each_thread = 32;
/// An estimate that gets this far belongs to a job of weeks, and would itself be slow.
constexpr double max_cells = 1e8;
constexpr std::size_t max_cell_corners = 600;

/// The forms that no other is below at every corner. Of equal forms, the first is kept.
std::vector<AffineForm> contending_forms(const std::vector<AffineForm>& forms, const Polytope& cell) {
  if (forms.size() == 1) return forms;
  using Values = std::vector<Integer>;
  std::vector<std::pair<const AffineForm*, Values>> kept;
  const auto below = [](const Values& low, const Values& high) {
    return std::ranges::equal(low, high, std::less_equal{});
  };
  for (const AffineForm& form : forms) {
    Values values;
    values.reserve(cell.corner_count());
    for (std::size_t i = 0; i < cell.corner_count(); ++i)
      values.push_back(scaled_value(form, cell.corner(i)));
    if (std::ranges::any_of(kept, [&](const auto& other) { return below(other.second, values); })) continue;
    std::erase_if(kept, [&](const auto& other) { return below(values, other.second); });
    kept.emplace_back(&form, std::move(values));
  }
  std::vector<AffineForm> result;
  result.reserve(kept.size());
  for (const auto& [form, values] : kept) result.push_back(*form);
  return result;
}

std::vector<Polytope> split_cell(Polytope cell, const Minimum& term) {
  const std::vector<AffineForm> forms = contending_forms(term.forms, cell);
  std::vector<Polytope> parts;
  if (forms.size() == 1) {
    parts.push_back(std::move(cell));
    return parts;
  }
  for (const AffineForm& least : forms) {
    std::optional<Polytope> part = cell;
    for (const AffineForm& other : forms) {
      if (!part || &other == &least) continue;
      AffineForm excess = other;
      for (std::size_t i = 0; i < excess.size(); ++i) excess[i] -= least[i];
      part = part->where_nonnegative(excess);
    }
    if (part) parts.push_back(*std::move(part));
  }
  return parts;
}

/// Recursion is only for the parts after the first, so its depth does not grow with the number of terms.
void descend(Polytope cell, std::span<const Minimum> terms, const Context& context,
             const std::function<void(const Polytope&)>& visit) {
  for (; !terms.empty(); terms = terms.subspan(1)) {
    context.throw_if_stopped();
    std::vector<Polytope> parts = split_cell(std::move(cell), terms.front());
    cell = std::move(parts.back());
    parts.pop_back();
    for (Polytope& part : parts) descend(std::move(part), terms.subspan(1), context, visit);
  }
  visit(cell);
}

/// The greatest common divisor of the entries moves into the coefficient, so that equal terms look alike.
Minimum in_standard_form(Minimum term) {
  Integer divisor;
  for (const AffineForm& form : term.forms) {
    for (const Integer& entry : form) divisor = gcd(divisor, entry);
  }
  for (AffineForm& form : term.forms) {
    for (Integer& entry : form) entry /= divisor;
  }
  term.coefficient *= divisor;
  std::ranges::sort(term.forms);
  return term;
}

Integer least_scaled_value(const Minimum& term, const Point& point) {
  Integer least = scaled_value(term.forms.front(), point);
  for (const AffineForm& form : std::span(term.forms).subspan(1)) {
    if (Integer value = scaled_value(form, point); value < least) least = std::move(value);
  }
  return least;
}

}  // namespace

Rational in_whole_units(const std::vector<Rational>& fractions, std::vector<Integer>& whole) {
  Integer common = 1;
  for (const Rational& entry : fractions) common = lcm(common, denominator(entry));
  whole.reserve(fractions.size());
  for (const Rational& entry : fractions) whole.push_back(floor_of(entry * common));
  return fraction(1, common);
}

Rational value_at(const Minimum& term, const Point& point) {
  return term.coefficient * fraction(least_scaled_value(term, point), point[0]);
}

Rational value_at(const PiecewiseLinear& function, const Point& point) {
  Integer common = 1;
  for (const Minimum& term : function) mpz_lcm(raw(common), raw(common), mpq_denref(raw(term.coefficient)));
  Integer sum;
  Integer factor;
  for (const Minimum& term : function) {
    mpz_divexact(raw(factor), raw(common), mpq_denref(raw(term.coefficient)));
    mpz_mul(raw(factor), raw(factor), mpq_numref(raw(term.coefficient)));
    mpz_addmul(raw(sum), raw(factor), raw(least_scaled_value(term, point)));
  }
  return fraction(std::move(sum), common * point[0]);
}

PiecewiseLinear simplified(const PiecewiseLinear& function, const Polytope& region) {
  std::vector<Rational> linear(region.dimension() + 1);
  std::map<std::vector<AffineForm>, Rational> joined;
  for (const Minimum& term : function) {
    Minimum pruned{term.coefficient, contending_forms(term.forms, region)};
    if (pruned.forms.size() > 1) {
      pruned = in_standard_form(std::move(pruned));
      joined[std::move(pruned.forms)] += pruned.coefficient;
      continue;
    }
    for (std::size_t i = 0; i < linear.size(); ++i) {
      if (!pruned.forms[0][i].is_zero()) linear[i] += term.coefficient * pruned.forms[0][i];
    }
  }
  AffineForm whole;
  const Rational unit = in_whole_units(linear, whole);
  PiecewiseLinear result{{unit, {whole}}};
  for (const auto& [forms, coefficient] : joined) {
    if (!coefficient.is_zero()) result.push_back({coefficient, forms});
  }
  return result;
}

void for_each_cell(const Polytope& region, const PiecewiseLinear& function, const Context& context,
                   const std::function<void(const Polytope&, std::size_t)>& visit) {
  std::vector<Polytope> tasks{region};
  std::span<const Minimum> terms = function;
  for (; !terms.empty() && tasks.size() < tasks_for_each_thread * context.threads();
       terms = terms.subspan(1)) {
    for (Polytope& cell : std::exchange(tasks, {})) {
      context.throw_if_stopped();
      std::ranges::move(split_cell(std::move(cell), terms.front()), std::back_inserter(tasks));
    }
  }
  parallel_for_workers(context, tasks.size(), [&](std::size_t task, std::size_t worker) {
    descend(std::move(tasks[task]), terms, context, [&](const Polytope& cell) { visit(cell, worker); });
  });
}

// Rubinstein's stochastic enumeration: a random sample of the cells stands for all of them after each term.
CellEstimate estimate_cells(const Polytope& region, const PiecewiseLinear& function,
                            std::size_t sample_size) {
  constexpr double endless = std::numeric_limits<double>::infinity();
  std::mt19937 random(static_cast<std::mt19937::result_type>(function.size()));
  std::vector<Polytope> sample{region};
  double cells_for_each = 1;
  const auto entries_of = [&](const Polytope& cell) {
    return cells_for_each * static_cast<double>(cell.corner_count() * (cell.dimension() + 4));
  };
  double entries = 0;
  double forms = 0;
  for (const Minimum& term : function) {
    forms += static_cast<double>(term.forms.size());
    for (Polytope& cell : std::exchange(sample, {})) {
      if (cells_for_each > max_cells || cell.corner_count() > max_cell_corners) return {endless, endless};
      const double each_form = entries_of(cell);
      std::vector<Polytope> parts = split_cell(std::move(cell), term);
      entries += each_form * static_cast<double>(term.forms.size() + 8 * (parts.size() - 1));
      std::ranges::move(parts, std::back_inserter(sample));
    }
    const std::size_t found = sample.size();
    for (; sample.size() > sample_size; sample.pop_back())
      std::swap(sample[random() % sample.size()], sample.back());
    cells_for_each *= static_cast<double>(found) / static_cast<double>(sample.size());
  }
  double simplices = 0;
  for (const Polytope& cell : sample) {
    entries += forms * entries_of(cell);
    simplices += cells_for_each * cell.sample_simplex_count(random);
  }
  return {entries * seconds_per::integer_operation, simplices, std::move(sample), cells_for_each};
}

}  // namespace safesquares::polytopes
