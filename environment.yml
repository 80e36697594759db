# Builds and tests safesquares without root. On macOS, put clangxx>=19 in place of gxx=15.
name: safesquares
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx=15
  - cmake=4
  - ninja
  - pkg-config
  - cli11
  - fmt=12
  - gmp
  - icu
  - libboost-devel=1.91
  - mpfi
  - mpfr
  - nlohmann_json
  - tbb-devel
  - gtest
