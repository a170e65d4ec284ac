#pragma once

#include <reprise/nav/budget.hpp>
#include <reprise/nav/doors.hpp>
#include <reprise/nav/flow.hpp>
#include <reprise/nav/graph.hpp>
#include <reprise/nav/map.hpp>
#include <reprise/nav/orders.hpp>
#include <reprise/nav/seeker.hpp>
#include <reprise/nav/stage.hpp>
#include <reprise/nav/system.hpp>
#include <reprise/nav/tiles.hpp>
