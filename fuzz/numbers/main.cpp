#include <reprise/core/fixed.hpp>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using reprise::Fixed;
    const auto number = Fixed::parse({reinterpret_cast<const char*>(data), size});
    if (number)
        REPRISE_EXPECTS(Fixed::parse(to_string(*number)) == *number, "a printed number must read back the same");
    return 0;
}
