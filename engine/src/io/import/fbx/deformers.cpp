#include "io/import/fbx/deformers.hpp"

#include "io/import/fbx/polygons.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace raypick::io::fbx {
namespace {

/// A mesh may have lost control points since it was bound, and the FBX SDK then skips their indices.
bool names_a_point(std::int32_t index, std::size_t point_count) {
    return static_cast<std::uint32_t>(index) < point_count;
}

Transform read_matrix(const Record& record, Allowance& allowance) {
    const std::vector<double> numbers = record.finite_numbers(allowance);
    if (numbers.size() != 16)
        throw Error{"its bind matrix is missing or does not have 16 numbers"};
    Transform transform = Transform::from_array(numbers.data());
    // Exporters that invert a matrix leave rounding in its last row.
    for (int column = 0; column < 4; ++column)
        transform.matrix[column][3] = column == 3 ? 1 : 0;
    return transform;
}

void add_cluster(const Object& cluster, const Hierarchy& hierarchy, ObjectGraph& graph,
                 Deformers& deformers) {
    const std::vector<std::int32_t> indices = cluster["Indexes"].integers(graph.allowance());
    const std::vector<double> weights = cluster["Weights"].finite_numbers(graph.allowance());
    const std::vector<const Object*> bones = graph.sources(cluster, "Model");
    if (indices.size() != weights.size())
        throw Error{"it needs a weight for each of its vertices"};
    if (indices.empty() || bones.empty())
        return;
    if (cluster["Mode"].text() == "Additive")
        throw Error{"it is an additive skin cluster, which raypick does not read"};
    const auto bone = hierarchy.copies.find(bones.front());
    if (bone == hierarchy.copies.end())
        throw Error{fmt::format("its bone {} is not in the scene", in_quotes(bones.front()->name))};
    const auto joint = static_cast<std::uint32_t>(deformers.skin.joints.size());
    for (std::size_t i = 0; i < indices.size(); ++i) {
        // Less than this is left over from normalising.
        if (weights[i] < -1e-4)
            throw Error{"it has a negative skin weight, which raypick does not read"};
        if (weights[i] > 0 && names_a_point(indices[i], deformers.influences.size()))
            deformers.influences[indices[i]].push_back({joint, static_cast<float>(weights[i])});
    }
    // A bone may have geometry of its own, whose transform is in its placement and must not move the skin.
    const std::uint32_t node = bone->second.front();
    deformers.skin.joints.push_back(node);
    deformers.skin.inverse_binds.push_back(
        Transform{glm::inverse(hierarchy.rest.nodes[node].geometric.matrix)} *
        read_matrix(cluster["Transform"], graph.allowance()));
}

/// `percents` is empty, or scales each offset.
void add_shape(const Record& shape, std::span<const double> percents, Allowance& allowance,
               Deformers& deformers) {
    const std::vector<std::int32_t> indices = shape["Indexes"].integers(allowance);
    const std::vector<Vec3> offsets = read_vectors(shape["Vertices"], allowance);
    if (indices.size() != offsets.size())
        throw Error{"it needs an index for each of its offsets"};
    for (std::size_t i = 0; i < indices.size(); ++i) {
        if (!names_a_point(indices[i], deformers.offsets.size()))
            continue;
        std::vector<ShapeOffset>& own = deformers.offsets[indices[i]];
        if (own.empty() || own.back().target != deformers.target_count)
            own.push_back({deformers.target_count});
        own.back().offset += Vec3f{offsets[i] * (percents.size() == indices.size() ? percents[i] / 100 : 1)};
    }
    ++deformers.target_count;
}

BlendChannel read_channel(const Object& channel, ObjectGraph& graph, Deformers& deformers) {
    const std::vector<const Object*> shapes = graph.sources(channel, "Geometry", "Shape");
    BlendChannel result{channel.properties.contains("DeformPercent")
                            ? channel.number("DeformPercent", 0)
                            : channel["DeformPercent"].number().value_or(0),
                        channel["FullWeights"].finite_numbers(graph.allowance())};
    // Blender uses this array for the weights of the shape's vertex group.
    std::vector<double> vertex_percents;
    if (graph.is_from_blender())
        vertex_percents.swap(result.full_percents);
    if (result.full_percents.size() != shapes.size() && shapes.size() > 1)
        throw Error{"it does not say at which percent each of its shapes applies"};
    if (result.full_percents.size() != shapes.size())
        result.full_percents.assign(shapes.size(), 100);
    for (const Object* shape : shapes)
        shape->naming([&] { add_shape(*shape->record, vertex_percents, graph.allowance(), deformers); });
    return result;
}

} // namespace

