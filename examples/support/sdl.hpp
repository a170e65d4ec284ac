#pragma once

// SDL would bring in every x86 intrinsic, which no example uses and each file would have to parse.
#define SDL_DISABLE_IMMINTRIN_H
#include <SDL.h>
