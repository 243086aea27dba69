/// The tree of named records that an FBX file holds, in either its binary or its text form.
#pragma once

#include "io/import/allowance.hpp"
#include "io/import/binary.hpp"
#include "io/load_step.hpp"

#include <variant>
#include <vector>

namespace raypick::io::fbx {

/// Arrays are decoded only when asked for, since picking needs few of them.
struct BinaryArray {
    ScalarType type{};
    ByteOrder order = ByteOrder::little;
    std::uint32_t count = 0;
    bool is_deflated = false;
    std::string_view bytes{};
};

struct TextArray {
    std::uint64_t count = 0;
    std::string_view text{};
};

/// Strings and arrays are views of the file's bytes.
using Field = std::variant<std::int64_t, double, std::string_view, BinaryArray, TextArray>;

struct Record {
    std::string_view name{};
    std::vector<Field> fields{};
    std::vector<Record> children{};

    /// Returns the first child of that name, or else an empty record.
    [[nodiscard]] const Record& operator[](std::string_view child) const;
    [[nodiscard]] bool exists() const { return !name.empty(); }

    /// It is empty where the field is missing or no string.
    [[nodiscard]] std::string_view text(std::size_t field = 0) const;
    [[nodiscard]] std::optional<std::int64_t> integer(std::size_t field = 0) const;
    /// Throws `Error` for a field that is there but is no finite number.
    [[nodiscard]] std::optional<double> number(std::size_t field = 0) const;

    /// Decodes its array, which is empty for a missing record. Throws `Error` for a damaged one.
    [[nodiscard]] std::vector<double> numbers(Allowance& allowance) const;
    /// The same, but each must be finite.
    [[nodiscard]] std::vector<double> finite_numbers(Allowance& allowance) const;
    /// The same, but each must be a whole number of 32 bits.
    [[nodiscard]] std::vector<std::int32_t> integers(Allowance& allowance) const;
};

enum class Encoding { binary, text };

struct File {
    Encoding encoding = Encoding::binary;
    /// Such as 7400, for 7.4.
    std::int64_t version = 0;
    Record root{};
};

/// Each throws `Error` for a damaged file, or one of another version than 7.
[[nodiscard]] File parse_binary(std::string_view bytes, const LoadStep& step);
[[nodiscard]] File parse_text(std::string_view text, const LoadStep& step);

inline constexpr std::string_view binary_magic = "Kaydara FBX Binary";

/// Each throws `Error` for what no parser can take.
void check_version(std::int64_t version);
void check_depth(std::size_t depth);

} // namespace raypick::io::fbx
