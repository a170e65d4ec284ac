#pragma once

#include <reprise/core/codec.hpp>
#include <reprise/core/content.hpp>
#include <reprise/core/diagnostics.hpp>
#include <reprise/core/fields.hpp>
#include <reprise/core/files.hpp>
#include <reprise/core/fixed.hpp>
#include <reprise/core/hash.hpp>
#include <reprise/core/json.hpp>
#include <reprise/core/math.hpp>
#include <reprise/core/random.hpp>
#include <reprise/core/ranged.hpp>
#include <reprise/core/stored.hpp>
#include <reprise/core/text.hpp>
#include <reprise/core/type.hpp>
#include <reprise/core/value.hpp>
#include <reprise/core/vec.hpp>
