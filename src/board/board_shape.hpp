// MOVED
#include "board/board.hpp"
