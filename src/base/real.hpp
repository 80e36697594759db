// MOVED
#include "base/value.hpp"
