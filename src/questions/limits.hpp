// MOVED
#pragma once
#include "questions/catalogue.hpp"
