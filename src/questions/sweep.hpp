// MOVED
#include "questions/parameter_grid.hpp"
