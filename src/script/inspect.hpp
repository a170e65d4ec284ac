#pragma once

#include "script/internal/inspect.hpp"
