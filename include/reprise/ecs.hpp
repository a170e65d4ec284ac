#pragma once

#include <reprise/ecs/group.hpp>
#include <reprise/ecs/parallel_loop.hpp>
#include <reprise/ecs/players.hpp>
#include <reprise/ecs/profile.hpp>
#include <reprise/ecs/resources.hpp>
#include <reprise/ecs/world.hpp>
#include <reprise/state.hpp>
