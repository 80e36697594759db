// MOVED
#include "questions/sheets/errors.hpp"
