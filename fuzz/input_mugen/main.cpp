#include "../input_support/exercise.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace reprise::input;
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    if (reprise::Result<CommandFile> file = parse_mugen(bytes)) {
        const reprise::Result<CommandList> commands = CommandList::compile(std::move(*file));
        REPRISE_EXPECTS(commands.has_value(), "whatever was not skipped must compile");
        exercise(*commands, bytes);
    }
    return 0;
}
