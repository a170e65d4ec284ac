#pragma once

#include <reprise/actor/controller.hpp>
#include <reprise/actor/player.hpp>
#include <reprise/actor/system.hpp>
#include <reprise/fsm.hpp>
