#pragma once

#include <reprise/core/math.hpp>
#include <reprise/core/ranged.hpp>
#include <reprise/core/vec.hpp>
#include <reprise/ecs/group.hpp>
#include <reprise/ecs/parallel_loop.hpp>
#include <reprise/ecs/players.hpp>
#include <reprise/ecs/resources.hpp>
#include <reprise/ecs/world.hpp>
#include <reprise/state.hpp>
