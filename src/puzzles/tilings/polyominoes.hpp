// MOVED
#include "puzzles/polyominoes.hpp"
