#pragma once

#include "input/internal/trace_words.hpp"
