#pragma once

#include <string>
#include <string_view>

namespace reprise::studio {

/// The reverse of `decode_text`: `text` with the encoding, mark and line ends of the file `old_bytes`. The lines that
/// the old file has too keep their very bytes.
[[nodiscard]] std::string encode_like(std::string_view old_bytes, std::string_view text);

} // namespace reprise::studio
