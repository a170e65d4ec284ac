#pragma once

#include <reprise/space/casts.hpp>
#include <reprise/space/grid.hpp>
#include <reprise/space/hit_system.hpp>
#include <reprise/space/hits.hpp>
#include <reprise/space/layers.hpp>
#include <reprise/space/mover.hpp>
#include <reprise/space/mover_system.hpp>
#include <reprise/space/overlap.hpp>
#include <reprise/space/sensors.hpp>
#include <reprise/space/shape_json.hpp>
#include <reprise/space/shapes.hpp>
#include <reprise/space/stage.hpp>
#include <reprise/space/tiled.hpp>
