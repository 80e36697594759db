// MOVED
#include "questions/notation.hpp"
