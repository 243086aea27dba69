/// What is selected: whole objects, parts of models, and faces.
#pragma once

#include "editor/draw_list.hpp"

#include <raypick/picking/select.hpp>

namespace raypick::editor {

class Selection {
public:
    /// In the scene's order. An object is there whole or by its parts, never both.
    [[nodiscard]] const std::vector<Target>& targets() const { return targets_; }
    [[nodiscard]] const std::vector<SelectedFaces>& faces() const { return faces_; }
    [[nodiscard]] std::size_t face_count() const;
    [[nodiscard]] bool empty() const { return targets_.empty() && faces_.empty(); }
    [[nodiscard]] bool contains(const Target& target) const;
    /// Grows with every change.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    void clear();
    void assign(const Scene& scene, const std::vector<Selected>& found, Level level);
    void toggle(const Target& target);
    void toggle(const Scene& scene, const SceneHit& hit, Level level);
    /// Drops what the scene no longer has.
    void prune(const Scene& scene);

private:
    std::vector<Target> targets_;
    std::vector<SelectedFaces> faces_;
    std::uint64_t revision_ = 0;
};

/// What a click at this level means: the part that was hit, if the object has several.
[[nodiscard]] Target target_of(const Scene& scene, const SceneHit& hit, Level level);

/// Printable.
[[nodiscard]] std::string name_of(const Scene& scene, const Target& target);

[[nodiscard]] Box merged(const std::optional<Box>& first, const Box& second);
[[nodiscard]] Vec3 center_of(const Box& box);

/// In world space. A plane stands for its point.
[[nodiscard]] std::optional<Box> bounds_of(const Scene& scene, const Selection& selection);

} // namespace raypick::editor
