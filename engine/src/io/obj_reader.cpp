#include "io/files.hpp"
#include "io/obj_source.hpp"
#include "io/primitives.hpp"
#include "io/readers.hpp"
#include "io/text.hpp"

#include <raypick/io/limits.hpp>

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <set>
#include <sstream>

static_assert(std::is_same_v<tinyobj::real_t, double>,
              "survey coordinates need tinyobjloader's double build");

namespace raypick::io {
namespace {

/// What stands between one `o` or `g` and the next. A change of material does not end it, so that faces keep
/// the numbers that they have in the program that wrote them.
struct ObjGroup {
    std::string name{};
    Primitives primitives{};
    std::map<std::string, std::size_t> material_uses{};
};

struct ObjContents {
    std::vector<Vec3> vertices;
    std::vector<ObjGroup> groups{ObjGroup{}};
    std::vector<std::string> material_files;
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
        callbacks.index_cb = [](void* self, tinyobj::index_t* indices, int count) {
            static_cast<ObjCollector*>(self)->add_element({indices, static_cast<std::size_t>(count)});
        };
        callbacks.object_cb = [](void* self, const char* name) {
            static_cast<ObjCollector*>(self)->start_group(name);
        };
        callbacks.usemtl_cb = [](void* self, const char* name, int) {
            static_cast<ObjCollector*>(self)->count_material_uses();
            static_cast<ObjCollector*>(self)->material_ = name;
        };
        std::istream stream{source_};
        stream.exceptions(std::ios::badbit); // or the stream would swallow the source's errors
        tinyobj::LoadObjWithCallback(stream, callbacks, this);
        count_material_uses();
        if (highest_vertex_ > contents_.vertices.size())
            throw Error{fmt::format("line {}: there is no vertex {}; the file has {}", highest_vertex_line_,
                                    highest_vertex_, contents_.vertices.size())};
        contents_.material_files = source_->material_files();
        return std::move(contents_);
    }

private:
    void count_material_uses() {
        if (material_uses_ > 0)
            contents_.groups.back().material_uses[material_] += std::exchange(material_uses_, 0);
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

    /// From the file's number, which counts from 1 or back from the latest vertex.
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
            previous = vertex;
        }
        if (statement.element == ObjElement::face)
            to.polygon_sizes.push_back(static_cast<std::uint32_t>(indices.size()));
        ++material_uses_;
    }

    ObjSource* source_;
    ObjContents contents_;
    std::string material_;
    std::size_t material_uses_ = 0;
    std::size_t highest_vertex_ = 0;
    std::size_t highest_vertex_line_ = 0;
};

ObjContents read_obj_contents(const std::filesystem::path& path, const Stage& stage, Warnings& warnings) {
    const std::string text = read_file(path, limits::model_file_bytes, stage.slice(0, 0.1));
    ObjSource source{text, stage.slice(0.1, 1), warnings};
    return ObjCollector{source}.collect();
}

using MaterialColors = std::map<std::string, Color>;

/// tinyobjloader 2.0.0rc13 cuts a `newmtl` name at its first blank, so materials go by one-word names.
std::string as_one_word(std::string_view name) {
    constexpr char unit_separator = '\x1f';
    std::string word{take_word(name)};
    for (std::string_view next = take_word(name); !next.empty(); next = take_word(name))
        word.append(1, unit_separator).append(next);
    return word;
}

std::string with_one_word_names(std::string_view materials) {
    std::string result;
    while (!materials.empty()) {
        const std::string_view line = take_line(materials);
        if (std::string_view rest = line; take_word(rest) == "newmtl")
            result.append("newmtl ").append(as_one_word(rest));
        else
            result.append(line);
        result.push_back('\n');
    }
    return result;
}

void add_material_colors(const std::filesystem::path& path, const Stage& stage, MaterialColors& colors) {
    check_plain_file(path, limits::scene_file_bytes);
    const std::string text = read_file(path, limits::scene_file_bytes, stage);
    std::istringstream stream{with_one_word_names(without_byte_order_mark(text))};
    std::map<std::string, int> numbers;
    std::vector<tinyobj::material_t> materials;
    std::string remarks;
    tinyobj::LoadMtl(&numbers, &materials, &stream, &remarks, &remarks);
    for (const tinyobj::material_t& material : materials) {
        const auto channel = [&](int i) {
            return material.diffuse[i] > 0 ? std::min(material.diffuse[i], 1.0) : 0;
        };
        const Color color{channel(0), channel(1), channel(2)};
        // Black is also what a material with no color of its own reads as.
        if (color != Color{})
            colors.emplace(material.name, color);
    }
}

/// `mtllib` names either several files or one with spaces in its name.
std::set<std::string> material_file_names(const std::vector<std::string>& statements) {
    std::set<std::string> names;
    for (std::string_view rest : statements) {
        const bool several = lower_case(rest).find(".mtl ") != std::string::npos;
        while (!rest.empty())
            names.emplace(several ? take_word(rest) : std::exchange(rest, {}));
    }
    return names;
}

MaterialColors read_material_colors(const ObjContents& contents, const std::filesystem::path& folder,
                                    const Stage& stage, Warnings& warnings) {
    MaterialColors colors;
    bool warned = false;
    for (const std::string& name : material_file_names(contents.material_files)) {
        try {
            add_material_colors(resolve(folder, name), stage, colors);
        } catch (const std::runtime_error& error) {
            stop_if_cancelled(stage.build());
            if (!std::exchange(warned, true))
                warnings.push_back(fmt::format("no colors from {}: {}", in_quotes(name), error.what()));
        }
    }
    return colors;
}

/// Of the material that it uses most.
std::optional<Color> group_color(const ObjGroup& group, const MaterialColors& colors) {
    const auto most = std::max_element(group.material_uses.begin(), group.material_uses.end(),
                                       [](const auto& a, const auto& b) { return a.second < b.second; });
    const auto found =
        most == group.material_uses.end() ? colors.end() : colors.find(as_one_word(most->first));
    return found == colors.end() ? std::nullopt : std::optional{found->second};
}

} // namespace

Model read_obj(const std::filesystem::path& path, const Stage& stage) {
    Model model;
    const double read_share = stage.build().tree == Tree::skip ? 0.9 : 0.6;
    ObjContents contents = read_obj_contents(path, stage.slice(0, read_share), model.warnings);
    const MaterialColors colors = read_material_colors(contents, path.parent_path(),
                                                       stage.slice(read_share, read_share), model.warnings);

    std::vector<ObjGroup>& groups = contents.groups;
    if (groups.size() > 1 && groups.back().primitives.empty())
        groups.pop_back();
    if (groups.front().primitives.empty() && !contents.vertices.empty()) {
        groups.front().primitives = point_cloud(contents.vertices.size());
        model.warnings.emplace_back("it has vertices but no faces, so it is read as points");
    }
    const Numbering numbering = groups.size() == 1 ? Numbering::keep : Numbering::renumber;
    const Stage building = stage.slice(read_share, 1);
    for (std::size_t i = 0; i < groups.size(); ++i) {
        building.reach(i, groups.size());
        for (Part& part :
             make_parts(std::move(groups[i].primitives), contents.vertices, numbering, stage.build())) {
            part.name = groups[i].name;
            model.parts.push_back(std::move(part));
            model.colors.push_back(group_color(groups[i], colors));
        }
    }
    return model;
}

} // namespace raypick::io
