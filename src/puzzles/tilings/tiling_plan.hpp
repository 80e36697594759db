// MOVED
#include "puzzles/tilings.hpp"
