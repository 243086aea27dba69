#include <raypick/io/load.hpp>
#include <raypick/io/parts.hpp>

#include "io/animation/armature.hpp"
#include "io/text.hpp"
#include "text/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace raypick::io {
namespace {

[[noreturn]] void fail_to_find(const Playback& playback, std::span<const Model* const> models) {
    constexpr std::size_t most_listed = 40;
    std::vector<std::string> names;
    for (const Model* model : models)
        for (std::size_t i = 0; i < model->animations.size() && names.size() <= most_listed; ++i) {
            const std::string& name = model->animations[i].name;
            const std::string entry =
                name.empty() ? std::to_string(i) : fmt::format("{} {}", i, in_quotes(name));
            if (std::ranges::find(names, entry) == names.end())
                names.push_back(entry);
        }
    if (names.size() > most_listed)
        names.back() = "and more";
    std::string wanted = "to play";
    if (const auto& choice = playback.animation)
        wanted =
            choice->index() == 0 ? in_quotes(std::get<0>(*choice)) : std::to_string(std::get<1>(*choice));
    throw Error{fmt::format("there is no animation {}; {}", wanted,
                            names.empty() ? "there are none at all"
                                          : "there are only: " + detail::joined(names, ", "))};
}

/// Throws `Error` unless the model can play it.
const AnimationClip& clip_to_play(const Model& model, const Playback& playback) {
    const std::optional<std::uint32_t> animation = find_animation(model, playback);
    if (!animation)
        fail_to_find(playback, std::array{&model});
    if (std::isnan(playback.time.value_or(0)))
        throw Error{"an animation's time must be a number"};
    const AnimationClip& clip = model.detail_armature->animations[*animation];
    if (const std::string& name = model.animations[*animation].name; clip.refusal)
        throw Error{fmt::format("animation {} cannot be played: {}",
                                name.empty() ? std::to_string(*animation) : in_quotes(name), *clip.refusal)};
    return clip;
}

std::vector<PosedPart> posed_parts(const Model& model, const Playback& playback) {
    if (playback == Playback{})
        return {};
    return pose_parts(model, clip_to_play(model, playback), playback.time.value_or(0));
}

/// What the scene file says outranks what the model does.
bool is_shown(const PosedPart& posed, const ModelFile& file) {
    return !file.hidden_parts.contains(posed.index) &&
           (posed.visible || file.shown_parts.contains(posed.index));
}

Shape shape_when_hidden() {
    return Mesh{std::vector<Vec3f>{}};
}

/// Whether a scene's part is still the model's mesh, in whatever pose, and so can be posed in place.
bool is_same_mesh(const Shape& in_scene, const Shape& in_model) {
    const auto* own = std::get_if<Mesh>(&in_scene);
    const Mesh& original = std::get<Mesh>(in_model);
    return own != nullptr && own->rig() == original.rig() &&
           own->indices().data() == original.indices().data() && own->alpha_mask() == original.alpha_mask() &&
           (own->has_tree() || !original.has_tree());
}

/// Poses each run of parts that have the same pose and transform in one call.
void pose_in_runs(Scene& scene, ObjectId id, std::span<const PosedPart* const> parts) {
    std::vector<std::uint32_t> run;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const PosedPart& part = *parts[i];
        run.push_back(part.index);
        if (i + 1 < parts.size() && parts[i + 1]->pose == part.pose &&
            parts[i + 1]->transform.matrix == part.transform.matrix)
            continue;
        scene.set_pose(id, *part.pose, run, part.transform);
        run.clear();
    }
}

} // namespace

const Shape& shown_shape(const Model& model, std::uint32_t part) {
    const auto hidden = model.hidden_shapes.find(part);
    return hidden == model.hidden_shapes.end() ? model.parts[part].shape : hidden->second;
}

bool is_hidden(const Part& part) {
    const auto* mesh = std::get_if<Mesh>(&part.shape);
    return mesh != nullptr && mesh->vertex_count() == 0;
}

std::optional<std::uint32_t> find_animation(const Model& model, const Playback& playback) {
    if (playback == Playback{})
        return std::nullopt;
    std::uint32_t number = 0;
    if (const auto* name = playback.animation ? std::get_if<std::string>(&*playback.animation) : nullptr) {
        const auto found = std::ranges::find(model.animations, *name, &Animation::name);
        if (found != model.animations.end())
            return static_cast<std::uint32_t>(found - model.animations.begin());
        const auto [end, error] = std::from_chars(name->data(), name->data() + name->size(), number);
        if (error != std::errc{} || end != name->data() + name->size())
            return std::nullopt;
    } else if (playback.animation) {
        number = std::get<std::uint32_t>(*playback.animation);
    }
    return number < model.animations.size() ? std::optional{number} : std::nullopt;
}

