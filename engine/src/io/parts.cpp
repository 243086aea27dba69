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

std::vector<PosedPart> posed_parts(const Model& model, const Playback& playback) {
    if (playback == Playback{})
        return {};
    const std::optional<std::uint32_t> animation = find_animation(model, playback);
    if (!animation)
        fail_to_find(playback, std::array{&model});
    if (std::isnan(playback.time.value_or(0)))
        throw Error{"an animation's time must be a number"};
    return pose_parts(*model.detail_armature, model.parts, *animation, playback.time.value_or(0));
}

} // namespace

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
    for (PosedPart& posed : posed_parts(model, file.playback)) {
        parts[posed.index].transform = posed.transform;
        if (posed.shape)
            parts[posed.index].shape = std::move(*posed.shape);
    }
    const auto named_by = [&](std::string_view key, std::uint32_t part) -> Part& {
        if (part >= parts.size())
            throw Error{fmt::format("\"{}\" names part {}, but {} has only {}, counted from 0", key, part,
                                    in_quotes(file.file), parts.size())};
        return parts[part];
    };
    for (const auto& [number, placement] : file.moved_parts) {
        Part& part = named_by("moved_parts", number);
        part.transform = to_transform(placement) * part.transform;
    }
    for (const std::uint32_t number : file.hidden_parts)
        named_by("hidden_parts", number).shape = Mesh{std::vector<Vec3f>{}};
    return parts;
}

void set_pose(Scene& scene, ObjectId id, const Model& model, const ModelFile& file) {
    for (PosedPart& posed : posed_parts(model, file.playback)) {
        if (const auto moved = file.moved_parts.find(posed.index); moved != file.moved_parts.end())
            posed.transform = to_transform(moved->second) * posed.transform;
        if (posed.shape && !file.hidden_parts.contains(posed.index))
            scene.set_part_shape(id, posed.index, std::move(*posed.shape));
        scene.set_part_transform(id, posed.index, posed.transform);
    }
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
        file->playback = playback;
        Object object = loaded.scene.object(loaded.ids[i]);
        object.parts = arrange_parts(*model, *file);
        loaded.scene.put(loaded.ids[i], std::move(object));
    }
    if (!found)
        fail_to_find(playback, models);
}

} // namespace raypick::io
