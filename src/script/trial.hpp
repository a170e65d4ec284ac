#pragma once

#include "script/internal/trial.hpp"
