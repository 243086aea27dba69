#include <raypick/io/model.hpp>

#include "io/files.hpp"
#include "io/import/built_in/built_in.hpp"
#include "io/import/formats.hpp"
#include "io/text.hpp"

#include <raypick/io/limits.hpp>
#include <raypick/io/scene_file.hpp>
#include <raypick/io/utf8.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace raypick::io {

#if !RAYPICK_WITH_ASSIMP
ImportedModel read_with_assimp(const std::filesystem::path&, const LoadStep&) {
    throw Error{"this raypick was built without Assimp, which this format needs; " + readable_formats()};
}

bool assimp_reads(const std::string& extension) {
    constexpr std::array common{"fbx", "dae", "3ds", "blend"};
    return std::find(common.begin(), common.end(), extension) != common.end();
}
#endif

namespace {

using Reader = ImportedModel (*)(const std::filesystem::path&, const LoadStep&);

/// By extension. Assimp gets those that are not listed.
constexpr std::array<std::pair<std::string_view, Reader>, 10> formats{{{"3mf", read_3mf},
                                                                       {"fbx", read_fbx},
                                                                       {"glb", read_gltf},
                                                                       {"gltf", read_gltf},
                                                                       {"obj", read_obj},
                                                                       {"off", read_off},
                                                                       {"ply", read_ply},
                                                                       {"stl", read_stl},
                                                                       {"vrm", read_gltf},
                                                                       {"xyz", read_xyz}}};

Reader generator_for(const std::filesystem::path& path) {
    const std::string name = to_utf8(path.filename());
    return name == "raypick:creature" ? generate_creature
                                      : (name == "raypick:plant" ? generate_plant : nullptr);
}

Reader reader_for(const std::filesystem::path& path) {
    if (const Reader generator = generator_for(path))
        return generator;
    const std::string extension = extension_of(path);
    for (const auto& [name, reader] : formats)
        if (name == extension)
            return reader;
    return !extension.empty() && extension != "json" && assimp_reads(extension) ? read_with_assimp : nullptr;
}

void check_model_file(const std::filesystem::path& path, const LoadOptions& options) {
    check_plain_file(path, limits::model_file_bytes);
    if (!is_model_path(path))
        throw Error{"its extension is of no model format that raypick reads; " + readable_formats()};
    if (std::error_code code; std::filesystem::is_empty(path, code))
        throw Error{"the file is empty"};
    if (options.vet_model)
        options.vet_model(path);
}

/// Assimp holds vertices and node transforms in float, whatever the file has.
void warn_of_lost_digits(Model& model) {
    const auto box = bounds(Object{model.parts});
    if (!box)
        return;
    double magnitude = 0;
    double width = 0;
    for (int axis = 0; axis < 3; ++axis) {
        magnitude = std::max({magnitude, std::abs(box->min[axis]), std::abs(box->max[axis])});
        width = std::max(width, box->max[axis] - box->min[axis]);
    }
    // By then two of float's seven digits go on saying where the model is.
    if (magnitude > 100 * width && std::isfinite(magnitude))
        model.warnings.push_back(fmt::format(
            "it lies {:.7g} from the origin, where this format is read in single precision, in steps "
            "of {:.2g}; OBJ and PLY keep every digit",
            magnitude, std::ldexp(1.0, std::ilogb(magnitude) - 23)));
}

} // namespace

std::string readable_formats() {
    std::string words = "the formats that work are";
    for (const auto& [extension, reader] : formats)
        words += fmt::format(" .{},", extension);
    words.pop_back();
#if RAYPICK_WITH_ASSIMP
    words += ", and those of Assimp, such as .fbx, .dae and .3ds";
#endif
    return words;
}

bool is_built_in_model(const std::filesystem::path& path) {
    return generator_for(path) != nullptr;
}

bool is_model_path(const std::filesystem::path& path) {
    return reader_for(path) != nullptr;
}

bool needs_assimp(const std::filesystem::path& path) {
    const Reader reader = reader_for(path);
    return reader == read_with_assimp || (reader == read_gltf && is_gltf_1(path));
}

Model read_model(const std::filesystem::path& path, const LoadOptions& options) {
    const std::string name = to_utf8(path);
    const auto read = [&] {
        const LoadStep step{options, "Reading " + to_utf8(path.filename())};
        step.report(0);
        if (!is_built_in_model(path))
            check_model_file(path, options);
        const Reader reader = reader_for(path);
        if (reader == read_with_assimp)
            step.vet_for_assimp(path);
        const double read_share = options.build.tree == Tree::skip ? 0.9 : 0.6;
        ImportedModel imported = reader(path, step.slice(0, read_share));
        const bool single_precision = imported.single_precision;
        Model model = assemble(std::move(imported), step.slice(read_share, 1));
        if (single_precision)
            warn_of_lost_digits(model);
        if (model.parts.empty())
            throw Error{"it holds no faces, lines or points"};
        step.report(1);
        return model;
    };
    Model model = at_place([&] { return to_utf8(path); }, read);
    for (std::string& warning : model.warnings)
        warning = fmt::format("{}: {}", name, warning);
    return model;
}

} // namespace raypick::io
