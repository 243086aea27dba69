/// Reads a PLY file's header and entries. What the entries mean is up to the caller.
#pragma once

#include "io/files.hpp"
#include "io/import/binary.hpp"
#include "io/import/text_lines.hpp"

#include <array>

namespace raypick::io {

/// What a property is read as, which decides the words that a text file may have for it.
enum class PlyUse {
    none,
    index,      ///< a vertex number, which goes to `PlyEntry::indices`
    coordinate, ///< a number or NaN
    unbounded,  ///< a number, NaN or an infinity
    attribute,  ///< any word; one that is not a number reads as 0
    color,      ///< an attribute whose integers are scaled to between 0 and 1
};

struct PlyProperty {
    std::string name;
    /// Only a list has one.
    std::optional<ScalarType> count_type{};
    ScalarType type{};
    PlyUse use = PlyUse::none;
    /// Its place in `PlyEntry::values`.
    std::size_t slot = 0;
};

struct PlyElement {
    std::string name;
    std::uint64_t count = 0;
    std::vector<PlyProperty> properties{};

    /// Finds a property that is not a list.
    [[nodiscard]] const PlyProperty* find(std::string_view property) const;
    /// Has that property read into the slot. Returns false if there is none.
    bool assign(std::string_view property, PlyUse use, std::size_t slot);
};

struct PlyEntry {
    std::array<double, 18> values{};
    std::vector<std::uint32_t> indices{};
};

/// A binary file is streamed, so the properties that are not used take no memory.
class PlyFile {
public:
    using Visitor = std::function<void(const PlyEntry&)>;

    /// The caller assigns the properties that it wants, and then reads every element in turn.
    std::vector<PlyElement> elements;

    PlyFile(const std::filesystem::path& path, const LoadStep& step);

    /// Throws `Error` if the file ends early.
    void read(const PlyElement& element, const Visitor& visit);
    /// Throws `Error` if more follows the last element.
    void finish();

    /// The element's count, or less if the file is too short for that. It is safe to reserve as many.
    [[nodiscard]] std::size_t most_entries(const PlyElement& element) const;

private:
    void read_header();
    /// It is false at the end of the file.
    bool read_entry(const PlyElement& element, PlyEntry& entry);
    /// The caller has checked that a binary file holds the value.
    double next(ScalarType type, PlyUse use);
    /// The quick way for binary entries that have no list.
    void read_rows(const PlyElement& element, const Visitor& visit);
    void report(std::uint64_t entry) const;

    LoadStep step_;
    FileStream stream_;
    /// The whole of a text file.
    std::string text_;
    TextLines lines_;
    /// A text file has none.
    std::optional<ByteOrder> order_;
};

} // namespace raypick::io
