// The least that any exact answer costs: one gcd of its reduced parts, and the digits of both, on one thread.
// Reads a fraction from stdin, and prints the seconds.
#include <gmp.h>

#include <chrono>
#include <iostream>
#include <string>

int main() {
  std::string text;
  mpq_t fraction;
  mpq_init(fraction);
  if (!(std::cin >> text) || mpq_set_str(fraction, text.c_str(), 10) != 0) {
    std::cerr << "floor: give a fraction on stdin\n";
    return 2;
  }
  mpz_t common;
  mpz_init(common);
  text.resize(text.size() + 2);

  const auto start = std::chrono::steady_clock::now();
  mpz_gcd(common, mpq_numref(fraction), mpq_denref(fraction));
  mpz_get_str(text.data(), 10, mpq_numref(fraction));
  mpz_get_str(text.data(), 10, mpq_denref(fraction));
  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;

  if (mpz_cmp_ui(common, 1) != 0) {
    std::cerr << "floor: the fraction is not in lowest terms\n";
    return 1;
  }
  std::cout << seconds.count() << '\n';
}
