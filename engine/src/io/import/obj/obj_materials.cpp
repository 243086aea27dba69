#include "io/import/obj/obj_materials.hpp"

#include "io/files.hpp"
#include "io/import/materials.hpp"
#include "io/text.hpp"

#include <raypick/io/limits.hpp>

#include <fmt/format.h>

#include <map>
#include <set>

namespace raypick::io {
namespace {

/// An OBJ file and its MTL file may differ in the blanks within a name.
std::string single_spaced(std::string_view name) {
    std::string result{take_word(name)};
    for (std::string_view word = take_word(name); !word.empty(); word = take_word(name))
        result.append(" ").append(word);
    return result;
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

/// Takes up to three numbers off the text, with any comma after each. The others keep their values.
Vec3 take_numbers(std::string_view& text, Vec3 numbers) {
    for (int i = 0; i < 3; ++i) {
        std::string_view rest = text;
        const std::string_view word = take_word(rest);
        const std::optional<double> number = to_number(word.substr(0, word.find(',')));
        if (!number)
            break;
        numbers[i] = *number;
        text = rest;
    }
    return numbers;
}

struct TextureMap {
    std::string_view file{};
    Vec3 offset{0};
    Vec3 scale{1};
    TextureWrap wrap = TextureWrap::repeat;
    OpacityChannel channel = OpacityChannel::automatic;
    Vec3 base_and_gain{0, 1, 0};

    [[nodiscard]] UvTransform uv_transform() const {
        return {scale.x, 0, 0, -scale.y, offset.x, 1 - offset.y};
    }
};

OpacityChannel channel_named(std::string_view letter) {
    using enum OpacityChannel;
    // The specification calls alpha "matte", and some exporters write "a" for it.
    static const std::map<std::string_view, OpacityChannel> channels{{"r", red},   {"g", green}, {"b", blue},
                                                                     {"m", alpha}, {"a", alpha}, {"l", grey}};
    const auto found = channels.find(letter);
    return found == channels.end() ? automatic : found->second;
}

/// Options come first. The rest of the line is the file's name, which may have blanks in it.
TextureMap parse_texture_map(std::string_view text) {
    static const std::set<std::string_view> one_word_options{"-blendu", "-blendv",     "-bm",     "-boost",
                                                             "-cc",     "-colorspace", "-texres", "-type"};
    TextureMap map;
    while (true) {
        map.file = text = trimmed(text);
        const std::string_view option = take_word(text);
        if (option == "-o")
            map.offset = take_numbers(text, map.offset);
        else if (option == "-s")
            map.scale = take_numbers(text, map.scale);
        else if (option == "-clamp")
            map.wrap = take_word(text) == "off" ? TextureWrap::repeat : TextureWrap::clamp;
        else if (option == "-imfchan")
            map.channel = channel_named(take_word(text));
        else if (option == "-mm")
            map.base_and_gain = take_numbers(text, map.base_and_gain);
        else if (option == "-t")
            take_numbers(text, Vec3{0});
        else if (one_word_options.contains(option))
            take_word(text);
        else
            return map;
    }
}

struct MtlMaterial {
    std::string name{};
    std::optional<Vec3> diffuse{};
    TextureMap texture{};
    /// `d`, and its opposite `Tr`. Exporters disagree about which way `Tr` runs, so `d` comes first.
    std::optional<double> dissolve{};
    std::optional<double> transparency{};
    TextureMap dissolve_map{};
};

std::vector<MtlMaterial> parse_mtl(std::string_view text) {
    // A file with no `newmtl` has one material, which has no name.
    std::vector<MtlMaterial> materials(1);
    while (!text.empty()) {
        std::string_view line = take_line(text);
        const std::string_view keyword = take_word(line);
        if (keyword == "newmtl") {
            if (materials.back().name.empty())
                materials.pop_back();
            materials.push_back({single_spaced(line)});
        } else if (keyword == "Kd") {
            line = without_comment(line);
            materials.back().diffuse = take_numbers(line, Vec3{0});
        } else if (keyword == "map_Kd") {
            materials.back().texture = parse_texture_map(line);
        } else if (keyword == "map_d" || keyword == "map_D") {
            materials.back().dissolve_map = parse_texture_map(line);
        } else if (keyword == "d" || keyword == "Tr") {
            line = without_comment(line);
            (keyword == "d" ? materials.back().dissolve : materials.back().transparency) =
                to_number(take_word(line));
        }
    }
    return materials;
}

constexpr Color plain_grey{0.8, 0.8, 0.8};

/// Holds the materials of all the files by name, and gives each texture file one image.
struct MaterialLibrary {
    ImportedModel& model;
    std::map<std::string, ImportedMaterial> materials{};
    std::map<std::filesystem::path, std::uint32_t> images{};

    void add_file(const std::filesystem::path& path) {
        const std::string text = read_named_file(path, limits::scene_file_bytes);
        for (const MtlMaterial& material : parse_mtl(without_byte_order_mark(text)))
            materials.emplace(material.name, converted(material, path.parent_path()));
    }

    std::uint32_t image_of(const TextureMap& map, const std::filesystem::path& folder) {
        const auto [image, is_new] =
            images.try_emplace(resolve(folder, map.file), static_cast<std::uint32_t>(model.images.size()));
        if (is_new)
            model.images.push_back(texture_file(folder, std::string{map.file}));
        return image->second;
    }

    ImportedMaterial converted(const MtlMaterial& stated, const std::filesystem::path& folder) {
        ImportedMaterial result{.name = stated.name};
        const TextureMap& map = stated.texture;
        // Black counts as no color, and a mid grey stands for a texture that comes with none.
        const Vec3 diffuse = stated.diffuse.value_or(Vec3{map.file.empty() ? 0 : 0.6});
        if (const Color color = to_srgb({diffuse.x, diffuse.y, diffuse.z}, ColorSpace::srgb);
            color != Color{})
            result.flat_color = color;
        result.material.base_color = result.flat_color.value_or(plain_grey);
        result.material.base_color.alpha = stated.dissolve.value_or(1 - stated.transparency.value_or(0));
        if (!map.file.empty()) {
            result.material.texture = Texture{.wrap_u = map.wrap, .wrap_v = map.wrap};
            result.image = image_of(map, folder);
            result.uv_transform = map.uv_transform();
        }
        if (const TextureMap& mask = stated.dissolve_map; !mask.file.empty())
            result.opacity_map = {.image = image_of(mask, folder),
                                  .uv_transform = mask.uv_transform(),
                                  .wrap_u = mask.wrap,
                                  .wrap_v = mask.wrap,
                                  .channel = mask.channel,
                                  .base = mask.base_and_gain.x,
                                  .gain = mask.base_and_gain.y};
        return result;
    }
};

} // namespace

void read_obj_materials(const std::vector<std::string>& statements, const std::vector<std::string>& names,
                        const std::filesystem::path& folder, ImportedModel& model) {
    MaterialLibrary library{model};
    bool warned = false;
    for (const std::string& name : material_file_names(statements)) {
        try {
            library.add_file(resolve(folder, name));
        } catch (const std::runtime_error& error) {
            if (!std::exchange(warned, true))
                model.warnings.push_back(fmt::format("no colors from {}: {}", in_quotes(name), error.what()));
        }
    }
    for (const std::string& name : names) {
        const auto found = library.materials.find(single_spaced(name));
        model.materials.push_back(found == library.materials.end() ? ImportedMaterial{{plain_grey}}
                                                                   : found->second);
    }
}

} // namespace raypick::io
