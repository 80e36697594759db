#pragma once

#include <boost/multiprecision/gmp.hpp>

namespace safesquares {

/// A whole number of any size.
using Integer = boost::multiprecision::number<boost::multiprecision::gmp_int, boost::multiprecision::et_off>;

/// A fraction of any size. The library returns every one in lowest terms.
using Rational =
    boost::multiprecision::number<boost::multiprecision::gmp_rational, boost::multiprecision::et_off>;

}  // namespace safesquares
