// MOVED
#include "questions/question.hpp"
