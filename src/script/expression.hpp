#pragma once

#include "script/parser.hpp"
