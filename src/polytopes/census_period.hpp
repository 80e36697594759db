// MOVED
#include "polytopes/rays.hpp"
