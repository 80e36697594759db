// MOVED
#include "placements/count/schedule.hpp"
