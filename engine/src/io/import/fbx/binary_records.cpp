/// Follows the layout that the Blender Foundation published as "FBX binary file format specification" (2013).
#include "io/import/fbx/records.hpp"

#include <fmt/format.h>

namespace raypick::io::fbx {
namespace {

/// Arrays have the letters of their numbers in lower case.
std::optional<ScalarType> scalar_type(char letter) {
    switch (letter) {
    case 'B':
    case 'C':
    case 'Z':
        return ScalarType{ScalarKind::signed_integer, 1};
    case 'Y':
        return ScalarType{ScalarKind::signed_integer, 2};
    case 'I':
        return ScalarType{ScalarKind::signed_integer, 4};
    case 'L':
        return ScalarType{ScalarKind::signed_integer, 8};
    case 'F':
        return ScalarType{ScalarKind::floating, 4};
    case 'D':
        return ScalarType{ScalarKind::floating, 8};
    default:
        return std::nullopt;
    }
}

class BinaryParser {
public:
    BinaryParser(std::string_view bytes, const LoadStep& step)
        : bytes_{bytes}, end_{bytes.size()}, step_{&step} {}

    File parse() {
        take(binary_magic.size());
        if (take(4) != std::string_view{"  \0\x1A", 4})
            fail("its header has been changed, as copying it as text would");
        order_ = take_unsigned(1) == 1 ? ByteOrder::big : ByteOrder::little;
        File file{Encoding::binary, static_cast<std::int64_t>(take_unsigned(4))};
        check_version(file.version);
        offset_bytes_ = file.version >= 7500 ? 8 : 4;
        while (std::optional<Record> record = take_record(1))
            file.root.children.push_back(std::move(*record));
        return file;
    }

private:
    [[noreturn]] void fail(std::string_view cause) const {
        throw Error{fmt::format("at byte {}, {}; it is cut off or damaged", at_, cause)};
    }

    /// Every read comes through here, and stays within the record that holds it.
    std::string_view take(std::uint64_t size) {
        if (size > end_ - at_)
            fail(fmt::format("it needs {} bytes where only {} are left", size, end_ - at_));
        at_ += static_cast<std::size_t>(size);
        return bytes_.substr(at_ - static_cast<std::size_t>(size), static_cast<std::size_t>(size));
    }

    std::uint64_t take_unsigned(std::size_t size) { return unsigned_from(take(size), order_); }

    Field take_field() {
        const char letter = take(1).front();
        if (letter == 'S' || letter == 'R')
            return take(take_unsigned(4));
        if (letter == 'L') // A double would round an identifier.
            return static_cast<std::int64_t>(take_unsigned(8));
        if (const std::optional<ScalarType> type = scalar_type(letter)) {
            const double value = type->read(&take(type->bytes).front(), order_);
            return type->kind == ScalarKind::floating ? Field{value}
                                                      : Field{static_cast<std::int64_t>(value)};
        }
        const std::optional<ScalarType> type = scalar_type(static_cast<char>(letter - 'a' + 'A'));
        if (!type)
            fail("a field has no known type");
        const auto count = static_cast<std::uint32_t>(take_unsigned(4));
        const std::uint64_t encoding = take_unsigned(4);
        if (encoding > 1)
            fail("an array has no known encoding");
        return BinaryArray{*type, order_, count, encoding == 1, take(take_unsigned(4))};
    }

    /// Returns none for the record of zeros that ends a list.
    std::optional<Record> take_record(std::size_t depth) {
        check_depth(depth);
        if (++records_ % 4096 == 0)
            step_->report(at_, bytes_.size());
        const std::uint64_t end = take_unsigned(offset_bytes_);
        const std::uint64_t field_count = take_unsigned(offset_bytes_);
        take(offset_bytes_); // The size of the fields follows from reading them.
        Record record{take(take_unsigned(1))};
        if (end == 0 && record.name.empty())
            return std::nullopt;
        // Maya sometimes leaves out the end of a record that has no children.
        if (end != 0 && (end < at_ || end > end_))
            fail(fmt::format("a record claims to end at byte {}", end));
        const std::size_t outer_end = std::exchange(end_, end == 0 ? end_ : static_cast<std::size_t>(end));
        for (std::uint64_t i = 0; i < field_count; ++i)
            record.fields.push_back(take_field());
        while (at_ < end)
            if (std::optional<Record> child = take_record(depth + 1))
                record.children.push_back(std::move(*child));
        end_ = outer_end;
        return record;
    }

    std::string_view bytes_;
    std::size_t at_ = 0;
    std::size_t end_;
    const LoadStep* step_;
    ByteOrder order_ = ByteOrder::little;
    std::size_t offset_bytes_ = 4;
    std::size_t records_ = 0;
};

} // namespace

File parse_binary(std::string_view bytes, const LoadStep& step) {
    return BinaryParser{bytes, step}.parse();
}

} // namespace raypick::io::fbx
