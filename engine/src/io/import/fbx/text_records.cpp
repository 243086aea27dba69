/// A record is `Name: field, field { children }`, and an array is `Name: *count { a: numbers }`.
#include "io/import/fbx/records.hpp"
#include "io/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace raypick::io::fbx {
namespace {

template <typename Integer>
std::optional<Integer> to_integer(std::string_view word) {
    Integer value{};
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    return error == std::errc{} && end == word.data() + word.size() ? std::optional{value} : std::nullopt;
}

/// A word that is no number, such as the `Y` of a flag, is a string.
Field field_from(std::string_view word) {
    if (const auto integer = to_integer<std::int64_t>(word))
        return *integer;
    if (const auto identifier = to_integer<std::uint64_t>(word))
        return static_cast<std::int64_t>(*identifier);
    const std::optional<double> number = to_number(word);
    return number ? Field{*number} : Field{word};
}

/// It is found before parsing, since older versions have another syntax.
std::int64_t stated_version(std::string_view text) {
    constexpr std::string_view key = "FBXVersion:";
    const std::size_t at = text.find(key);
    std::string_view rest = at == std::string_view::npos ? "" : text.substr(at + key.size());
    std::string_view line = take_line(rest);
    const auto version = to_integer<std::int64_t>(take_word(line));
    if (!version)
        throw Error{
            "it names no FBX version, so it is not FBX, or far older than the FBX 7 that raypick reads"};
    return *version;
}

class TextParser {
public:
    TextParser(std::string_view text, const LoadStep& step) : text_{text}, step_{&step} {}

    Record parse() {
        Record root;
        while (peek())
            root.children.push_back(take_record(1));
        return root;
    }

private:
    [[noreturn]] void fail(std::string_view cause) const {
        std::size_t line = 1;
        for (std::string_view before = text_.substr(0, at_ + 1); take_line(before), !before.empty();)
            ++line;
        throw Error{fmt::format("line {}: {}", line,
                                at_ < text_.size() ? cause : "it ends too soon; it may be cut off")};
    }

    /// Returns the next character after any blanks and comments.
    std::optional<char> peek() {
        while (at_ < text_.size() && (text_[at_] == ';' || static_cast<unsigned char>(text_[at_]) <= ' '))
            at_ = text_[at_] == ';' ? std::min(text_.find_first_of("\r\n", at_), text_.size()) : at_ + 1;
        return at_ < text_.size() ? std::optional{text_[at_]} : std::nullopt;
    }

    bool accept(char mark) {
        const bool is_next = peek() == mark;
        at_ += is_next ? 1 : 0;
        return is_next;
    }

    void expect(char mark) {
        if (!accept(mark))
            fail(fmt::format("a \"{}\" is missing", mark));
    }

    std::string_view take_until(char mark) {
        const std::size_t start = std::exchange(at_, std::min(text_.find(mark, at_), text_.size()));
        const std::string_view taken = text_.substr(start, at_ - start);
        expect(mark);
        return taken;
    }

    std::string_view take_bare_word() {
        peek();
        const std::size_t start = at_;
        while (at_ < text_.size() && static_cast<unsigned char>(text_[at_]) > ' ' &&
               std::string_view{",:;{}\""}.find(text_[at_]) == std::string_view::npos)
            ++at_;
        return text_.substr(start, at_ - start);
    }

    TextArray take_array() {
        const auto count = to_integer<std::uint64_t>(take_bare_word());
        if (!count)
            fail("an array needs its length");
        expect('{');
        if (!take_bare_word().empty())
            expect(':');
        return {*count, take_until('}')};
    }

    /// Returns none at a comma, a brace or the name of the next record.
    std::optional<Field> take_field() {
        if (accept('"'))
            return take_until('"');
        if (accept('*'))
            return take_array();
        const std::size_t start = at_;
        if (const std::string_view word = take_bare_word(); !word.empty() && peek() != ':')
            return field_from(word);
        at_ = start;
        return std::nullopt;
    }

    Record take_record(std::size_t depth) {
        check_depth(depth);
        if (++records_ % 4096 == 0)
            step_->report(at_, text_.size());
        Record record{take_bare_word()};
        if (record.name.empty())
            fail("a record needs a name");
        expect(':');
        do {
            if (const std::optional<Field> field = take_field())
                record.fields.push_back(*field);
        } while (accept(','));
        if (accept('{'))
            while (!accept('}'))
                record.children.push_back(take_record(depth + 1));
        return record;
    }

    std::string_view text_;
    std::size_t at_ = 0;
    const LoadStep* step_;
    std::size_t records_ = 0;
};

} // namespace

File parse_text(std::string_view text, const LoadStep& step) {
    refuse_utf16(text);
    const std::int64_t version = stated_version(text);
    check_version(version);
    return {Encoding::text, version, TextParser{without_byte_order_mark(text), step}.parse()};
}

} // namespace raypick::io::fbx
