#pragma once

#include <gmock/gmock.h>

#include "support/scripted.hpp"

namespace ecs_fixture {

using namespace reprise;
using reprise::test_support::ScriptedWorld;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Armour {
    int value = 0;
};
REPRISE_FIELDS(Armour, value);

struct Bag {
    Vector<String> items;
};
REPRISE_FIELDS(Bag, items);

struct Cursed {};
REPRISE_FIELDS(Cursed);

} // namespace ecs_fixture
