/// Reads typed values out of a glTF file's JSON, and names the key of one that does not fit.
#pragma once

#include "io/json_tree.hpp"

#include <raypick/error.hpp>

#include <map>
#include <span>
#include <vector>

namespace raypick::io {

/// Its message starts with the whole path to a value, so `at_place` adds nothing to it.
struct GltfJsonError : Error {
    using Error::Error;
};

/// Indexes a tree, so that an item is found at once, and a member by binary search.
struct GltfJson {
    struct Entry {
        std::uint32_t node = 0;
        std::uint32_t parent = 0;
        std::uint32_t first_child = 0;
        std::uint32_t end_child = 0;
    };

    explicit GltfJson(JsonTree parsed);

    [[nodiscard]] std::string_view string_at(std::uint32_t node) const;
    [[nodiscard]] std::string_view key_of(const Entry& member) const { return string_at(member.node - 1); }

    /// Its `text` is not read.
    JsonTree tree;
    /// The root is first. A container's children stand together, and an object's in the order of their keys.
    std::vector<Entry> entries;
};

/// A value, or none where a key is left out or null. None has no members and no items, and reads as `usual`.
/// A value of another type than is asked for throws `GltfJsonError`.
class GltfValue {
public:
    explicit GltfValue(const GltfJson& json) : GltfValue{&json, json.entries.data()} {}

    explicit operator bool() const { return entry_ != nullptr; }
    [[nodiscard]] bool is(JsonKind kind) const { return entry_ != nullptr && node().kind == kind; }

    [[nodiscard]] GltfValue operator[](std::string_view key) const;
    [[nodiscard]] GltfValue required(std::string_view key) const;
    [[nodiscard]] GltfValue extension(std::string_view name) const { return (*this)["extensions"][name]; }
    [[nodiscard]] std::vector<std::string_view> keys() const;
    /// Returns the members of an object of indices, such as a primitive's attributes.
    [[nodiscard]] std::map<std::string, std::uint32_t> named_indices() const;

    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] std::vector<GltfValue> items() const;
    /// Throws `Error` for an index past the end of the list. `kind` names its items.
    [[nodiscard]] GltfValue at(std::uint32_t index, std::string_view kind) const;
    [[nodiscard]] std::vector<double> numbers() const;
    /// The list must be as long as `usual`.
    [[nodiscard]] std::vector<double> numbers_or(std::initializer_list<double> usual) const;

    [[nodiscard]] bool boolean(bool usual = false) const;
    [[nodiscard]] double number(double usual = 0) const;
    [[nodiscard]] std::uint32_t whole(std::uint32_t usual = 0) const;
    [[nodiscard]] std::string_view text(std::string_view usual = {}) const;

private:
    GltfValue(const GltfJson* json, const GltfJson::Entry* entry) : json_{json}, entry_{entry} {}

    [[nodiscard]] const JsonNode& node() const { return json_->tree.nodes[entry_->node]; }
    [[nodiscard]] std::span<const GltfJson::Entry> children(JsonKind kind) const;
    /// Such as `nodes[2].scale`.
    [[nodiscard]] std::string path() const;
    void expect(bool holds, std::string_view wanted) const;

    const GltfJson* json_;
    const GltfJson::Entry* entry_;
};

/// Returns an index that lies within a list of this size, or throws `Error`.
[[nodiscard]] std::uint32_t checked_index(std::uint32_t index, std::size_t size, std::string_view kind);

} // namespace raypick::io
