/// How anything that is computed from a document knows that it is out of date.
#pragma once

#include <cstdint>
#include <optional>

namespace raypick::editor {

/// A count that only grows, undo included. It is compared with its own earlier value and nothing else.
using Revision = std::uint64_t;

/// One counter for each kind of change. A cache's key names those that its value depends on.
struct Revisions {
    /// The objects and the section planes.
    Revision objects = 0;
    Revision segment = 0;
    Revision poses = 0;
    /// The BVHs that were built after the load.
    Revision trees = 0;
    Revision selection = 0;

    /// All that a query can see, with and without the animations' poses.
    [[nodiscard]] Revision scene() const { return unposed_scene() + poses; }
    [[nodiscard]] Revision unposed_scene() const { return objects + trees; }
    /// All that can be undone.
    [[nodiscard]] Revision edits() const { return objects + segment; }
};

/// A value that is computed again only when its key has changed.
template <typename Key, typename Value>
class Cached {
public:
    template <typename Compute>
    const Value& get(const Key& key, const Compute& compute) {
        if (key_ != key) {
            value_ = compute();
            key_ = key;
        }
        return value_;
    }

private:
    std::optional<Key> key_;
    Value value_{};
};

} // namespace raypick::editor
