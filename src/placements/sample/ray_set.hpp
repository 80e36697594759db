// MOVED
#include "board/move_set.hpp"
