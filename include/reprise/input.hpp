#pragma once

#include <reprise/input/analog_stick.hpp>
#include <reprise/input/command_file.hpp>
#include <reprise/input/commands.hpp>
#include <reprise/input/controller.hpp>
#include <reprise/input/explain.hpp>
#include <reprise/input/pad.hpp>
#include <reprise/input/reader.hpp>
#include <reprise/input/trace.hpp>
