#pragma once

#include <reprise/state/map.hpp>
#include <reprise/state/ring.hpp>
#include <reprise/state/set.hpp>
#include <reprise/state/string.hpp>
#include <reprise/state/vector.hpp>
