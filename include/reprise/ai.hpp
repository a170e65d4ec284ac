#pragma once

#include <reprise/ai/builder.hpp>
#include <reprise/ai/controllers.hpp>
