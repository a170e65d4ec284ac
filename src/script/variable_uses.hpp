#pragma once

#include "script/internal/variable_uses.hpp"
