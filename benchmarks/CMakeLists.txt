find_package(benchmark REQUIRED)

add_executable(kernels)
safesquares_configure(kernels)
safesquares_add_folders(kernels kernels)
target_link_libraries(kernels PRIVATE safesquares benchmark::benchmark_main)

add_executable(floor floor.cpp)
target_link_libraries(floor PRIVATE Multiprecision::gmp)

# The peer gets every advantage: it is tuned to this processor, and the program is not.
find_library(GMPXX_LIBRARY gmpxx REQUIRED)
add_executable(plain peers/plain.cpp)
target_compile_options(plain PRIVATE -O3 -march=native)
target_link_libraries(plain PRIVATE "${GMPXX_LIBRARY}" Multiprecision::gmp)

# Terse baselines, which the linter does not see.
foreach(peer IN ITEMS runs simulate tours transfer)
  add_executable(${peer} peers/${peer}.cpp)
  target_compile_features(${peer} PRIVATE cxx_std_20)
  target_compile_options(${peer} PRIVATE -O3 -march=native)
  set_target_properties(${peer} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endforeach()

add_executable(estimates estimates.cpp)
safesquares_configure(estimates)
target_link_libraries(estimates PRIVATE safesquares)
