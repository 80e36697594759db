// MOVED
#include "expectation/mean.hpp"
