// The templates that this module's headers declare as compiled, so that games need not instantiate them.
#include <reprise/core/detail/payload.hpp>
#include <reprise/core/random.hpp>
#include <reprise/core/vec.hpp>

namespace reprise {

template const Type& type_of<bool>();
template const Type& type_of<char>();
template const Type& type_of<std::int8_t>();
template const Type& type_of<std::int16_t>();
template const Type& type_of<std::int32_t>();
template const Type& type_of<std::int64_t>();
template const Type& type_of<std::uint8_t>();
template const Type& type_of<std::uint16_t>();
template const Type& type_of<std::uint32_t>();
template const Type& type_of<std::uint64_t>();
template const Type& type_of<float>();
template const Type& type_of<double>();
template const Type& type_of<Fixed>();
template const Type& type_of<std::string>();
template const Type& type_of<RandomGenerator>();
template const Type& type_of<Vec2>();
template const Type& type_of<Vec3>();
template const Type& type_of<detail::Payload>();

} // namespace reprise
