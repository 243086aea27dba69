/// What is selected: whole objects, parts of models, and faces.
#pragma once

#include "draw/draw_list.hpp"

#include <raypick/picking/select.hpp>

namespace raypick::editor {

enum class Paint { add, erase };

class Selection {
public:
    /// In the scene's order. An object is there whole or by its parts, never both.
    [[nodiscard]] const std::vector<draw::ObjectRef>& refs() const { return refs_; }
    [[nodiscard]] const std::vector<draw::SelectedFaces>& faces() const { return faces_; }
    /// Of faces and splats.
    [[nodiscard]] std::size_t face_count() const;
    [[nodiscard]] bool empty() const { return refs_.empty() && faces_.empty(); }
    [[nodiscard]] bool contains(const draw::ObjectRef& ref) const;

    void clear();
    void assign(const Scene& scene, const std::vector<Selected>& found, Level level);
    void toggle(const draw::ObjectRef& ref);
    void toggle(const Scene& scene, const SceneHit& hit, Level level);
    /// Adds the parts from `first` up to `end`, in place of their whole object.
    void add_parts(ObjectId object, std::uint32_t first, std::uint32_t end);
    /// Adds or removes the faces and splats among `found`. Whole objects and parts are no longer selected.
    void paint(const Scene& scene, const std::vector<Selected>& found, Paint paint);
    /// Drops what the scene no longer has, and returns whether there was any.
    bool prune(const Scene& scene);

private:
    std::vector<draw::ObjectRef> refs_;
    std::vector<draw::SelectedFaces> faces_;
};

/// Each is null for any other shape.
[[nodiscard]] const Mesh* mesh_of(const Scene& scene, ObjectId object, std::uint32_t part);
[[nodiscard]] const Splats* splats_of(const Scene& scene, ObjectId object, std::uint32_t part);

/// What a click at this level means: the part that was hit, if the object has several.
[[nodiscard]] draw::ObjectRef ref_of(const Scene& scene, const SceneHit& hit, Level level);

/// Printable.
[[nodiscard]] std::string name_of(const Scene& scene, const draw::ObjectRef& ref);

[[nodiscard]] Box merged(const std::optional<Box>& first, const Box& second);
[[nodiscard]] Vec3 center_of(const Box& box);

/// In world space. A plane stands for its point, and a scan for its subject.
[[nodiscard]] std::optional<Box> bounds_of(const Scene& scene, const Selection& selection);

} // namespace raypick::editor
