#pragma once

#include <reprise/space/casts.hpp>
#include <reprise/space/grid.hpp>
#include <reprise/space/layers.hpp>
#include <reprise/space/overlap.hpp>
#include <reprise/space/shape_json.hpp>
#include <reprise/space/shapes.hpp>
