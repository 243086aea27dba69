#include "io/import/gltf/gltf_animations.hpp"

#include "io/import/gltf/gltf_targets.hpp"
#include "io/text.hpp"

#include <fmt/format.h>

namespace raypick::io {
namespace {

Interpolation interpolation_of(GltfValue sampler, Property property) {
    const std::string_view name = sampler["interpolation"].text("LINEAR");
    if (name == "CUBICSPLINE")
        return Interpolation::cubic_spline;
    if (name != "STEP" && name != "LINEAR")
        throw Error{fmt::format("{} is not an interpolation", in_quotes(name))};
    // Nothing lies between true and false, even where an exporter leaves the default.
    const bool is_boolean = property == Property::visible || property == Property::selectable;
    return name == "STEP" || is_boolean ? Interpolation::step : Interpolation::linear;
}

class GltfAnimationReader {
public:
    GltfAnimationReader(const GltfFile& file, const NodeCopies& copies, Accessors& accessors,
                        ImportedModel& model)
        : file_{&file}, copies_{&copies}, accessors_{&accessors}, model_{&model} {
        for (std::uint32_t index = 0; index < copies.size(); ++index)
            if (const GltfValue node = file["nodes"].at(index, "node");
                node["mesh"] && node["weights"].size() == 0)
                for (const std::uint32_t copy : copies[index])
                    weighted_by_mesh_[node["mesh"].whole()].push_back(copy);
    }

    ImportedAnimation read(GltfValue stated) {
        ImportedAnimation animation{std::string{stated["name"].text()}};
        std::vector<Channel> others;
        for (const GltfValue channel : stated["channels"].items()) {
            const auto add = [&](const std::optional<ChannelTarget>& target) {
                if (target)
                    add_channels(*target,
                                 stated["samplers"].at(channel.required("sampler").whole(), "sampler"),
                                 target->kind == TargetKind::mesh ? animation.channels : others);
            };
            const GltfValue target = channel.required("target");
            const std::string_view pointer =
                target.extension("KHR_animation_pointer").required("pointer").text();
            if (pointer.empty()) {
                add(plain_target(target));
                continue;
            }
            try {
                if (!animation.refusal)
                    add(pointer_target(*file_, pointer));
            } catch (const Error& error) {
                animation.refusal = fmt::format("the pointer {}: {}", in_quotes(pointer), error.what());
            }
        }
        // A node's weights outrank its mesh's, so they are applied later.
        animation.channels.insert(animation.channels.end(), others.begin(), others.end());
        return animation;
    }

private:
    void add_channels(const ChannelTarget& target, GltfValue sampler, std::vector<Channel>& channels) {
        const Interpolation interpolation = interpolation_of(sampler, target.property);
        const std::uint32_t input = sampler.required("input").whole();
        const std::uint32_t output = sampler.required("output").whole();
        const std::size_t keyframes = count_of(file_->accessor(input));
        check_keyframe_count(keyframes);
        for (const std::uint32_t place : places_of(target)) {
            accessors_->spend(keyframes + sizeof(Channel) / sizeof(double));
            Channel channel{place,
                            target.property,
                            interpolation,
                            accessors_->shared(input),
                            accessors_->shared(output),
                            target.morph_target};
            check_channel(channel);
            channels.push_back(std::move(channel));
        }
        if (target.kind == TargetKind::material)
            mark_animated(model_->materials[target.index], target.property);
    }

    /// Returns the model's nodes or materials that the target stands for.
    std::vector<std::uint32_t> places_of(const ChannelTarget& target) {
        if (target.kind == TargetKind::node)
            return (*copies_)[checked_index(target.index, copies_->size(), "node")];
        return target.kind == TargetKind::mesh ? weighted_by_mesh_[target.index] : std::vector{target.index};
    }

    static void mark_animated(ImportedMaterial& material, Property property) {
        // The UVs that are drawn hold the transform at rest, so a zero scale has lost them.
        const bool moves_texture = property != Property::base_color && property != Property::alpha_cutoff;
        if (moves_texture && material.material.alpha_mode != AlphaMode::opaque &&
            !is_invertible(material.texture_transform))
            throw Error{"raypick cannot move a cut-out whose texture has a scale of zero at rest"};
        material.animated = true;
    }

    const GltfFile* file_;
    const NodeCopies* copies_;
    Accessors* accessors_;
    ImportedModel* model_;
    /// By the file's mesh: the model's nodes that have it, and no weights of their own.
    std::map<std::uint32_t, std::vector<std::uint32_t>> weighted_by_mesh_;
};

} // namespace

void read_gltf_animations(const GltfFile& file, const NodeCopies& copies, Accessors& accessors,
                          ImportedModel& model) {
    GltfAnimationReader reader{file, copies, accessors, model};
    for (const GltfValue stated : file["animations"].items())
        model.animations.push_back(
            at_place([&] { return fmt::format("animation {}", model.animations.size()); },
                     [&] { return reader.read(stated); }));
}

} // namespace raypick::io
