/// Indexes the records of a STEP file (ISO 10303-21), in which IFC is written, so that some can be replaced.
#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace raypick::io::ifc {

/// Such as `#12=IFCDIRECTION((0.,0.,1.))`. One that is not there has no type and no arguments.
struct Record {
    std::string_view id{};
    /// In capitals.
    std::string_view type{};
    /// With their parentheses.
    std::string_view arguments{};

    /// Returns nothing past the last. It parses them each time.
    [[nodiscard]] std::string_view operator[](std::size_t index) const;
};

class StepFile {
public:
    /// Throws `Error` if the text is cut off or is no STEP file.
    explicit StepFile(std::string_view text);

    /// In capitals, such as `IFC2X3`.
    [[nodiscard]] const std::string& schema() const { return schema_; }
    /// In the file's order.
    [[nodiscard]] const std::vector<Record>& records() const { return records_; }
    /// Takes a reference such as `#12`.
    [[nodiscard]] Record operator[](std::string_view id) const;

    /// Each takes what follows the `=`. `add` returns the new record's id.
    std::string_view add(std::string_view definition);
    void replace(std::string_view id, std::string_view definition);

    /// Has a record on each line and no comments, as Assimp needs.
    [[nodiscard]] std::string text() const;

private:
    Record keep(std::string statement);

    /// The records are views of these.
    std::deque<std::string> statements_;
    std::string schema_;
    std::vector<Record> records_;
    std::unordered_map<std::string_view, std::size_t> indices_;
    std::size_t last_number_ = 0;
};

/// Splits a list such as `(#1,(2.,3.),'a,b')`, or the value in a type such as `IFCREAL(2.)`.
[[nodiscard]] std::vector<std::string_view> items_of(std::string_view list);

/// Returns the ids that the arguments hold at any depth.
[[nodiscard]] std::vector<std::string_view> references_in(std::string_view arguments);

} // namespace raypick::io::ifc
