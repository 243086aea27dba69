#include "io/json_tree.hpp"

#include "io/text.hpp"

#include <raypick/io/limits.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <istream>
#include <streambuf>
#include <vector>

namespace raypick::io {
namespace {

/// Lets the builder see how far the parser has read.
class JsonSource : public std::streambuf {
public:
    explicit JsonSource(std::string_view text) {
        char* const first = const_cast<char*>(text.data()); // only ever read
        setg(first, first, first + text.size());
    }

    /// Returns the offset of the last character read.
    [[nodiscard]] std::size_t offset() const { return gptr() == eback() ? 0 : gptr() - eback() - 1; }
};

/// Strips the parser's message of its code, its position and the token, which may be the whole file.
std::string syntax_cause(std::string_view message, std::string_view token) {
    const std::size_t dash = message.find(" - ");
    message.remove_prefix(dash == std::string_view::npos ? message.find("] ") + 2 : dash + 3);
    if (message.starts_with("unexpected end of input"))
        return "the text ends before its JSON does";
    if (message.starts_with("number overflow"))
        return fmt::format("the number {} is too large", in_quotes(token));
    if (message.starts_with("unexpected ']'; expected '['") ||
        message.starts_with("unexpected '}'; expected s"))
        return "JSON allows no comma before a closing bracket";
    if (message.starts_with("invalid string: ill-formed UTF-8"))
        return "the text is not UTF-8; save it as UTF-8";
    if (message.starts_with("invalid string: forbidden character after backslash"))
        return "a backslash in JSON must be doubled; in a path, write / instead";
    return fmt::format("not JSON: {}", message.substr(0, message.find("; last read")));
}

/// Takes nlohmann/json's SAX events.
class JsonBuilder {
public:
    explicit JsonBuilder(std::string_view text) : source_{text}, tree_{text, {}, {}} {}

    JsonTree build() {
        std::istream stream{&source_};
        nlohmann::json::sax_parse(stream, this, nlohmann::json::input_format_t::json, true, true);
        // The parser takes a NUL for the end.
        if (tree_.text.find_first_not_of('\0', source_.offset() + 1) != std::string_view::npos)
            fail("not JSON: a NUL byte");
        return std::move(tree_);
    }

    bool null() { return add(JsonKind::null); }
    bool boolean(bool value) { return add(value ? JsonKind::yes : JsonKind::no); }
    bool number_integer(std::int64_t value) { return number_float(static_cast<double>(value), {}); }
    bool number_unsigned(std::uint64_t value) { return number_float(static_cast<double>(value), {}); }
    bool binary(const nlohmann::json::binary_t&) { return null(); }
    bool key(const std::string& text) { return string(text); }
    bool start_object(std::size_t) { return open(JsonKind::object); }
    bool start_array(std::size_t) { return open(JsonKind::array); }
    bool end_object() { return end_array(); }

    bool number_float(double value, const std::string&) {
        add(JsonKind::number);
        tree_.nodes.back().number = value;
        return true;
    }

    bool string(const std::string& text) {
        add(JsonKind::string);
        tree_.strings += text;
        tree_.nodes.back().extent = {narrow(text.size()), narrow(tree_.strings.size())};
        return true;
    }

    bool end_array() {
        open_.back()->extent.end = narrow(tree_.nodes.size());
        open_.pop_back();
        return true;
    }

    bool parse_error(std::size_t, const std::string& token, const std::exception& error) {
        fail(syntax_cause(error.what(), token));
    }

private:
    static std::uint32_t narrow(std::size_t value) { return static_cast<std::uint32_t>(value); }

    [[noreturn]] void fail(const std::string& cause) const {
        const std::size_t offset = source_.offset();
        const std::size_t line_start = tree_.text.substr(0, offset).find_last_of("\r\n") + 1;
        throw Error{fmt::format("line {}, column {}: {}", line_at(tree_.text, offset),
                                offset - line_start + 1, cause)};
    }

    bool add(JsonKind kind) {
        if (!open_.empty())
            ++open_.back()->extent.size;
        JsonNode& node = tree_.nodes.emplace_back();
        node.kind = kind;
        node.text_offset = narrow(source_.offset());
        return true;
    }

    bool open(JsonKind kind) {
        if (open_.size() == limits::nesting)
            fail(fmt::format("nesting is deeper than the limit of {}", limits::nesting));
        add(kind);
        open_.push_back(&tree_.nodes.back());
        return true;
    }

    JsonSource source_;
    JsonTree tree_;
    std::vector<JsonNode*> open_;
};

} // namespace

JsonTree parse_json(std::string_view text) {
    return JsonBuilder{text}.build();
}

bool has_json_comment(std::string_view text) {
    bool in_string = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '"')
            in_string = !in_string;
        else if (in_string && text[i] == '\\')
            ++i;
        else if (!in_string && text[i] == '/')
            return true;
    }
    return false;
}

std::size_t line_at(std::string_view text, std::size_t offset) {
    std::string_view rest = text;
    std::size_t line = 0;
    do {
        take_line(rest);
        ++line;
    } while (!rest.empty() && text.size() - rest.size() <= offset);
    return line;
}

} // namespace raypick::io
