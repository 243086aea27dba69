#include "render/scene/geometry.hpp"

#include <raypick/overloaded.hpp>

#include <algorithm>
#include <limits>

namespace raypick::render {

LodUpload::LodUpload(MeshArrays arrays)
    : arrays_{std::move(arrays)}, packed_normals_{pack_normals(std::exchange(arrays_.normals, {}))},
      lod_{arrays_.primitive, arrays_.primitive_count(), arrays_.error} {
    // A pose would move the triangles out of their bounds.
    if (arrays_.rig_vertices.empty())
        lod_.chunks = chunk_bounds(arrays_.positions, arrays_.indices);
    if (arrays_.triangle_materials.empty())
        lod_.materials.push_back({{0, lod_.count}});
    for (std::size_t i = 0; i < arrays_.triangle_materials.size(); ++i) {
        if (i == 0 || arrays_.triangle_materials[i] != lod_.materials.back().material)
            lod_.materials.push_back({{i, 0}, arrays_.triangle_materials[i]});
        ++lod_.materials.back().range.count;
    }
}

std::optional<Lod> LodUpload::send(std::size_t& byte_budget) {
    std::size_t start = 0;
    for (const auto& [buffer, bytes] : {std::pair{&lod_.positions, std::as_bytes(arrays_.positions)},
                                        std::pair{&lod_.indices, std::as_bytes(arrays_.indices)},
                                        std::pair{&lod_.normals, std::as_bytes(std::span{packed_normals_})},
                                        std::pair{&lod_.uvs, std::as_bytes(arrays_.uvs)},
                                        std::pair{&lod_.opacity_uvs, std::as_bytes(arrays_.opacity_uvs)},
                                        std::pair{&lod_.colors, std::as_bytes(arrays_.colors)},
                                        std::pair{&lod_.rig_vertices, std::as_bytes(arrays_.rig_vertices)}}) {
        const std::size_t end = start + bytes.size();
        if (bytes_sent_ < end && byte_budget > 0) {
            const std::size_t done = bytes_sent_ - start;
            const auto slice = bytes.subspan(done, std::min(byte_budget, bytes.size() - done));
            // WebGL2 ties a buffer for good to the kind of target that it is first bound to.
            const GLenum target = buffer == &lod_.indices ? GL_ELEMENT_ARRAY_BUFFER : GL_ARRAY_BUFFER;
            if (done == 0)
                *buffer = std::make_shared<const Buffer>();
            glBindBuffer(target, (*buffer)->get());
            if (done == 0)
                glBufferData(target, static_cast<GLsizeiptr>(bytes.size()), nullptr, GL_STATIC_DRAW);
            glBufferSubData(target, static_cast<GLintptr>(done), static_cast<GLsizeiptr>(slice.size()),
                            slice.data());
            bytes_sent_ += slice.size();
            byte_budget -= slice.size();
        }
        start = end;
    }
    return bytes_sent_ < start ? std::nullopt : std::optional{std::move(lod_)};
}

Lod upload_at_once(MeshArrays arrays) {
    std::size_t unlimited = std::numeric_limits<std::size_t>::max();
    return *LodUpload{std::move(arrays)}.send(unlimited);
}

bool Geometry::has_material(io::AlphaMode mode) const {
    return appearance && std::ranges::any_of(appearance->materials, [&](const io::Material& material) {
               return material.alpha_mode == mode;
           });
}

const Lod& unindexed_lod(const Geometry& mesh) {
    if (!mesh.id_lod) {
        mesh.id_lod = upload_at_once(unindexed(mesh.arrays()));
        mesh.id_lod->chunks = mesh.lods.back().chunks;
    }
    return *mesh.id_lod;
}

const Lod* edges_of(const Geometry& geometry) {
    constexpr std::size_t most_triangles = 100'000; // More would stall the window.
    const auto* mesh = std::get_if<Mesh>(&geometry.source);
    if (!geometry.edges && mesh != nullptr && mesh->triangle_count() <= most_triangles)
        geometry.edges = upload_at_once(feature_edges(geometry.arrays()));
    return geometry.edges && geometry.edges->count > 0 ? &*geometry.edges : nullptr;
}

std::optional<Box> geometry_bounds(const Shape& shape) {
    using Bounds = std::optional<Box>;
    return std::visit(Overloaded{[](const Plane&) { return Bounds{}; },
                                 [](const OneOf<Sphere, Box> auto&) { return Bounds{Box{}}; },
                                 [](const OneOf<Mesh, Lines, Points, Billboards, Splats> auto& buffered) {
                                     return buffered.bounds();
                                 }},
                      shape);
}

} // namespace raypick::render
