// Lattices and determinants against plain twins, in machine words and in long integers.
#include "base/lattice.hpp"

#include <gtest/gtest.h>

#include <cstdint>
#include <random>
#include <set>
#include <vector>

namespace safesquares {
namespace {

template <typename T>
class LatticeTest : public ::testing::Test {};
using LatticeEntries = ::testing::Types<std::int64_t, Integer>;
TYPED_TEST_SUITE(LatticeTest, LatticeEntries, );

template <typename T>
std::vector<T> random_entries(std::size_t count, int largest, std::mt19937& random) {
  std::vector<T> entries(count);
  for (T& entry : entries)
    entry =
        random() % 4 == 0 ? 0 : static_cast<int>(random() % static_cast<unsigned>(2 * largest + 1)) - largest;
  return entries;
}

template <typename T>
bool is_member(const Lattice<T>& lattice, std::vector<T> vector) {
  lattice.reduce(vector);
  return vector == std::vector<T>(vector.size());
}

/// Laplace's expansion along the first row.
template <typename T>
T determinant_by_minors(const std::vector<T>& entries, std::size_t size) {
  T sum = size == 0 ? 1 : 0;
  for (std::size_t column = 0; column < size; ++column) {
    std::vector<T> minor;
    for (std::size_t at = size; at < entries.size(); ++at) {
      if (at % size != column) minor.push_back(entries[at]);
    }
    sum += (column % 2 == 0 ? 1 : -1) * entries[column] * determinant_by_minors(minor, size - 1);
  }
  return sum;
}

TYPED_TEST(LatticeTest, TheDeterminantIsLaplacesAndThePivotsMultiplyToIt) {
  std::mt19937 random(1);
  for (std::size_t trial = 0; trial < 200; ++trial) {
    const std::size_t size = 1 + trial % 4;
    const auto entries = random_entries<TypeParam>(size * size, trial % 3 == 0 ? 1 : 30, random);
    const TypeParam expected = determinant_by_minors(entries, size);
    EXPECT_EQ(determinant(Matrix(entries, size)), expected);
    const Lattice lattice(Matrix(entries, size));
    TypeParam index = lattice.rank() == size ? 1 : 0;
    for (std::size_t row = 0; row < lattice.rank(); ++row) index *= lattice.basis().at(row, row);
    EXPECT_EQ(index, expected < 0 ? TypeParam(-expected) : expected);
  }
}

TYPED_TEST(LatticeTest, TheBasisDoesNotDependOnHowTheGeneratorsCome) {
  std::mt19937 random(2);
  Lattice last = Lattice<TypeParam>::whole(4);
  for (std::size_t trial = 0; trial < 300; ++trial) {
    auto entries = random_entries<TypeParam>(4 * (trial % 6), trial % 5 < 2 ? 1 : 20, random);
    const Lattice at_once(Matrix(entries, 4));
    Lattice one_by_one(Matrix<TypeParam>(0, 4));
    for (; !entries.empty(); entries.resize(entries.size() - 4)) {
      EXPECT_TRUE(is_member(at_once, {entries.end() - 4, entries.end()}));
      one_by_one.add({entries.end() - 4, entries.end()});
    }
    EXPECT_TRUE(at_once == one_by_one) << trial;
    EXPECT_EQ(at_once < last, at_once.basis().entries() < last.basis().entries());
    last = at_once;
  }
}

TYPED_TEST(LatticeTest, MembersAndKernelsAreThoseOfAListedSubgroup) {
  using Vector = std::vector<TypeParam>;
  constexpr int side = 6;
  std::mt19937 random(3);
  for (int trial = 0; trial < 24; ++trial) {
    const Vector steps = random_entries<TypeParam>(6, 20, random);
    std::set<Vector> subgroup;
    for (int times = 0; times < side * side; ++times) {
      Vector member(3);
      for (std::size_t at = 0; at < 3; ++at)
        member[at] = ((times / side * steps[at] + times % side * steps[3 + at]) % side + side) % side;
      subgroup.insert(member);
    }
    Lattice lattice = Lattice<TypeParam>::diagonal(Vector(3, side));
    lattice.add(steps);
    const Vector form = random_entries<TypeParam>(3, 3, random);
    const int modulus = trial % 4;
    const Lattice kernel = lattice.kernel(form, modulus);
    for (int code = 0; code < side * side * side; ++code) {
      Vector point{code % side, code / side % side, code / side / side};
      const bool listed = subgroup.contains(point);
      point[0] -= side;
      const TypeParam product = point[0] * form[0] + point[1] * form[1] + point[2] * form[2];
      ASSERT_EQ(is_member(lattice, point), listed);
      ASSERT_EQ(is_member(kernel, point), listed && (modulus == 0 ? product == 0 : product % modulus == 0));
    }
  }
}

TEST(Lattice, MachineWordsRefuseWhatLongIntegersAnswer) {
  constexpr std::int64_t large = std::int64_t{1} << 40U;
  const std::vector<std::int64_t> words{large, 1, 1, large};
  EXPECT_THROW(determinant(Matrix(words, 2)), TooLargeError);
  EXPECT_THROW(Lattice(Matrix(words, 2)).rank(), TooLargeError);
  const Matrix<Integer> integers({words.begin(), words.end()}, 2);
  EXPECT_EQ(determinant(integers), power(2, 80) - 1);
  EXPECT_EQ(Lattice(integers).basis().at(1, 1), power(2, 80) - 1);
}

}  // namespace
}  // namespace safesquares
