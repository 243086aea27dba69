#include "io/import/fbx/records.hpp"

#include "io/text.hpp"

#include <raypick/io/limits.hpp>

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace raypick::io::fbx {
namespace {

std::vector<double> decode(const BinaryArray& array, Allowance& allowance) {
    const std::uint64_t size = std::uint64_t{array.count} * array.type.bytes;
    // Deflate cannot pack more than this many bytes into one.
    constexpr std::uint64_t best_ratio = 1032;
    if (array.is_deflated ? size > best_ratio * array.bytes.size() : size != array.bytes.size())
        throw Error{fmt::format("its {} bytes cannot hold {} numbers", array.bytes.size(), array.count)};
    allowance.spend(array.count);
    std::string inflated(array.is_deflated ? static_cast<std::size_t>(size) : 0, '\0');
    if (auto length = static_cast<uLongf>(inflated.size());
        !inflated.empty() && (uncompress(reinterpret_cast<Bytef*>(inflated.data()), &length,
                                         reinterpret_cast<const Bytef*>(array.bytes.data()),
                                         static_cast<uLong>(array.bytes.size())) != Z_OK ||
                              length != size))
        throw Error{"its compressed data is damaged"};
    const char* data = array.is_deflated ? inflated.data() : array.bytes.data();
    std::vector<double> numbers(array.count);
    for (std::size_t i = 0; i < numbers.size(); ++i)
        numbers[i] = array.type.read(data + i * array.type.bytes, array.order);
    return numbers;
}

std::vector<double> decode(const TextArray& array, Allowance& allowance) {
    allowance.spend(array.text.size());
    const auto is_separator = [](char c) { return c == ',' || static_cast<unsigned char>(c) <= ' '; };
    std::vector<double> numbers;
    for (auto end = array.text.begin();;) {
        const auto start = std::find_if_not(end, array.text.end(), is_separator);
        if (start == array.text.end())
            break;
        end = std::find_if(start, array.text.end(), is_separator);
        const std::optional<double> number = to_coordinate({start, end});
        if (!number)
            throw Error{why_not_decimal({start, end})};
        numbers.push_back(*number);
    }
    if (numbers.size() != array.count)
        throw Error{fmt::format("it holds {} numbers, but says that it has {}", numbers.size(), array.count)};
    return numbers;
}

template <typename Type>
const Type* field_of(const Record& record, std::size_t field) {
    return field < record.fields.size() ? std::get_if<Type>(&record.fields[field]) : nullptr;
}

} // namespace

const Record& Record::operator[](std::string_view child) const {
    static const Record missing;
    const auto found = std::ranges::find(children, child, &Record::name);
    return found == children.end() ? missing : *found;
}

std::string_view Record::text(std::size_t field) const {
    const auto* value = field_of<std::string_view>(*this, field);
    return value == nullptr ? std::string_view{} : *value;
}

std::optional<std::int64_t> Record::integer(std::size_t field) const {
    const auto* value = field_of<std::int64_t>(*this, field);
    return value == nullptr ? std::nullopt : std::optional{*value};
}

std::optional<double> Record::number(std::size_t field) const {
    if (field >= fields.size())
        return std::nullopt;
    if (const auto* value = field_of<std::int64_t>(*this, field))
        return static_cast<double>(*value);
    if (const auto* value = field_of<double>(*this, field); value != nullptr && std::isfinite(*value))
        return *value;
    throw Error{
        fmt::format("{} holds something other than a finite number", in_quotes(name == "P" ? text() : name))};
}

std::vector<double> Record::numbers(Allowance& allowance) const {
    const auto decode_field = [&]() -> std::vector<double> {
        if (const auto* array = field_of<BinaryArray>(*this, 0))
            return decode(*array, allowance);
        if (const auto* array = field_of<TextArray>(*this, 0))
            return decode(*array, allowance);
        if (!fields.empty())
            throw Error{"it is no array"};
        return {};
    };
    return at_place([&] { return in_quotes(name); }, decode_field);
}

std::vector<double> Record::finite_numbers(Allowance& allowance) const {
    std::vector<double> values = numbers(allowance);
    if (!std::ranges::all_of(values, [](double value) { return std::isfinite(value); }))
        throw Error{fmt::format("{} holds a number that is not finite", in_quotes(name))};
    return values;
}

std::vector<std::int32_t> Record::integers(Allowance& allowance) const {
    std::vector<std::int32_t> values;
    for (const double value : numbers(allowance)) {
        // Text files write bit fields both with and without a sign.
        if (!(value >= std::numeric_limits<std::int32_t>::min() &&
              value <= std::numeric_limits<std::uint32_t>::max()) ||
            value != std::floor(value))
            throw Error{
                fmt::format("{} holds {}, where it needs a whole number of 32 bits", in_quotes(name), value)};
        values.push_back(static_cast<std::int32_t>(static_cast<std::int64_t>(value)));
    }
    return values;
}

void check_version(std::int64_t version) {
    if (version / 1000 != 7)
        throw Error{fmt::format(
            "it is FBX {}.{}, and raypick reads only FBX 7; export it again as FBX 2011 or later, or as glTF",
            version / 1000, version % 1000 / 100)};
}

void check_depth(std::size_t depth) {
    if (depth > limits::nesting)
        throw Error{fmt::format("its records nest deeper than the limit of {}", limits::nesting)};
}

} // namespace raypick::io::fbx
