#pragma once

#include <reprise/actor/brain.hpp>
#include <reprise/actor/controller.hpp>
#include <reprise/actor/cutscene.hpp>
#include <reprise/actor/ghost.hpp>
#include <reprise/actor/player.hpp>
#include <reprise/actor/remote.hpp>
#include <reprise/actor/system.hpp>
#include <reprise/fsm.hpp>
