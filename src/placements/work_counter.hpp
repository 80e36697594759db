// MOVED
#include "placements/backtracking.hpp"
