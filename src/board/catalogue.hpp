// MOVED
#include "board/piece.hpp"
