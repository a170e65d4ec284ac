#pragma once

#include <reprise/debug/hit_shapes.hpp>
#include <reprise/debug/run.hpp>
#include <reprise/debug/shape.hpp>
#include <reprise/debug/stage_shapes.hpp>
#include <reprise/sim.hpp>
