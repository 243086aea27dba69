#include "io/import/gltf/gltf_file.hpp"

#include "io/files.hpp"
#include "io/import/binary.hpp"
#include "io/import/formats.hpp"
#include "io/import/gltf/gltf_extensions.hpp"
#include "io/import/gltf/meshopt.hpp"
#include "io/import/text_lines.hpp"
#include "io/text.hpp"

#include <raypick/io/limits.hpp>

#include <algorithm>

namespace raypick::io {
namespace {

struct GltfChunks {
    std::string_view text;
    std::string_view binary{};
};

GltfChunks split_chunks(std::string_view bytes, const std::filesystem::path& path) {
    constexpr std::size_t json_start = 20;
    if (!bytes.starts_with("glTF") && (extension_of(path) == "gltf" || trimmed(bytes).starts_with('{')))
        return {plain_text(bytes)};
    if (bytes.size() < json_start || !bytes.starts_with("glTF"))
        throw Error{"the file is cut off in its header, or is not binary glTF"};
    if (const std::uint64_t version = unsigned_from(bytes.substr(4, 4)); version > 2)
        throw Error{fmt::format("it is version {} of binary glTF, and raypick reads only 1 and 2", version)};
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

/// Cuts the file's bytes down to its binary chunk in place, since a copy would double the memory.
std::string only_binary_chunk(std::string&& bytes, std::string_view chunk) {
    if (chunk.empty())
        return {};
    bytes.erase(0, static_cast<std::size_t>(chunk.data() - bytes.data()));
    bytes.resize(chunk.size());
    return std::move(bytes);
}

void read_buffers(GltfFile& file, std::string binary) {
    // A buffer that many entries name must not fill the memory.
    std::uint64_t total = 0;
    for (const GltfValue buffer : file["buffers"].items()) {
        const std::string_view uri = buffer["uri"].text();
        if (file.meshopt_of(buffer)["fallback"].boolean())
            file.buffers.emplace_back();
        else if (buffer["uri"])
            file.buffers.push_back(at_place([&] { return "buffer " + in_quotes(uri); },
                                            [&] { return read_uri(file.folder, uri); }));
        else
            file.buffers.push_back(std::exchange(binary, {}));
        total += file.buffers.back().size();
        if (total > limits::model_file_bytes)
            throw Error{fmt::format("its buffers are larger than the limit of {} MiB",
                                    limits::model_file_bytes >> 20)};
    }
    file.bytes += total;
}

} // namespace

GltfValue GltfFile::meshopt_of(GltfValue owner) const {
    const GltfValue older = owner.extension("EXT_meshopt_compression");
    return older || prefers_fallback ? older : owner.extension("KHR_meshopt_compression");
}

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
    std::string bytes = read_file(path, limits::model_file_bytes, step.slice(0, 0.5));
    const GltfChunks chunks = split_chunks(bytes, path);
    GltfFile file{parse_gltf_json(chunks.text), path.parent_path(), chunks.text.size()};
    if (is_version_1(GltfValue{file.json}))
        return nullptr;
    check_extensions(GltfValue{file.json}, warnings);
    file.prefers_fallback =
        !decodes_all_of_khr_meshopt() && !requires_extension(GltfValue{file.json}, "KHR_meshopt_compression");
    step.report(0.7);
    read_buffers(file, only_binary_chunk(std::move(bytes), chunks.binary));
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
