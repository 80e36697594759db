// MOVED
#include "puzzles/tours.hpp"
