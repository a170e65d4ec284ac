#pragma once

#include <reprise/core/diagnostics.hpp>

// The page edits Unicode text with `\n` line ends, and a file may differ from that: it may have a byte-order mark, be
// UTF-16, or end its lines otherwise. A MUGEN file may also hold bytes of an unknown code page, such as Shift-JIS. The
// page gets each of those as a stand-in, the private-use character U+F700 + byte, so the bytes go wherever an edit
// moves their text, and nobody has to guess what they mean.
namespace reprise::studio {

/// The text that the page edits. Fails as `parse_text` does, but a MUGEN file may hold any bytes.
[[nodiscard]] Result<std::string> editable_text(std::string_view bytes, std::string_view name);

/// The page's `text` as the library should read it: if it is a MUGEN file, with its bytes in place of the stand-ins.
[[nodiscard]] std::string loadable_text(const std::string& text);

/// The file to save when the page has changed the text of `old_bytes` to `text`. What the edit did not touch keeps its
/// bytes. Fails if the old file or the new one cannot be read as text.
[[nodiscard]] Result<std::string> edited_bytes(std::string_view old_bytes, std::string_view text,
                                               std::string_view name);

} // namespace reprise::studio
