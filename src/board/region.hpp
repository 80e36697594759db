// MOVED
#include "puzzles/cells.hpp"
