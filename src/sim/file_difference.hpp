#pragma once

#include "sim/internal/files.hpp"
