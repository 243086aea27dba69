/// Objects, and the top-level BVH over them.
#pragma once

#include <raypick/scene/object.hpp>

#include <memory>
#include <span>

namespace raypick {

namespace detail {
struct SceneData;
}

/// Every edit takes effect at once; there is nothing to commit. Queries may run on many threads at a time,
/// while an edit needs the scene to itself. Bad data or an unknown id throws `Error` and changes nothing.
class Scene {
public:
    Scene();
    Scene(const Scene& other);
    /// `other` may then only be assigned to or destroyed.
    Scene(Scene&& other) noexcept;
    Scene& operator=(const Scene& other);
    Scene& operator=(Scene&& other) noexcept;
    ~Scene();

    ObjectId add(Object object);
    ObjectId add(Shape shape, const Transform& transform = {});

    void remove(ObjectId id);

    /// Replaces an object, or brings a removed one back to its old id and place in the order, for undo.
    void put(ObjectId id, Object object);

    void set_transform(ObjectId id, const Transform& transform);
    /// Gives each object the transform in the same place. If one is refused, none is set.
    void set_transforms(std::span<const ObjectId> ids, std::span<const Transform> transforms);
    void set_visibility(ObjectId id, Visibility visibility);
    void set_role(ObjectId id, Role role);
    void set_part_transform(ObjectId id, std::uint32_t part, const Transform& transform);
    void set_part_pickable(ObjectId id, std::uint32_t part, bool pickable);
    /// Swaps in, say, a mesh that has gained its tree or new positions.
    void set_part_shape(ObjectId id, std::uint32_t part, Shape shape);
    /// Poses every mesh of an object that has a rig, as `Mesh::with_pose` would, but in place and with one
    /// copy of the joints for all. The morph weights go to each mesh that has targets. No other handle
    /// changes.
    void set_pose(ObjectId id, const Pose& pose);
    /// The same for some of its parts. With `part_transform`, it also gives each of them that transform.
    void set_pose(ObjectId id, const Pose& pose, const Indices& parts,
                  const std::optional<Transform>& part_transform = std::nullopt);
    /// Moves some of a mesh's vertices, as a sculpting brush does, at a cost that follows their number. A
    /// mesh that is shared is first copied, so no other handle, part or scene changes. A mesh of floats
    /// becomes one of doubles if the new positions need them.
    void move_vertices(ObjectId id, std::uint32_t part, const Indices& vertices, const Positions& to);

    /// Sections are clipping planes. Each cuts away all that is on the side its normal points to. What lies
    /// in the plane stays, and a cut is open: it has no cap.
    void set_sections(std::vector<Plane> planes);
    [[nodiscard]] std::span<const Plane> sections() const;

    [[nodiscard]] bool contains(ObjectId id) const;
    /// Valid until the object is removed or replaced.
    [[nodiscard]] const Object& object(ObjectId id) const;
    /// In the order of adding.
    [[nodiscard]] std::vector<ObjectId> ids() const;
    [[nodiscard]] std::size_t size() const;

    /// Around every object that has bounds, hidden ones too.
    [[nodiscard]] std::optional<Box> bounds() const;

    /// Not part of the interface.
    [[nodiscard]] const detail::SceneData& detail_data() const { return *data_; }

private:
    std::unique_ptr<detail::SceneData> data_;
};

/// The least box round every object, as `tight_bounds` gives it for one.
[[nodiscard]] std::optional<Box> tight_bounds(const Scene& scene);

} // namespace raypick
