#include "editor/document/editable_scene.hpp"

#include "draw/palette.hpp"
#include "editor/document/placement.hpp"
#include "editor/document/selection.hpp"

#include <raypick/overloaded.hpp>

#include <algorithm>
#include <utility>

namespace raypick::editor {
namespace {

/// Whether the scene's object can stay, with at most a new transform, visibility and role.
bool same_build(const Item& a, const Item& b) {
    return a.geometry == b.geometry && a.name == b.name && a.color == b.color;
}

std::vector<bool> hidden_flags(const Object& object) {
    std::vector<bool> hidden;
    hidden.reserve(object.parts.size());
    for (const Part& part : object.parts)
        hidden.push_back(io::is_hidden(part));
    return hidden;
}

} // namespace

EditableScene::EditableScene(io::LoadedScene loaded)
    : header_{std::move(loaded.document)}, scene_{std::move(loaded.scene)}, cache_{std::move(loaded.cache)} {
    std::vector<io::DocumentObject> objects = std::exchange(header_.objects, {});
    for (std::size_t i = 0; i < objects.size(); ++i) {
        io::DocumentObject& object = objects[i];
        Item item{std::move(object.name),
                  std::make_shared<const io::Geometry>(std::move(object.geometry)),
                  object.placement,
                  object.color,
                  object.visibility,
                  std::move(object.unknown_keys),
                  object.role};
        if (const auto* file = std::get_if<io::ModelFile>(item.geometry.get()))
            playbacks_[loaded.ids[i]] = file->playback;
        auto found = find_model(item);
        entries_.emplace_hint(entries_.end(), loaded.ids[i],
                              Entry{std::move(item), std::move(loaded.colors[i]), std::move(found)});
    }
    for (const auto& [id, playback] : playbacks_)
        pose_materials(id);
}

draw::Color EditableScene::color_of(ObjectId id, std::uint32_t part) const {
    const std::optional<io::Color>& color = entries_.at(id).colors.at(part);
    if (!color && billboard_of(item(id)))
        return draw::palette::icon;
    if (!color)
        return plane_of(scene_.object(id)) ? draw::palette::plane : draw::palette::surface;
    return {static_cast<float>(color->red), static_cast<float>(color->green), static_cast<float>(color->blue),
            static_cast<float>(color->alpha)};
}

std::shared_ptr<const io::Appearance> EditableScene::appearance_of(ObjectId id, std::uint32_t part) const {
    const io::Model* found = model(id);
    return found && part < found->appearances.size() ? found->appearances[part] : nullptr;
}

const io::MaterialPose* EditableScene::material_pose_of(ObjectId id, std::uint32_t part) const {
    const auto& poses = entries_.at(id).material_poses;
    const auto found = poses.find(part);
    return found == poses.end() ? nullptr : &found->second;
}

std::optional<Box> EditableScene::drawn_bounds() const {
    const auto is_posed = [](const Part& part) {
        const auto* mesh = std::get_if<Mesh>(&part.shape);
        return mesh && mesh->pose();
    };
    std::optional<Box> all;
    for (const auto& [id, entry] : entries_) {
        const Object& object = scene_.object(id);
        if (const auto box = std::ranges::any_of(object.parts, is_posed) ? tight_bounds(object)
                                                                         : io::subject_bounds(object))
            all = merged(all, *box);
    }
    return all;
}

const EditableScene::Index& EditableScene::index() const {
    if (!std::exchange(index_stale_, false))
        return index_;
    Index made;
    const Overloaded count{[](const OneOf<Plane, Sphere, Box, Billboards> auto&) {},
                           [&](const Splats& splats) { made.splats += splats.size(); },
                           [&](const Mesh& mesh) { made.triangles += mesh.triangle_count(); },
                           [&](const OneOf<Lines, Points> auto&) { made.has_lines_or_points = true; }};
    for (const auto& [id, entry] : entries_) {
        made.all.push_back(id);
        if (plane_of(scene_.object(id)))
            made.planes.push_back(id);
        if (entry.model && !entry.model->animations.empty())
            made.animated.push_back(id);
        for (std::uint32_t part = 0; part < scene_.object(id).parts.size(); ++part) {
            std::visit(count, scene_.object(id).parts[part].shape);
            if (splats_of(scene_, id, part))
                made.splat_parts.push_back({id, part});
        }
    }
    return index_ = std::move(made);
}

std::shared_ptr<const io::Model> EditableScene::find_model(const Item& item) const {
    const auto* file = std::get_if<io::ModelFile>(item.geometry.get());
    return file ? cache_.find(*file, header_.folder) : nullptr;
}

io::DocumentObject EditableScene::written(std::optional<ObjectId> id, const Item& item) const {
    io::DocumentObject object{item.name,       *item.geometry,    item.placement, item.color,
                              item.visibility, item.unknown_keys, item.role};
    if (auto* file = std::get_if<io::ModelFile>(&object.geometry); file && id)
        file->playback = playback(*id);
    return object;
}

ObjectId EditableScene::put(std::optional<ObjectId> id, Item item) {
    io::LoadOptions options;
    options.appearances = io::Appearances::read;
    io::BuiltObject built = io::build_object(written(id, item), header_.folder, cache_, options);
    if (id)
        scene_.put(*id, std::move(built.object));
    else
        id = scene_.add(std::move(built.object));
    auto found = find_model(item);
    entries_.insert_or_assign(*id, Entry{std::move(item), std::move(built.colors), std::move(found)});
    pose_materials(*id);
    give_splats_their_trees(*id);
    return *id;
}

void EditableScene::pose_materials(ObjectId id) {
    if (Entry& entry = entries_.at(id); entry.model)
        entry.material_poses = io::pose_materials(*entry.model, playback(id));
}

io::Playback EditableScene::playback(ObjectId id) const {
    const auto found = playbacks_.find(id);
    return found == playbacks_.end() ? io::Playback{} : found->second;
}

void EditableScene::set_playback(ObjectId id, const io::Playback& playback) {
    const io::Model& posed = *model(id);
    const io::Playback before = std::exchange(playbacks_[id], playback);
    const std::vector<bool> hidden = hidden_flags(scene_.object(id));
    ++revisions_.poses;
    try {
        // What only the last animation moved has to go back to rest.
        if (io::find_animation(posed, before) != io::find_animation(posed, playback))
            put(id, item(id));
        else
            io::set_pose(scene_, id, posed, std::get<io::ModelFile>(written(id, item(id)).geometry));
    } catch (const Error&) {
        playbacks_[id] = before;
        put(id, item(id));
        throw;
    }
    pose_materials(id);
    give_splats_their_trees(id);
    if (hidden_flags(scene_.object(id)) != hidden)
        index_stale_ = true;
}

std::optional<Item> EditableScene::exchange(ObjectId id, std::optional<Item> item) {
    const auto found = entries_.find(id);
    std::optional<Item> before;
    if (found != entries_.end())
        before = found->second.item;

    const bool stays = item && before && same_build(*item, *before);
    if (stays) {
        scene_.set_transform(id, io::to_transform(item->placement));
        if (item->visibility != before->visibility)
            scene_.set_visibility(id, item->visibility);
        if (item->role != before->role)
            scene_.set_role(id, item->role);
        found->second.item = std::move(*item);
    } else if (item) {
        put(id, std::move(*item));
    } else if (before) {
        scene_.remove(id);
        entries_.erase(found);
    }
    if (!stays)
        index_stale_ = true;
    ++revisions_.objects;
    return before;
}

ObjectId EditableScene::add(Item item) {
    const ObjectId id = put(std::nullopt, std::move(item));
    open_.items.emplace(id, std::nullopt);
    index_stale_ = true;
    ++revisions_.objects;
    return id;
}

// A step keeps the first state that it is told of, however many times a drag changes the thing.
void EditableScene::replace(ObjectId id, Item item) {
    open_.items.try_emplace(id, exchange(id, std::move(item)));
}

void EditableScene::remove(ObjectId id) {
    open_.items.try_emplace(id, exchange(id, std::nullopt));
}

void EditableScene::set_segment(const std::optional<Segment>& segment) {
    if (!open_.segment)
        open_.segment.emplace(header_.ray);
    header_.ray = segment;
    ++revisions_.segment;
}

void EditableScene::set_sections(std::vector<Plane> sections) {
    std::vector<io::UnknownKeys> keys = header_.unknown_keys.sections;
    keys.resize(scene_.sections().size());
    if (sections.size() < keys.size()) {
        const auto same = [](const Plane& a, const Plane& b) {
            return a.point == b.point && a.normal == b.normal;
        };
        keys.erase(keys.begin() +
                   (std::ranges::mismatch(sections, scene_.sections(), same).in1 - sections.begin()));
    }
    Sections before = exchange({std::move(sections), std::move(keys)});
    if (!open_.sections)
        open_.sections = std::move(before);
}

EditableScene::Sections EditableScene::exchange(Sections sections) {
    std::vector<Plane> before{scene_.sections().begin(), scene_.sections().end()};
    scene_.set_sections(std::move(sections.planes));
    ++revisions_.objects;
    return {std::move(before),
            std::exchange(header_.unknown_keys.sections, std::move(sections.unknown_keys))};
}

io::Document EditableScene::to_document() const {
    io::Document result = header_;
    result.sections.assign(scene_.sections().begin(), scene_.sections().end());
    result.objects.reserve(entries_.size());
    for (const auto& [id, entry] : entries_) {
        result.objects.push_back(written(id, entry.item));
        // The parts' paths are saved, so that a move finds its part again after the model is exported anew.
        io::Warnings none;
        if (auto* file = std::get_if<io::ModelFile>(&result.objects.back().geometry))
            *file = io::match_parts(*entry.model, std::move(*file), none);
    }
    return result;
}

void EditableScene::install(const io::Trees& trees) {
    trees.install(scene_);
    trees.install(cache_);
    for (auto& [id, entry] : entries_)
        entry.model = find_model(entry.item);
    ++revisions_.trees;
}

void EditableScene::install(const std::string& file, std::uint32_t part, const Splats& with_tree) {
    splat_trees_.insert_or_assign({file, part}, with_tree);
    for (const ObjectId id : ids())
        give_splats_their_trees(id);
    ++revisions_.trees;
}

void EditableScene::give_splats_their_trees(ObjectId id) {
    const auto* model = std::get_if<io::ModelFile>(item(id).geometry.get());
    for (const auto& [place, with_tree] : splat_trees_)
        if (model && model->file == place.first && splats_of(scene_, id, place.second))
            scene_.set_part_shape(id, place.second, with_tree);
}

} // namespace raypick::editor
