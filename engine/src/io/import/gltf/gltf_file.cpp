#include "io/import/gltf/gltf_file.hpp"

#include "io/files.hpp"
#include "io/import/binary.hpp"
#include "io/import/formats.hpp"
#include "io/import/text_lines.hpp"

#include <raypick/io/limits.hpp>

#include <algorithm>

namespace raypick::io {
namespace {

struct GltfChunks {
    std::string_view text;
    std::optional<std::string_view> binary{};
};

GltfChunks split_chunks(std::string_view bytes, const std::filesystem::path& path) {
    constexpr std::size_t json_start = 20;
    if (!bytes.starts_with("glTF") && (extension_of(path) == "gltf" || trimmed(bytes).starts_with('{')))
        return {plain_text(bytes)};
    if (bytes.size() < json_start || !bytes.starts_with("glTF"))
        throw Error{"the file is cut off in its header, or is not binary glTF"};
    const std::uint64_t text_size = unsigned_from(bytes.substr(12, 4));
    if (const std::uint64_t promised = std::max(unsigned_from(bytes.substr(8, 4)), json_start + text_size);
        promised > bytes.size())
        fail_cut_off(bytes.size(), promised, "bytes");
    GltfChunks chunks{bytes.substr(json_start, static_cast<std::size_t>(text_size))};
    const std::string_view rest = bytes.substr(json_start + chunks.text.size());
    // Some writers leave out the padding, and some leave it out of the chunk's length.
    const std::size_t type = rest.substr(0, 11).find(std::string_view{"BIN\0", 4}, 4);
    if (type != std::string_view::npos)
        chunks.binary =
            rest.substr(type + 4, static_cast<std::size_t>(unsigned_from(rest.substr(type - 4, 4))));
    return chunks;
}

GltfJson parse_gltf_json(std::string_view text) {
    // Some writers pad the text with NULs.
    text = text.substr(0, text.find('\0'));
    try {
        return GltfJson{parse_json(text)};
    } catch (const Error&) {
        // Old exporters write names in their system's code page. Any other fault comes up again.
        return GltfJson{parse_json(as_valid_utf8(text))};
    }
}

bool is_version_1(GltfValue root) {
    if (!root["asset"].is(JsonKind::object) || !root["asset"]["version"])
        return root["meshes"].is(JsonKind::object);
    const GltfValue version = root["asset"]["version"];
    const std::string text =
        version.is(JsonKind::number) ? fmt::format("{}", version.number()) : std::string{version.text()};
    if (text.find_first_of("012") != 0)
        throw Error{fmt::format("it is glTF {}, and raypick reads only 1.0 and 2.0", in_quotes(text))};
    return !text.starts_with('2');
}

/// Throws `Error` for a required extension that we lack, or warns if it changes only looks.
void check_required_extensions(const GltfFile& file, Warnings& warnings) {
    constexpr std::array<std::string_view, 10> supported{
        "EXT_mesh_gpu_instancing", "EXT_meshopt_compression",    "EXT_texture_webp",
        "KHR_animation_pointer",   "KHR_draco_mesh_compression", "KHR_materials_pbrSpecularGlossiness",
        "KHR_materials_unlit",     "KHR_mesh_quantization",      "KHR_node_visibility",
        "KHR_texture_transform"};
    constexpr std::array<std::string_view, 10> only_looks{
        "KHR_materials_",   "EXT_materials_",   "KHR_lights_",   "EXT_lights_", "KHR_texture_basisu",
        "EXT_texture_avif", "MSFT_texture_dds", "KHR_technique", "KHR_xmp",     "VRMC_materials_"};
    for (const GltfValue entry : file["extensionsRequired"].items()) {
        const std::string_view name = entry.text();
        if (name == "KHR_draco_mesh_compression" && RAYPICK_WITH_DRACO == 0)
            throw Error{"it requires the extension KHR_draco_mesh_compression, and this raypick was built "
                        "without Draco; export it without mesh compression"};
        if (std::ranges::find(supported, name) != supported.end())
            continue;
        if (std::ranges::none_of(only_looks,
                                 [&](std::string_view prefix) { return name.starts_with(prefix); }))
            throw Error{
                fmt::format("it requires the extension {}, which raypick does not read", in_quotes(name))};
        warnings.push_back(
            fmt::format("the extension {} is ignored; it changes only how the model looks", in_quotes(name)));
    }
}

void read_buffers(GltfFile& file, std::optional<std::string_view> binary) {
    // A buffer that many entries name must not fill the memory.
    std::uint64_t total = 0;
    for (const GltfValue buffer : file["buffers"].items()) {
        const std::string_view uri = buffer["uri"].text();
        if (buffer.extension("EXT_meshopt_compression")["fallback"].boolean())
            file.buffers.emplace_back();
        else if (buffer["uri"])
            file.buffers.push_back(at_place([&] { return "buffer " + in_quotes(uri); },
                                            [&] { return read_uri(file.folder, uri); }));
        else
            file.buffers.emplace_back(std::exchange(binary, std::nullopt).value_or(""));
        total += file.buffers.back().size();
        if (total > limits::model_file_bytes)
            throw Error{fmt::format("its buffers are larger than the limit of {} MiB",
                                    limits::model_file_bytes >> 20)};
    }
    file.bytes += total;
}

/// Decodes as far as the first character that is not a digit of base64, such as the `=` that pads it.
std::string from_base64(std::string_view text) {
    std::array<int, 256> values{};
    values.fill(-1);
    for (int value = 0; value < 64; ++value)
        values["ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[value]] = value;
    std::string bytes;
    bytes.reserve(text.size() / 4 * 3 + 2);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < text.size() && values[static_cast<unsigned char>(text[i])] >= 0; ++i) {
        bits = bits << 6 | values[static_cast<unsigned char>(text[i])];
        if (i % 4 != 0)
            bytes += static_cast<char>(bits >> (6 - i % 4 * 2));
    }
    return bytes;
}

} // namespace

std::string_view GltfFile::bytes_of(GltfValue view) const {
    const std::uint32_t index = checked_index(view.required("buffer").whole(), buffers.size(), "buffer");
    const std::string_view buffer = buffers[index];
    const std::uint32_t offset = view["byteOffset"].whole();
    const std::uint32_t length = view.required("byteLength").whole();
    if (const std::uint64_t end = std::uint64_t{offset} + length; end > buffer.size())
        throw Error{fmt::format("a buffer view ends at byte {}, but buffer {} has only {}; it may be cut off",
                                end, index, buffer.size())};
    return buffer.substr(offset, length);
}

std::shared_ptr<const GltfFile> open_gltf(const std::filesystem::path& path, const LoadStep& step,
                                          Warnings& warnings) {
    const std::string bytes = read_file(path, limits::model_file_bytes, step.slice(0, 0.5));
    const GltfChunks chunks = split_chunks(bytes, path);
    GltfFile file{parse_gltf_json(chunks.text), path.parent_path(), chunks.text.size()};
    if (is_version_1(GltfValue{file.json}))
        return nullptr;
    check_required_extensions(file, warnings);
    step.report(0.7);
    read_buffers(file, chunks.binary);
    return std::make_shared<const GltfFile>(std::move(file));
}

bool is_gltf_1(const std::filesystem::path& path) {
    try {
        const std::string bytes = read_named_file(path, limits::model_file_bytes);
        return is_version_1(GltfValue{parse_gltf_json(split_chunks(bytes, path).text)});
    } catch (const Error&) {
        return false; // reading it will fail in the same way, before Assimp sees it
    }
}

std::string read_uri(const std::filesystem::path& folder, std::string_view uri) {
    if (uri.starts_with("data:")) {
        constexpr std::string_view mark = ";base64,";
        const std::size_t start = uri.find(mark);
        std::string bytes = start == std::string::npos ? "" : from_base64(uri.substr(start + mark.size()));
        if (bytes.empty())
            throw Error{"its data URI is not base64"};
        return bytes;
    }
    if (uri.find("://") != std::string::npos)
        throw Error{"it is an address, and raypick opens only files"};
    // Many exporters do not escape their URIs, so a name is first tried as it stands.
    std::filesystem::path path = resolve(folder, uri);
    if (std::error_code code; !std::filesystem::exists(path, code))
        path = resolve(folder, without_percent_escapes(uri));
    return read_named_file(path, limits::model_file_bytes);
}

} // namespace raypick::io
