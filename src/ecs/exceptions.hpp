#pragma once

#include "ecs/internal/exceptions.hpp"
