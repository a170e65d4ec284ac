#pragma once

#include <reprise/ecs.hpp>
#include <reprise/sim/recorder.hpp>
#include <reprise/sim/replay.hpp>
#include <reprise/sim/sync_test.hpp>