Deformers read_deformers(const Object& geometry, std::size_t point_count, Hierarchy& hierarchy,
                         ObjectGraph& graph) {
    Deformers deformers;
    for (const Object* skin : graph.sources(geometry, "Deformer", "Skin")) {
        const std::size_t earlier_joints = deformers.skin.joints.size();
        deformers.influences.resize(point_count);
        for (const Object* cluster : graph.sources(*skin, "Deformer", "Cluster"))
            cluster->naming([&] { add_cluster(*cluster, hierarchy, graph, deformers); });
        if (earlier_joints > 0 && deformers.skin.joints.size() > earlier_joints)
            throw Error{"it has more than one skin, which raypick does not read"};
    }
    const auto add_channel = [&](const Object& owner, std::string_view property, const auto& read) {
        deformers.offsets.resize(point_count);
        deformers.channels.push_back(static_cast<std::uint32_t>(hierarchy.rest.channels.size()));
        hierarchy.sliders[{&owner, property}].push_back(deformers.channels.back());
        hierarchy.rest.channels.push_back(owner.naming(read));
    };
    for (const Object* blend_shape : graph.sources(geometry, "Deformer", "BlendShape"))
        for (const Object* channel : graph.sources(*blend_shape, "Deformer", "BlendShapeChannel"))
            add_channel(*channel, "DeformPercent", [&] { return read_channel(*channel, graph, deformers); });
    // Before 7.2, a geometry held its own shapes, and a property for each.
    for (const Record& shape : geometry.record->children)
        if (shape.name == "Shape")
            add_channel(geometry, shape.text(), [&] {
                add_shape(shape, {}, graph.allowance(), deformers);
                return BlendChannel{geometry.number(shape.text(), 0), {100}};
            });
    return deformers;
}

void add_rig(const Deformers& deformers, std::span<const std::uint32_t> points, ImportedVertices& vertices,
             Allowance& allowance) {
    if (!deformers.skin.joints.empty()) {
        std::size_t width = 1;
        for (const std::uint32_t point : points)
            width = std::max(width, deformers.influences[point].size());
        allowance.spend(std::uint64_t{width} * points.size());
        const std::vector<Influence> unbound{{static_cast<std::uint32_t>(deformers.skin.joints.size()), 1}};
        for (const std::uint32_t point : points) {
            const std::vector<Influence>& own =
                deformers.influences[point].empty() ? unbound : deformers.influences[point];
            for (std::size_t i = 0; i < width; ++i) {
                vertices.joints.push_back(own[std::min(i, own.size() - 1)].joint);
                vertices.weights.push_back(i < own.size() ? own[i].weight : 0);
            }
        }
    }
    allowance.spend(std::uint64_t{deformers.target_count} * sizeof(Positions));
    vertices.morph_targets.resize(deformers.target_count);
    vertices.morph_vertices.assign(deformers.target_count, Indices{std::vector<std::uint32_t>{}});
    for (std::uint32_t vertex = 0; vertex < points.size() && deformers.target_count > 0; ++vertex) {
        allowance.spend(deformers.offsets[points[vertex]].size());
        for (const auto& [target, offset] : deformers.offsets[points[vertex]]) {
            vertices.morph_targets[target].push_back(offset);
            vertices.morph_vertices[target]->values.push_back(vertex);
        }
    }
}

} // namespace raypick::io::fbx
