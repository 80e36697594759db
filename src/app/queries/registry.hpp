// MOVED
#include "app/queries/command.hpp"
