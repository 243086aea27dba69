#include "io/files.hpp"
#include "io/import/formats.hpp"
#include "io/import/obj/obj_materials.hpp"
#include "io/import/obj/obj_source.hpp"
#include "io/text.hpp"

#include <raypick/io/limits.hpp>

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <istream>
#include <map>
#include <tuple>

static_assert(std::is_same_v<tinyobj::real_t, double>,
              "survey coordinates need tinyobjloader's double build");

namespace raypick::io {
namespace {

/// What stands between one `o` or `g` and the next. A change of material does not end it, so that faces keep
/// the numbers that they have in the program that wrote them.
struct ObjGroup {
    std::string name{};
    Primitives primitives{};
    /// Each counts from 1, with 0 for none. The list ends at the last corner that has one.
    std::vector<std::uint32_t> corner_uvs{};
    std::map<std::uint32_t, std::size_t> material_uses{};
};

struct ObjContents {
    std::vector<Vec3> vertices;
    std::vector<Vec4f> colors;
    std::vector<Vec2f> uvs;
    std::vector<ObjGroup> groups{ObjGroup{}};
    std::vector<std::string> material_files;
    /// The first is for what comes before any `usemtl`.
    std::vector<std::string> material_names{std::string{}};
};

/// Takes tinyobjloader's callbacks.
class ObjCollector {
public:
    explicit ObjCollector(ObjSource& source) : source_{&source} {}

    ObjContents collect() {
        tinyobj::callback_t callbacks;
        callbacks.vertex_cb = [](void* self, double x, double y, double z, double) {
            static_cast<ObjCollector*>(self)->contents_.vertices.emplace_back(x, y, z);
        };
        callbacks.texcoord_cb = [](void* self, double u, double v, double) {
            static_cast<ObjCollector*>(self)->contents_.uvs.emplace_back(u, v);
        };
        callbacks.index_cb = [](void* self, tinyobj::index_t* indices, int count) {
            static_cast<ObjCollector*>(self)->add_element({indices, static_cast<std::size_t>(count)});
        };
        callbacks.object_cb = [](void* self, const char* name) {
            static_cast<ObjCollector*>(self)->start_group(name);
        };
        callbacks.usemtl_cb = [](void* self, const char* name, int) {
            static_cast<ObjCollector*>(self)->use_material(name);
        };
        std::istream stream{source_};
        stream.exceptions(std::ios::badbit); // or the stream would swallow the source's errors
        tinyobj::LoadObjWithCallback(stream, callbacks, this);
        count_material_uses();
        if (highest_vertex_ > contents_.vertices.size())
            throw Error{fmt::format("line {}: there is no vertex {}; the file has {}", highest_vertex_line_,
                                    highest_vertex_, contents_.vertices.size())};
        for (const std::size_t vertex : source_->missing())
            contents_.vertices[vertex] = Vec3{std::numeric_limits<double>::quiet_NaN()};
        contents_.material_files = source_->material_files();
        contents_.colors = source_->take_colors();
        return std::move(contents_);
    }

private:
    void count_material_uses() {
        if (material_uses_ > 0)
            contents_.groups.back().material_uses[material_] += std::exchange(material_uses_, 0);
    }

    void use_material(const std::string& name) {
        count_material_uses();
        const auto [entry, is_new] =
            material_numbers_.try_emplace(name, static_cast<std::uint32_t>(contents_.material_names.size()));
        if (is_new)
            contents_.material_names.push_back(name);
        material_ = entry->second;
    }

    /// Notes the UV of the corner that was added last.
    void add_corner_uv(std::int64_t written) {
        ObjGroup& group = contents_.groups.back();
        const std::int64_t number =
            written < 0 ? static_cast<std::int64_t>(contents_.uvs.size()) + written + 1 : written;
        group.corner_uvs.resize(group.primitives.corners.size());
        group.corner_uvs.back() = number > 0 ? static_cast<std::uint32_t>(number) : UINT32_MAX;
    }