std::vector<Part> arrange_parts(const Model& model, const ModelFile& file) {
    std::vector<Part> parts = model.parts;
    const auto named_by = [&](std::string_view key, std::uint32_t part) -> Part& {
        if (part >= parts.size())
            throw Error{fmt::format("\"{}\" names part {}, but {} has only {}, counted from 0", key, part,
                                    in_quotes(file.file), parts.size())};
        return parts[part];
    };
    for (const std::uint32_t number : file.shown_parts) {
        Part& part = named_by("shown_parts", number);
        part.shape = shown_shape(model, number);
    }
    for (const PosedPart& posed : posed_parts(model, file.playback)) {
        Part& part = parts[posed.index];
        part.transform = posed.transform;
        part.pickable = posed.selectable;
        part.shape =
            is_shown(posed, file) ? posed.shape_from(shown_shape(model, posed.index)) : shape_when_hidden();
    }
    for (const auto& [number, placement] : file.moved_parts) {
        Part& part = named_by("moved_parts", number);
        part.transform = to_transform(placement) * part.transform;
    }
    for (const std::uint32_t number : file.hidden_parts)
        named_by("hidden_parts", number).shape = shape_when_hidden();
    return parts;
}

void set_pose(Scene& scene, ObjectId id, const Model& model, const ModelFile& file) {
    if (file.playback == Playback{})
        return;
    const auto is_selectability = [](const Channel& channel) {
        return channel.property == Property::selectable;
    };
    const bool sets_selectable =
        std::ranges::any_of(clip_to_play(model, file.playback).channels, is_selectability);
    const std::vector<Part>& parts = scene.object(id).parts;
    std::vector<PosedPart> changed = posed_parts(model, file.playback);
    if (!changed.empty() && changed.back().index >= parts.size())
        throw Error{
            fmt::format("the object was not built from {}, which has more parts", in_quotes(file.file))};
    std::vector<const PosedPart*> to_pose;
    for (PosedPart& posed : changed) {
        if (const auto moved = file.moved_parts.find(posed.index); moved != file.moved_parts.end())
            posed.transform = to_transform(moved->second) * posed.transform;
        // A program may have set the flag itself, so an animation that never sets it leaves it alone.
        if (sets_selectable)
            scene.set_part_pickable(id, posed.index, posed.selectable);
        const bool shown = is_shown(posed, file);
        const Shape& shape = shown_shape(model, posed.index);
        if (shown && posed.pose) {
            if (!is_same_mesh(parts[posed.index].shape, shape))
                scene.set_part_shape(id, posed.index, shape);
            to_pose.push_back(&posed);
            continue;
        }
        if (shown && posed.shape)
            scene.set_part_shape(id, posed.index, std::move(*posed.shape));
        else if (shown == is_hidden(parts[posed.index]))
            scene.set_part_shape(id, posed.index, shown ? shape : shape_when_hidden());
        scene.set_part_transform(id, posed.index, posed.transform);
    }
    pose_in_runs(scene, id, to_pose);
}

std::map<std::uint32_t, MaterialPose> pose_materials(const Model& model, const Playback& playback) {
    if (playback == Playback{})
        return {};
    const AnimationClip& clip = clip_to_play(model, playback);
    const detail::Armature& armature = *model.detail_armature;
    const auto states = animated_materials(armature, clip, playback.time.value_or(0));
    std::map<std::uint32_t, MaterialPose> poses;
    for (std::uint32_t part = 0; part < model.parts.size() && !states.empty(); ++part)
        if (const auto& material = armature.bindings[part].material; material && states.contains(*material))
            poses.emplace(part, to_material_pose(states.at(*material), armature.materials[*material]));
    return poses;
}

void play(LoadedScene& loaded, const Playback& playback) {
    if (playback == Playback{})
        return;
    std::vector<const Model*> models;
    bool found = false;
    for (std::size_t i = 0; i < loaded.ids.size(); ++i) {
        auto* file = std::get_if<ModelFile>(&loaded.document.objects[i].geometry);
        const auto model = file == nullptr ? nullptr : loaded.cache.find(*file, loaded.document.folder);
        if (!model)
            continue;
        models.push_back(model.get());
        if (!find_animation(*model, playback))
            continue;
        found = true;
        ModelFile played = *file;
        played.playback = playback;
        Object object = loaded.scene.object(loaded.ids[i]);
        object.parts = arrange_parts(*model, played);
        loaded.scene.put(loaded.ids[i], std::move(object));
        *file = std::move(played);
    }
    if (!found)
        fail_to_find(playback, models);
}

} // namespace raypick::io
