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
