#pragma once

#include <reprise/harness/program.hpp>