    void start_group(std::string_view name) {
        count_material_uses();
        if (!contents_.groups.back().primitives.empty()) {
            check_part_count(contents_.groups.size());
            contents_.groups.emplace_back();
        }
        if (!name.empty())
            contents_.groups.back().name = name;
    }

    /// Converts the file's index, which counts from 1 or back from the latest vertex.
    std::uint32_t vertex_number(std::int64_t written, std::size_t line) {
        const auto so_far = static_cast<std::int64_t>(contents_.vertices.size());
        if (written < -so_far)
            throw Error{
                fmt::format("line {}: there is no vertex {}; only {} come before", line, written, so_far)};
        const auto number = static_cast<std::uint32_t>(written < 0 ? so_far + written : written - 1);
        if (number >= highest_vertex_) {
            highest_vertex_ = number + 1;
            highest_vertex_line_ = line;
        }
        return number;
    }

    void add_element(std::span<const tinyobj::index_t> indices) {
        const ObjStatement statement = source_->take_statement();
        Primitives& to = contents_.groups.back().primitives;
        std::optional<std::uint32_t> previous;
        for (const tinyobj::index_t& index : indices) {
            const std::uint32_t vertex = vertex_number(index.vertex_index, statement.line);
            if (statement.element == ObjElement::face)
                to.corners.push_back(vertex);
            else if (statement.element == ObjElement::points)
                to.points.push_back(vertex);
            else if (previous)
                to.segment_ends.insert(to.segment_ends.end(), {*previous, vertex});
            if (statement.element == ObjElement::face && index.texcoord_index != 0)
                add_corner_uv(index.texcoord_index);
            previous = vertex;
        }
        if (statement.element == ObjElement::face) {
            to.polygon_sizes.push_back(static_cast<std::uint32_t>(indices.size()));
            to.polygon_materials.push_back(material_);
        }
        ++material_uses_;
    }

    ObjSource* source_;
    ObjContents contents_;
    std::map<std::string, std::uint32_t> material_numbers_;
    std::uint32_t material_ = 0;
    std::size_t material_uses_ = 0;
    std::size_t highest_vertex_ = 0;
    std::size_t highest_vertex_line_ = 0;
};

ObjContents read_obj_contents(const std::filesystem::path& path, const Stage& stage, Warnings& warnings) {
    const std::string text = read_file(path, limits::model_file_bytes, stage.slice(0, 0.1));
    ObjSource source{text, stage.slice(0.1, 1), warnings};
    return ObjCollector{source}.collect();
}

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

} // namespace

ImportedModel read_obj(const std::filesystem::path& path, const Stage& stage) {
    ImportedModel model;
    ObjContents contents = read_obj_contents(path, stage, model.warnings);
    read_obj_materials(contents.material_files, contents.material_names, path.parent_path(), model);

    std::vector<ObjGroup>& groups = contents.groups;
    if (groups.size() > 1 && groups.back().primitives.empty())
        groups.pop_back();
    if (groups.front().primitives.empty() && !contents.vertices.empty()) {
        groups.front().primitives = Primitives::point_cloud(contents.vertices.size());
        model.warnings.emplace_back("it has vertices but no faces, so it is read as points");
    }
    const Numbering numbering = groups.size() == 1 ? Numbering::keep : Numbering::renumber;
    const auto vertices = std::make_shared<const ImportedVertices>(
        ImportedVertices{.positions = std::move(contents.vertices), .colors = std::move(contents.colors)});
    std::size_t missing_uvs = 0;
    for (ObjGroup& group : groups) {
        resolve_uvs(group, contents.uvs, missing_uvs);
        const std::uint32_t material = main_material(group, contents.material_names);
        model.add_root(group.name, {vertices, std::move(group.primitives), numbering, material});
    }
    if (missing_uvs > 0)
        model.warnings.push_back(
            fmt::format("{} corners name a \"vt\" that is not there, and get the UV (0, 0)", missing_uvs));
    return model;
}

} // namespace raypick::io
