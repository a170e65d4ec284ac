#pragma once

#include <reprise/script/graph.hpp>
#include <reprise/script/library.hpp>
#include <reprise/script/scripts.hpp>
