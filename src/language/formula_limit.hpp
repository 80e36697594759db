// MOVED
#include "language/asymptotic.hpp"
