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
#include <fstream>

namespace raypick::io {

#if !RAYPICK_WITH_ASSIMP
ImportedModel read_with_assimp(const std::filesystem::path&, const LoadStep&) {
    throw Error{"this raypick was built without Assimp, which this format needs; " + readable_formats()};
}

bool assimp_reads(const std::string& extension) {
    constexpr std::array common{"3ds", "blend", "dae", "ifc", "ifczip", "zae"};
    return std::find(common.begin(), common.end(), extension) != common.end();
}
#endif

namespace {

using Reader = ImportedModel (*)(const std::filesystem::path&, const LoadStep&);

/// By extension. Assimp gets those that are not listed.
constexpr std::array<std::pair<std::string_view, Reader>, 12> formats{{{"3mf", read_3mf},
                                                                       {"fbx", read_fbx},
                                                                       {"glb", read_gltf},
                                                                       {"gltf", read_gltf},
                                                                       {"obj", read_obj},
                                                                       {"off", read_off},
                                                                       {"ply", read_ply},
                                                                       {"splat", read_splat},
                                                                       {"spz", read_spz},
                                                                       {"stl", read_stl},
                                                                       {"vrm", read_gltf},
                                                                       {"xyz", read_xyz}}};

Reader generator_for(const std::filesystem::path& path) {
    const std::string name = to_utf8(path.filename());
    if (name == "raypick:splats")
        return generate_splats;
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
    refuse_unread_splat_format(path);
    if (!is_model_path(path))
        throw Error{"its extension is of no model format that raypick reads; " + readable_formats()};
    if (std::error_code code; std::filesystem::is_empty(path, code))
        throw Error{"the file is empty"};
    if (options.vet_model)
        options.vet_model(path);
}

/// Assimp would hand such a file to its own reader of FBX, which gets much of it wrong.
void refuse_misnamed_fbx(const std::filesystem::path& path) {
    std::string start(std::size_t{1} << 16, '\0');
    std::ifstream{path, std::ios::binary}.read(start.data(), std::ssize(start));
    if (start.starts_with("Kaydara FBX") || start.find("FBXHeaderExtension:") != std::string::npos)
        throw Error{"it is an FBX file under another extension; rename it to end in .fbx"};
}

} // namespace

std::string readable_formats() {
    std::string words = "the formats that work are";
    for (const auto& [extension, reader] : formats)
        words += fmt::format(" .{},", extension);
    words.pop_back();
#if RAYPICK_WITH_ASSIMP
    words += ", and through Assimp .3ds, .dae, .ifc, .ifczip and .zae";
#endif
    return words;
}

void refuse_unread_splat_format(const std::filesystem::path& path) {
    const std::string extension = extension_of(path);
    if (extension == "ksplat" || extension == "lcc" || extension == "lcc2" || extension == "sog")
        throw Error{
            fmt::format("raypick does not read Gaussian splats from .{0} files; convert it to PLY or SPZ, as "
                        "with \"npx @playcanvas/splat-transform scan.{0} scan.ply\"",
                        extension)};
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
        if (reader == read_with_assimp) {
            refuse_misnamed_fbx(path);
            step.vet_for_assimp(path);
        }
        const double read_share = options.build.tree == Tree::skip ? 0.9 : 0.6;
        Model model = assemble(reader(path, step.slice(0, read_share)), step.slice(read_share, 1));
        if (model.parts.empty())
            throw Error{"it holds no faces, lines or points, and no splats"};
        step.report(1);
        return model;
    };
    Model model = at_place([&] { return to_utf8(path); }, read);
    for (std::string& warning : model.warnings)
        warning = fmt::format("{}: {}", name, warning);
    return model;
}

} // namespace raypick::io
