#include "base/histogram.hpp"

#include <algorithm>

#include "base/integers.hpp"

namespace safesquares {

Integer PackedNaturals::operator[](std::size_t index) const {
  Integer value;
  const auto width = static_cast<mp_size_t>(width_);
  std::ranges::copy(limbs(index), mpz_limbs_write(raw(value), width));
  mpz_limbs_finish(raw(value), width);
  return value;
}

std::size_t PackedNaturals::first_above(const Integer& bound, std::size_t first, std::size_t last) const {
  mpz_t entry;
  while (first < last) {
    const std::size_t middle = first + (last - first) / 2;
    if (mpz_cmp(view(middle, entry), raw(bound)) > 0) {
      last = middle;
    } else {
      first = middle + 1;
    }
  }
  return first;
}

void PackedNaturals::subtract_one_from_each() {
  for (std::size_t start = 0; start < limbs_.size(); start += width_) {
    mpn_sub_1(&limbs_[start], &limbs_[start], static_cast<mp_size_t>(width_), 1);
  }
}

void PackedNaturals::push_back(std::span<const mp_limb_t> value) {
  while (!value.empty() && value.back() == 0) value = value.first(value.size() - 1);
  if (value.size() > width_) {
    std::vector<mp_limb_t> wider;
    wider.reserve(limbs_.capacity() / width_ * value.size());
    for (std::size_t index = 0; index < size(); ++index) {
      wider.insert(wider.end(), limbs(index).begin(), limbs(index).end());
      wider.resize((index + 1) * value.size());
    }
    limbs_.swap(wider);
    width_ = value.size();
  }
  limbs_.insert(limbs_.end(), value.begin(), value.end());
  limbs_.resize(limbs_.size() + width_ - value.size());
}

void PackedNaturals::push_back(const Integer& value) {
  push_back(std::span(mpz_limbs_read(raw(value)), mpz_size(raw(value))));
}

Histogram Histogram::from_dense(std::uint64_t least, std::span<const std::uint64_t> weights) {
  Histogram histogram;
  const std::size_t entries = weights.size() - static_cast<std::size_t>(std::ranges::count(weights, 0));
  histogram.attackers.reserve(entries);
  histogram.weights.reserve(entries);
  for (std::size_t index = 0; index < weights.size(); ++index) {
    if (weights[index] == 0) continue;
    histogram.attackers.push_back(least + index);
    histogram.weights.push_back(weights[index]);
  }
  return histogram;
}

Histogram Histogram::from_map(const std::map<Integer, Integer>& weights) {
  Histogram histogram;
  for (const auto& [attackers, weight] : weights) {
    if (weight.is_zero()) continue;
    histogram.attackers.push_back(attackers);
    histogram.weights.push_back(weight);
  }
  return histogram;
}

HistogramBounds bounds_of(const Histogram& histogram) {
  if (histogram.size() == 0) return {};
  return {histogram.attackers[0], histogram.attackers[histogram.size() - 1],
          static_cast<double>(histogram.size())};
}

}  // namespace safesquares
