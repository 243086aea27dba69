#include "io/files.hpp"
#include "io/import/formats.hpp"
#include "io/import/obj/obj_contents.hpp"
#include "io/import/obj/obj_materials.hpp"

#include <raypick/io/limits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

namespace raypick::io {
namespace {

/// Looks up the corners' UVs, which may stand later in the file than their faces.
void resolve_uvs(ObjGroup& group, const std::vector<Vec2f>& uvs, std::size_t& missing) {
    if (group.corner_uvs.empty() || uvs.empty())
        return;
    group.corner_uvs.resize(group.primitives.corners.size());
    for (const std::uint32_t number : group.corner_uvs) {
        missing += number > uvs.size() ? 1 : 0;
        group.primitives.corner_uvs.push_back(number == 0 || number > uvs.size() ? Vec2f{0, 0}
                                                                                 : uvs[number - 1]);
    }
    group.corner_uvs = {};
}

/// Returns the material that the group uses most, and drops the polygons' own if they have no other.
std::uint32_t main_material(ObjGroup& group, const std::vector<std::string>& names) {
    if (group.material_uses.size() < 2)
        group.primitives.polygon_materials = {};
    const auto fewer = [&](const auto& a, const auto& b) {
        return std::tie(a.second, names[b.first]) < std::tie(b.second, names[a.first]);
    };
    return group.material_uses.empty() ? 0 : std::ranges::max_element(group.material_uses, fewer)->first;
}

/// Damaged UVs would put the holes in the wrong places.
void drop_cut_outs(ImportedModel& model, const LoadStep& step) {
    bool had_any = false;
    for (ImportedMaterial& material : model.materials)
        had_any = std::exchange(material.opacity_map, std::nullopt).has_value() || had_any;
    if (had_any)
        step.allow_undecoded_cut_out(
            "its \"map_d\" says where it has holes, but some \"vt\" are missing or no numbers");
}

} // namespace

ImportedModel read_obj(const std::filesystem::path& path, const LoadStep& step) {
    ImportedModel model;
    ObjContents contents = parse_obj(read_file(path, limits::model_file_bytes, step.slice(0, 0.1)),
                                     step.slice(0.1, 1), model.warnings);
    read_obj_materials(contents.material_files, contents.material_names, path.parent_path(), model);

    const auto vertices = std::make_shared<const ImportedVertices>(std::move(contents.vertices));
    std::vector<ObjGroup>& groups = contents.groups;
    if (groups.size() > 1 && groups.back().primitives.empty())
        groups.pop_back();
    if (groups.front().primitives.empty() && !vertices->positions.empty()) {
        groups.front().primitives = Primitives::point_cloud(vertices->positions.size());
        model.warnings.emplace_back("it has vertices but no faces, so it is read as points");
    }
    const Numbering numbering = groups.size() == 1 ? Numbering::keep : Numbering::renumber;
    std::size_t missing_uvs = 0;
    for (ObjGroup& group : groups) {
        resolve_uvs(group, contents.uvs, missing_uvs);
        const std::uint32_t material = main_material(group, contents.material_names);
        model.add_root(group.name, {vertices, std::move(group.primitives), numbering, material});
    }
    if (missing_uvs > 0)
        model.warnings.push_back(
            fmt::format("{} corners name a \"vt\" that is not there, and get the UV (0, 0)", missing_uvs));
    if (missing_uvs > 0 || contents.has_bad_uv)
        drop_cut_outs(model, step);
    return model;
}

} // namespace raypick::io
