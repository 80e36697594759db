// MOVED
#include "base/text.hpp"
