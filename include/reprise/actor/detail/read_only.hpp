#pragma once

namespace reprise::actor::detail {
template <class T>
struct Mutates;
}
