// MOVED
#include "questions/limits.hpp"
