#pragma once

#include "sim/internal/match_start.hpp"
