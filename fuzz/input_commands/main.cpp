#include <reprise/core/text.hpp>

#include "../input_support/exercise.hpp"

// Reads the bytes as a command file, as one bare command (which reaches the language without JSON around it), and as
// a trace.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace reprise::input;
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    CommandFile bare;
    bare.commands.push_back({"bare", reprise::decode_text(bytes)});
    for (const reprise::Result<CommandList>& commands : {CommandList::parse(bytes), CommandList::compile(bare)}) {
        if (commands)
            exercise(*commands, bytes);
        else
            REPRISE_EXPECTS(!commands.error().text().empty(), "a failure has a cause");
    }
    static_cast<void>(parse_pad_trace(bytes, bare.buttons));
    return 0;
}
