/// What there is to say about one object or part: its size, its triangles, its material and its sides.
#pragma once

#include "editor/document/editable_scene.hpp"

namespace raypick::editor {

struct Summary {
    /// In world units, along its own axes, so that turning it changes nothing. A plane or a billboard has
    /// none.
    std::optional<Vec3> size;
    /// Such as "9,216 triangles" or "an exact sphere".
    std::string contents;
    /// Such as "leaf, textured, cut out by alpha". It is printable.
    std::string material;
    /// As the materials have it. It is empty for what is not a mesh.
    std::string sides;
};

enum class Posing { still, playing };

/// Keeps the last answer, since measuring a posed mesh or several parts reads every vertex.
class Summarizer {
public:
    /// While an animation plays, the size stays that of one pose.
    [[nodiscard]] Summary of(const EditableScene& document, const draw::ObjectRef& ref, Posing posing);

private:
    struct Key {
        draw::ObjectRef ref;
        std::shared_ptr<const io::Geometry> geometry;
        std::optional<Revision> poses;

        friend bool operator==(const Key&, const Key&) = default;
    };

    Cached<Key, Summary> unscaled_;
};

} // namespace raypick::editor
