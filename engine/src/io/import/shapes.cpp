#include "io/import/shapes.hpp"

#include "io/import/local_vertices.hpp"
#include "io/import/missing_vertices.hpp"

#include <fmt/format.h>

namespace raypick::io {
namespace {

bool is_rigged(const ImportedVertices& vertices) {
    return !vertices.joints.empty() || !vertices.morph_targets.empty();
}

/// With no tree, each pose of a mesh would skin and store every vertex, in each member of a crowd.
BuildOptions options_for(const ImportedVertices& vertices, BuildOptions options) {
    options.tree = is_rigged(vertices) ? Tree::build : options.tree;
    return options;
}

LocalVertices local_positions(const ImportedVertices& vertices, const VertexSources& sources) {
    // Joint matrices take the file's own coordinates.
    return to_local(gather(vertices.positions, sources),
                    vertices.joints.empty() ? Origin::nearby : Origin::kept);
}

/// Carries the polygons' UVs and materials over to the triangles that they were cut into.
struct TriangleAttributes {
    /// The polygon's corner that each corner of a triangle is, if the polygons have UVs.
    std::vector<std::uint32_t> corners;
    std::vector<std::uint32_t> materials;

    TriangleAttributes(const Mesh& mesh, const Primitives& polygons) {
        std::vector<std::uint32_t> corner_of(polygons.corner_uvs.empty() ? 0 : mesh.vertex_count());
        std::uint32_t corner = 0;
        std::uint32_t triangle = 0;
        for (std::uint32_t face = 0; face < polygons.polygon_sizes.size(); ++face) {
            for (std::uint32_t i = 0; i < polygons.polygon_sizes[face] && !corner_of.empty(); ++i, ++corner)
                corner_of[polygons.corners[corner]] = corner;
            for (; triangle < mesh.triangle_count() && mesh.face_of(triangle) == face; ++triangle) {
                if (!polygons.polygon_materials.empty())
                    materials.push_back(polygons.polygon_materials[face]);
                if (!corner_of.empty())
                    for (const std::uint32_t vertex : mesh.corners(triangle))
                        corners.push_back(corner_of[vertex]);
            }
        }
    }
};

/// Adds the UVs and the rig that the vertices have.
Mesh with_attributes(Mesh mesh, const ImportedVertices& vertices, const VertexSources& sources) {
    if (mesh.uvs().empty() && !vertices.uv_sets.empty() && !vertices.uv_sets[0].empty())
        mesh = mesh.with_uvs(gather(vertices.uv_sets[0], sources));
    return is_rigged(vertices) ? mesh.with_rig(gather_rig(vertices, sources)) : mesh;
}

/// Lines and points have no rig of their own, so a mesh without triangles poses them.
std::optional<Mesh> carrier_of(const Positions& positions, const ImportedVertices& vertices,
                               const VertexSources& sources) {
    if (!is_rigged(vertices))
        return std::nullopt;
    return Mesh{positions, std::vector<std::uint32_t>{}}.with_rig(gather_rig(vertices, sources));
}

BuiltShape build_splats(ImportedSplats imported, const LoadStep& step) {
    const bool needs_tree = step.build().tree == Tree::build && !imported.splats.has_tree();
    BuiltShape built{needs_tree ? imported.splats.with_tree(step.build()) : imported.splats};
    stop_if_cancelled(step.build());
    if (step.appearances() == Appearances::skip || imported.colors.empty())
        return built;
    Vec3 sum(0);
    for (const Vec4f& color : imported.colors)
        sum += Vec3{color};
    const Vec3 mean = sum / static_cast<double>(imported.colors.size());
    built.color = as_flat_color({mean.x, mean.y, mean.z});
    built.appearance = std::make_shared<const Appearance>(
        Appearance{.materials = {Material{}}, .colors = std::move(imported.colors)});
    return built;
}

} // namespace

ShapeBuilder::ShapeBuilder(ImportedModel& model, const LoadStep& step)
    : model_{&model}, step_{&step}, materials_{model, step} {
    std::size_t missing = 0;
    for (const ImportedMesh& mesh : model.meshes)
        if (Buffer& buffer = buffers_[mesh.vertices.get()]; buffer.users++ == 0 && mesh.vertices) {
            const std::size_t count = count_missing(*mesh.vertices);
            buffer.has_missing = count > 0;
            missing += count;
        }
    if (missing > 0)
        model.warnings.push_back(fmt::format(
            "vertices that are NaN ({} of them) are left out, with any faces that use them", missing));
    std::size_t absent = 0;
    for (const ImportedMesh& mesh : model.meshes)
        absent += mesh.splats ? mesh.splats->splats.absent_count() : 0;
    if (absent > 0)
        model.warnings.push_back(
            fmt::format("splats that are NaN or infinite ({} of them) are left out", absent));
}

const std::vector<BuiltShape>& ShapeBuilder::shapes(std::uint32_t mesh) {
    if (const auto found = built_.find(mesh); found != built_.end())
        return found->second;
    step_->report(built_.size(), model_->meshes.size());
    std::vector<BuiltShape>& built = built_[mesh];
    std::optional<ImportedSplats> imported = std::exchange(model_->meshes[mesh].splats, std::nullopt);
    if (!imported)
        built = build(model_->meshes[mesh]);
    else if (imported->splats.absent_count() < imported->splats.size())
        built.push_back(build_splats(std::move(*imported), *step_));
    return built;
}

BuiltShape ShapeBuilder::dressed(BuiltShape built, const PartSurface& surface) {
    if (auto* mesh = std::get_if<Mesh>(&built.shape))
        *mesh = materials_.with_material(*mesh, surface);
    built.color = materials_.flat_color(surface);
    built.appearance = materials_.appearance(surface);
    built.material_names = materials_.names(surface);
    return built;
}

BuiltShape ShapeBuilder::build_polygons(ImportedMesh& mesh, const VertexSources& sources,
                                        const std::vector<std::uint32_t>& unwelded) {
    const ImportedVertices& vertices = *mesh.vertices;
    Primitives& polygons = mesh.primitives;
    LocalVertices local = local_positions(vertices, sources);
    Mesh built = Mesh::from_polygons(std::move(local.positions),
                                     polygons.corner_uvs.empty() ? Indices{std::move(polygons.corners)}
                                                                 : Indices{polygons.corners},
                                     polygons.polygon_sizes, options_for(vertices, step_->build()));
    const TriangleAttributes triangles{built, polygons};
    const std::vector<Vec2f> corner_uvs = gather(polygons.corner_uvs, triangles.corners);
    if (!corner_uvs.empty())
        built = built.with_uvs(corner_uvs, UvLayout::per_corner);
    return dressed({with_attributes(built, vertices, sources), local.transform},
                   {mesh, sources, built.indices(), corner_uvs, triangles.materials,
                    gather(unwelded, triangles.corners)});
}

// A copy of the vertices for each of the primitives that share them would take quadratic time and memory.
BuiltShape ShapeBuilder::build_submesh(ImportedMesh& mesh, Buffer& buffer) {
    const ImportedVertices& vertices = *mesh.vertices;
    if (!buffer.mesh) {
        LocalVertices local = local_positions(vertices, buffer.all);
        buffer.mesh =
            with_attributes({std::move(local.positions), std::vector<std::uint32_t>{}}, vertices, buffer.all);
        buffer.offset = local.transform;
    }
    const Mesh part =
        buffer.mesh->submesh(std::move(mesh.primitives.corners), options_for(vertices, step_->build()));
    return dressed({part, buffer.offset},
                   {.mesh = mesh, .sources = buffer.all, .indices = part.indices(), .is_subset = true});
}

BuiltShape ShapeBuilder::build_shared_lines(ImportedMesh& mesh, Buffer& buffer) {
    if (!buffer.lines) {
        LocalVertices local = local_positions(*mesh.vertices, buffer.all);
        buffer.lines = Lines{std::move(local.positions), std::vector<std::uint32_t>{}};
        buffer.offset = local.transform;
    }
    const Lines part = buffer.lines->subset(std::move(mesh.primitives.segment_ends), step_->build());
    return dressed({part, buffer.offset},
                   {.mesh = mesh, .sources = buffer.all, .indices = part.indices(), .is_subset = true});
}

std::vector<BuiltShape> ShapeBuilder::build(ImportedMesh& mesh) {
    Primitives& primitives = mesh.primitives;
    if (primitives.empty())
        return {};
    const ImportedVertices& vertices = *mesh.vertices;
    Buffer& buffer = buffers_.at(&vertices);
    const bool is_shared =
        mesh.numbering == Numbering::keep && (buffer.users > 1 || !vertices.morph_vertices.empty());
    if (is_shared && buffer.all.empty())
        buffer.all = Primitives::point_cloud(vertices.positions.size()).points;
    if (buffer.has_missing && !is_shared)
        drop_incomplete_polygons(primitives, vertices);
    VertexSources welded;
    std::vector<std::uint32_t> unwelded_corners;
    if (mesh.numbering == Numbering::weld) {
        if (!vertices.uv_sets.empty()) {
            primitives.corner_uvs = gather(vertices.uv_sets[0], primitives.corners);
            unwelded_corners = primitives.corners;
        }
        welded = weld_vertices(primitives, vertices);
    }
    const auto unwelded = [&](const VertexSources& sources) {
        return welded.empty() ? sources : gather(welded, sources);
    };
    const auto sources_for = [&](std::vector<std::uint32_t>& indices) {
        return mesh.numbering == Numbering::renumber
                   ? renumber(indices)
                   : unwelded(
                         keep_numbers(indices, welded.empty() ? vertices.positions.size() : welded.size()));
    };
    std::vector<BuiltShape> shapes;
    const auto add_wire = [&](const VertexSources& sources, const auto& make) {
        LocalVertices local = local_positions(vertices, sources);
        std::optional<Mesh> carrier = carrier_of(local.positions, vertices, sources);
        shapes.push_back(dressed({make(std::move(local.positions)), local.transform, std::move(carrier)},
                                 {mesh, sources}));
    };
    if (!primitives.corners.empty())
        shapes.push_back(is_shared ? build_submesh(mesh, buffer)
                                   : build_polygons(mesh, sources_for(primitives.corners), unwelded_corners));
    if (!primitives.segment_ends.empty() && is_shared && !is_rigged(vertices))
        shapes.push_back(build_shared_lines(mesh, buffer));
    else if (!primitives.segment_ends.empty())
        add_wire(sources_for(primitives.segment_ends), [&](Positions positions) {
            return Lines{std::move(positions), std::move(primitives.segment_ends), step_->build()};
        });
    VertexSources points = unwelded(primitives.points);
    std::optional<std::vector<std::uint32_t>> present;
    if (buffer.has_missing)
        present = keep_present_points(points, vertices);
    if (!(present ? *present : points).empty())
        add_wire(points, [&](Positions positions) {
            return present ? Points{std::move(positions), {Tree::skip}}.subset(std::move(*present),
                                                                               step_->build())
                           : Points{std::move(positions), step_->build()};
        });
    primitives = {};
    stop_if_cancelled(step_->build());
    return shapes;
}

} // namespace raypick::io
