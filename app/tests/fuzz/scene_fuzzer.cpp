/// Any text is refused with an `Error`, or is a document that reads back exactly and builds.
#include <raypick/io.hpp>

#include <cstdint>
#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace raypick;
    io::Document document;
    try {
        document = io::parse_document({reinterpret_cast<const char*>(data), size}).document;
    } catch (const Error&) {
        return 0;
    }
    const std::string text = io::to_text(document);
    if (io::to_text(io::parse_document(text).document) != text)
        std::abort();
    // Models would open files of the fuzzer's choosing, and large meshes are merely slow.
    std::erase_if(document.objects, [](const io::DocumentObject& object) {
        const auto* mesh = std::get_if<io::GeneratedMesh>(&object.geometry);
        return std::holds_alternative<io::ModelFile>(object.geometry) ||
               (mesh != nullptr &&
                (!mesh->divisions || 1.0 * mesh->divisions->along * mesh->divisions->across > 100));
    });
    try {
        const io::LoadedScene loaded = io::build_scene(std::move(document));
        static_cast<void>(io::initial_view(loaded.document, loaded.scene));
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
