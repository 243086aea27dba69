/// Builds a flat JSON DOM from nlohmann/json's SAX events. Unlike that library's own, it keeps text offsets.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>

namespace raypick::io {

enum class JsonKind : std::uint8_t { null, yes, no, number, string, array, object };

/// Values stand in the order of the text. In an object, a string stands before each value as its key.
struct JsonNode {
    /// Where a string lies in `JsonTree::strings`; for a container, its count and the node after its last.
    struct Extent {
        std::uint32_t size;
        std::uint32_t end;
    };

    JsonKind kind = JsonKind::null;
    std::uint32_t text_offset = 0;
    union {
        double number;
        Extent extent{};
    };
};

struct JsonTree {
    std::string_view text;
    std::deque<JsonNode> nodes;
    std::string strings;
};

/// Comments are allowed. Throws `Error` with the line and the cause. The tree refers to `text`.
[[nodiscard]] JsonTree parse_json(std::string_view text);

/// Whether the text, as far as it is JSON, holds a comment.
[[nodiscard]] bool has_json_comment(std::string_view text);

/// Returns the number of the line that holds the offset, counted from 1.
[[nodiscard]] std::size_t line_at(std::string_view text, std::size_t offset);

} // namespace raypick::io
