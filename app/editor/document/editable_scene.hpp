/// A scene that can be edited, undone and saved.
#pragma once

#include "draw/draw_list.hpp"
#include "editor/document/parameter.hpp"
#include "editor/document/revisions.hpp"

#include <raypick/io/parts.hpp>
#include <raypick/io/trees.hpp>

#include <map>
#include <memory>

namespace raypick::editor {

/// An object as a file says it. Its geometry is shared, so that a drag and an undo step copy little.
struct Item {
    std::string name;
    std::shared_ptr<const io::Geometry> geometry;
    io::Placement placement{};
    std::optional<io::Color> color{};
    Visibility visibility{};
    io::UnknownKeys unknown_keys{};
    Role role = Role::solid;
};

/// Null for any other shape.
[[nodiscard]] inline const Billboard* billboard_of(const Item& item) {
    return std::get_if<Billboard>(item.geometry.get());
}

/// Keeps a document and its scene in step. Edits gather in an open step until `commit` or `cancel`. One that
/// throws `Error` changes nothing.
class EditableScene {
public:
    explicit EditableScene(io::LoadedScene loaded);

    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const Item& item(ObjectId id) const { return entries_.at(id).item; }
    [[nodiscard]] draw::Color color_of(ObjectId id, std::uint32_t part) const;
    /// Null for what is not a model.
    [[nodiscard]] const io::Model* model(ObjectId id) const { return entries_.at(id).model.get(); }
    /// Null for a part that has only a color.
    [[nodiscard]] std::shared_ptr<const io::Appearance> appearance_of(ObjectId id, std::uint32_t part) const;
    /// Null unless the model's animation changes the part's material. Valid until the next edit or pose.
    [[nodiscard]] const io::MaterialPose* material_pose_of(ObjectId id, std::uint32_t part) const;
    /// As `Scene::bounds`, but tight round what is posed, and round the subject of a scan.
    [[nodiscard]] std::optional<Box> drawn_bounds() const;
    /// In the scene's order. Valid until the next edit.
    [[nodiscard]] const std::vector<ObjectId>& ids() const { return index().all; }
    [[nodiscard]] const std::vector<ObjectId>& planes() const { return index().planes; }
    /// The models that have animations.
    [[nodiscard]] const std::vector<ObjectId>& animated() const { return index().animated; }
    [[nodiscard]] const std::vector<draw::ObjectRef>& splat_parts() const { return index().splat_parts; }
    [[nodiscard]] std::size_t splat_count() const { return index().splats; }
    [[nodiscard]] std::size_t triangle_count() const { return index().triangles; }
    [[nodiscard]] bool has_lines_or_points() const { return index().has_lines_or_points; }
    [[nodiscard]] const std::optional<Segment>& segment() const { return header_.ray; }
    [[nodiscard]] const io::ModelCache& cache() const { return cache_; }
    /// Where the relative paths of models start.
    [[nodiscard]] const std::filesystem::path& folder() const { return header_.folder; }

    [[nodiscard]] const Revisions& revisions() const { return revisions_; }

    ObjectId add(Item item);
    void replace(ObjectId id, Item item);
    void remove(ObjectId id);
    void set_segment(const std::optional<Segment>& segment);
    /// One edit changes planes, appends some or removes one.
    void set_sections(std::vector<Plane> sections);

    /// Like the camera, a model's animation and time are saved, but they are no edit and are not undone.
    [[nodiscard]] io::Playback playback(ObjectId id) const;
    void set_playback(ObjectId id, const io::Playback& playback);

    /// From now on, changes to these are undone with the scene's. What they point to must outlive their use.
    void track(const std::vector<Parameter>& parameters);
    /// Makes the present state the one that Undo stops at.
    void clear_history();

    void commit();
    void cancel();
    [[nodiscard]] bool can_undo() const { return !done_.empty() || has_open_edits(); }
    [[nodiscard]] bool can_redo() const { return !undone_.empty() && !has_open_edits(); }
    /// Each returns whether there was a step to take.
    bool undo();
    bool redo();

    /// Whether anything, or anything but the segment, differs from what was loaded or last saved.
    [[nodiscard]] bool modified() const;
    [[nodiscard]] bool scene_modified() const;
    void mark_saved();
    /// With the camera that was loaded.
    [[nodiscard]] io::Document to_document() const;

    void install(const io::Trees& trees);
    /// Gives a part of a model's file these splats, which have a BVH, in every object now and after an edit.
    void install(const std::string& file, std::uint32_t part, const Splats& with_tree);

protected:
    Revisions& mutable_revisions() { return revisions_; }
    io::ModelCache& mutable_cache() { return cache_; }

private:
    struct Entry {
        Item item;
        std::vector<std::optional<io::Color>> colors;
        std::shared_ptr<const io::Model> model;
        /// By part.
        std::map<std::uint32_t, io::MaterialPose> material_poses{};
    };

    /// Names a state of the scene, so that undoing back to the saved one is noticed.
    struct Version {
        Revision whole = 0;
        Revision scene = 0;
    };

    struct Sections {
        std::vector<Plane> planes;
        std::vector<io::UnknownKeys> unknown_keys;
    };

    /// What to put back. An empty item or segment says that there was none.
    struct Step {
        std::map<ObjectId, std::optional<Item>> items;
        std::optional<std::optional<Segment>> segment;
        std::optional<Sections> sections;
        /// By their index in `tracked_`.
        std::map<std::size_t, Parameter::Value> parameters;
        Version version;

        [[nodiscard]] bool changes_scene() const { return !items.empty() || sections.has_value(); }
    };

    struct Tracked {
        Parameter parameter;
        /// Its value when the open step began.
        Parameter::Value before;
    };

    struct Index {
        std::vector<ObjectId> all;
        std::vector<ObjectId> planes;
        std::vector<ObjectId> animated;
        std::vector<draw::ObjectRef> splat_parts;
        std::size_t triangles = 0;
        std::size_t splats = 0;
        bool has_lines_or_points = false;
    };

    [[nodiscard]] const Index& index() const;
    [[nodiscard]] std::shared_ptr<const io::Model> find_model(const Item& item) const;
    [[nodiscard]] io::DocumentObject written(std::optional<ObjectId> id, const Item& item) const;
    /// Builds the item, and puts it in the scene under this id or a new one.
    ObjectId put(std::optional<ObjectId> id, Item item);
    void pose_materials(ObjectId id);
    void give_splats_their_trees(ObjectId id);
    /// These two return what was there.
    std::optional<Item> exchange(ObjectId id, std::optional<Item> item);
    Sections exchange(Sections sections);
    [[nodiscard]] bool has_open_edits() const;
    /// Ends the open step, and adds to it the parameters that have changed.
    Step close_step();
    /// Returns the step that reverses it.
    Step apply(Step step);
    bool step_history(std::vector<Step>& from, std::vector<Step>& to);

    /// The document less its objects, whose place the entries take, and its sections, which the scene has.
    io::Document header_;
    Scene scene_;
    io::ModelCache cache_;
    /// By file and part. They take the place of the cache's own, which have no BVH.
    std::map<std::pair<std::string, std::uint32_t>, Splats> splat_trees_;
    std::map<ObjectId, Entry> entries_;
    /// These outrank the items' own, and outlive a deletion.
    std::map<ObjectId, io::Playback> playbacks_;
    mutable Index index_;
    mutable bool index_stale_ = true;

    std::vector<Tracked> tracked_;
    Step open_;
    std::vector<Step> done_;
    std::vector<Step> undone_;
    Version version_;
    Version saved_;
    Revisions revisions_;
};

} // namespace raypick::editor
