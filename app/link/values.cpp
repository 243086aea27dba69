#include "link/values.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace raypick::editor {

double read_number(const LinkJson& json, std::string_view name, double least, double most) {
    const auto number = json.get<double>();
    if (!(number >= least && number <= most))
        throw Error{fmt::format("its {} is not from {} to {}", name, least, most)};
    return number;
}

std::uint32_t read_index(const LinkJson& json, std::string_view name, std::size_t size) {
    return static_cast<std::uint32_t>(read_number(json, name, 0, static_cast<double>(size) - 1));
}

LinkJson document_json(const io::Document& document) {
    return LinkJson::parse(io::to_text(document));
}

io::Document read_document_json(const LinkJson& json) {
    return io::parse_document(json.dump(), "its scene").document;
}

LinkJson camera_json(const Camera& camera) {
    return document_json({.objects = {}, .camera = camera}).at("camera");
}

Camera read_camera_json(const LinkJson& json) {
    return read_document_json({{"camera", json}, {"objects", LinkJson::array()}}).camera.value_or(Camera{});
}

LinkJson ref_json(const OpenDocument& document, const draw::ObjectRef& ref) {
    LinkJson json = LinkJson::array({document.item(ref.object).name});
    if (ref.part)
        json.push_back(*ref.part);
    return json;
}

draw::ObjectRef read_ref(const OpenDocument& document, const LinkJson& json) {
    const auto id = object_named(document, json.at(0).get<std::string>());
    if (!id)
        throw Error{"it names an object that the scene lacks"};
    if (json.size() == 1)
        return {*id, std::nullopt};
    return {*id, read_index(json[1], "part", document.scene().object(*id).parts.size())};
}

LinkJson poses_json(const OpenDocument& document, const Poses& poses) {
    LinkJson json = LinkJson::object();
    for (const auto& [id, playback] : poses) {
        LinkJson& pose = json[document.item(id).name] = LinkJson::object();
        if (playback.animation)
            std::visit([&](const auto& animation) { pose["animation"] = animation; }, *playback.animation);
        if (playback.time)
            pose["time"] = *playback.time;
    }
    return json;
}

void read_poses(OpenDocument& document, const LinkJson& json) {
    for (const ObjectId id : std::vector{document.animated()}) {
        const auto pose = json.find(document.item(id).name);
        if (pose == json.end())
            continue;
        io::Playback playback;
        if (const auto animation = pose->find("animation"); animation != pose->end()) {
            if (animation->is_string())
                playback.animation = animation->get<std::string>();
            else
                playback.animation =
                    read_index(*animation, "animation", document.model(id)->animations.size());
        }
        if (pose->contains("time"))
            playback.time = read_number(pose->at("time"), "time", -1e9, 1e9);
        document.set_playback(id, playback);
    }
}

std::optional<ObjectId> object_named(const OpenDocument& document, std::string_view name) {
    const auto found =
        std::ranges::find_if(document.ids(), [&](ObjectId id) { return document.item(id).name == name; });
    return found == document.ids().end() ? std::nullopt : std::optional{*found};
}

} // namespace raypick::editor
