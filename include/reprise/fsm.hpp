#pragma once

#include <reprise/ecs.hpp>
#include <reprise/fsm/builder.hpp>
#include <reprise/fsm/machines.hpp>
#include <reprise/fsm/standalone.hpp>
