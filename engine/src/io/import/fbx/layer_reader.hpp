/// Reads the layers of a take, and finds what each of their curves changes.
#pragma once

#include "io/import/fbx/take.hpp"

namespace raypick::io::fbx {

/// A take as it is read.
struct Take {
    std::vector<Layer> layers{};
    /// What else it uses that could move a hit, as the subject of a sentence. Such a take cannot be played.
    std::optional<std::string> unread{};
};

/// Reads each curve once.
class LayerReader {
public:
    LayerReader(ObjectGraph& graph, const Hierarchy& hierarchy) : graph_{&graph}, hierarchy_{&hierarchy} {}

    [[nodiscard]] Take read(const Object& stack);

private:
    Components read_components(const Object& curve_node, const Record& property, const Vec3& rest);
    void add_tracks(const Object& curve_node, const Link& target, Take& take);
    void add_layer(const Object& layer, Take& take);

    ObjectGraph* graph_;
    const Hierarchy* hierarchy_;
    std::map<const Object*, std::shared_ptr<const Curve>> curves_;
};

/// Whether it has a curve that does not stay at one value.
[[nodiscard]] bool varies(const Components& components);

} // namespace raypick::io::fbx
