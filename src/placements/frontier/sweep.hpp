// MOVED
#include "placements/frontier/transfer_matrix.hpp"
