list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")

find_package(Multiprecision REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(TBB 2021 REQUIRED)
find_package(fmt 8 REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(CLI11 2 REQUIRED)
find_package(Threads REQUIRED)
