// MOVED
#include "base/deadline.hpp"
