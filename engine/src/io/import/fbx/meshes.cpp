#include "io/import/fbx/meshes.hpp"

#include <unordered_map>

namespace raypick::io::fbx {
namespace {

/// Its vertices are the control points that the piece uses, in order of first appearance.
ImportedMesh make_mesh(const Polygons& polygons, const Piece& piece, std::span<const Vec2f> uvs,
                       const Deformers& deformers, Allowance& allowance) {
    ImportedMesh mesh{.numbering = Numbering::weld};
    ImportedVertices vertices;
    std::vector<std::uint32_t> points;
    std::unordered_map<std::uint32_t, std::uint32_t> vertex_of;
    std::vector<std::uint32_t> face;
    for (const std::uint32_t polygon : piece.polygons) {
        const std::uint32_t first = polygons.starts[polygon];
        const std::uint32_t end = polygons.starts[polygon + 1];
        // It pays for the vertices too.
        allowance.spend(std::uint64_t{8} * (end - first));
        if (polygons.holes[polygon]) {
            mesh.primitives.polygon_sizes.push_back(0);
            continue;
        }
        face.clear();
        for (std::uint32_t corner = first; corner < end; ++corner) {
            const auto [entry, is_new] =
                vertex_of.try_emplace(polygons.corners[corner], static_cast<std::uint32_t>(points.size()));
            face.push_back(entry->second);
            if (is_new) {
                points.push_back(entry->first);
                vertices.positions.push_back(polygons.points[entry->first]);
            }
            if (is_new && !polygons.colors.empty())
                vertices.colors.emplace_back(Vec3f{polygons.colors[corner]}, 1);
            if (!uvs.empty() && end - first >= 3)
                mesh.primitives.corner_uvs.push_back(uvs[corner]);
        }
        mesh.primitives.add_face(face, points.size());
    }
    add_rig(deformers, points, vertices, allowance);
    mesh.vertices = std::make_shared<const ImportedVertices>(std::move(vertices));
    return mesh;
}

} // namespace

MeshTable::Geometry& MeshTable::read(const Object& object) {
    const auto [entry, is_new] = geometries_.try_emplace(&object);
    Geometry& geometry = entry->second;
    if (is_new) {
        geometry.polygons = read_polygons(object, graph_->allowance());
        geometry.deformers = read_deformers(object, geometry.polygons.points.size(), *hierarchy_, *graph_);
    }
    return geometry;
}

std::uint32_t MeshTable::mesh_of(const Object& object, const Piece& piece, const Object* material) {
    Geometry& geometry = read(object);
    const auto [entry, is_new] =
        geometry.meshes.try_emplace({&piece, material}, static_cast<std::uint32_t>(model_->meshes.size()));
    if (!is_new)
        return entry->second;
    // A mesh takes as much room as this many numbers, however few its vertices.
    constexpr std::size_t mesh_cost = 512;
    graph_->allowance().spend(mesh_cost + object.record->children.size() + object.name.size());
    const MaterialUse* use = material == nullptr ? nullptr : &materials_.add(*material);
    const Record& layer = uv_layer(object, use == nullptr ? "" : use->uv_set);
    std::vector<Vec2f>& uvs = geometry.uvs[&layer];
    if (layer.exists() && uvs.empty())
        uvs = read_uvs(layer, geometry.polygons, graph_->allowance());
    ImportedMesh& mesh = model_->meshes.emplace_back(
        make_mesh(geometry.polygons, piece, uvs, geometry.deformers, graph_->allowance()));
    mesh.name = object.name;
    if (use != nullptr)
        mesh.material = use->index;
    return entry->second;
}

std::optional<std::uint32_t> MeshTable::add_skin(const Skin& shared, std::uint32_t node) {
    if (shared.joints.empty())
        return std::nullopt;
    graph_->allowance().spend(shared.joints.size() * sizeof(Transform));
    Skin& skin = model_->skins.emplace_back(shared);
    for (Transform& inverse_bind : skin.inverse_binds)
        inverse_bind = inverse_bind * hierarchy_->rest.nodes[node].geometric;
    skin.joints.push_back(node);
    skin.inverse_binds.emplace_back();
    return static_cast<std::uint32_t>(model_->skins.size() - 1);
}

void MeshTable::attach(const Object& geometry, std::uint32_t node) {
    const Geometry& known = read(geometry);
    graph_->allowance().spend(known.polygons.pieces.size() *
                                  (sizeof(MeshUse) + known.deformers.target_count) +
                              known.deformers.channels.size());
    if (std::vector<std::uint32_t>& channels = hierarchy_->rest.nodes[node].channels; channels.empty())
        channels = known.deformers.channels;
    else if (!known.deformers.channels.empty())
        throw Error{"it is its model's second geometry with blend shapes, which raypick does not read"};
    const std::optional<std::uint32_t> skin = add_skin(known.deformers.skin, node);
    const std::vector<const Object*> materials = graph_->sources(*hierarchy_->models[node], "Material");
    for (const Piece& piece : known.polygons.pieces) {
        const auto slot = static_cast<std::uint32_t>(piece.material_slot);
        model_->nodes[node].meshes.push_back(
            {mesh_of(geometry, piece, slot < materials.size() ? materials[slot] : nullptr), skin});
    }
}

} // namespace raypick::io::fbx
