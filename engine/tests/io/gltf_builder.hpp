/// Writes small glTF files and images for the tests.
#pragma once

#include "io/io_checks.hpp"

#include <nlohmann/json.hpp>

#include <numeric>

namespace raypick::test {

using Json = nlohmann::json;

/// Encodes white pixels with these alphas.
std::string png_of(int width, const std::vector<std::uint8_t>& alphas);
/// Compresses as ZIP does.
std::string deflated(std::string bytes);

class Gltf {
public:
    Json root = Json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": []}], "buffers": [{}]})");

    /// Each takes a JSON pointer, and makes what is missing on its way.
    Json& operator[](const std::string& pointer) { return root[Json::json_pointer{pointer}]; }
    [[nodiscard]] Gltf with(const std::string& pointer, const Json& value) const;

    /// Each returns the index of what it added.
    int append(const std::string& list, const Json& value);
    int add_view(const std::string& bytes);

    template <typename Number>
    int add(const std::string& type, const std::vector<Number>& numbers) {
        const std::size_t width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
        const int integer_code = 5120 + 2 * (sizeof(Number) - 1) + (std::is_signed_v<Number> ? 0 : 1);
        const int view =
            add_view({reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)});
        return append("/accessors", {{"bufferView", view},
                                     {"componentType", std::is_same_v<Number, float> ? 5126 : integer_code},
                                     {"count", numbers.size() / width},
                                     {"type", type}});
    }

    /// Adds a KHR_animation_pointer channel to the first animation, with a key at each whole second. All of a
    /// mesh's weights get two keys.
    template <typename Number>
    void animate(const std::string& pointer, const std::string& type, const std::vector<Number>& values) {
        const int output = add(type, values);
        std::vector<float> times(
            pointer.ends_with("weights") ? 2 : root["accessors"][output]["count"].get<std::size_t>());
        std::iota(times.begin(), times.end(), 0.0F);
        Json channel{{"sampler", append("/animations/0/samplers",
                                        {{"input", add("SCALAR", times)}, {"output", output}})}};
        channel["target"]["path"] = "pointer";
        channel["target"]["extensions"]["KHR_animation_pointer"]["pointer"] = pointer;
        append("/animations/0/channels", channel);
    }

    /// Adds a mesh of one primitive, in a root node. Returns the mesh.
    int add_mesh(const Json& attributes, Json primitive = Json::object());
    /// Adds the unit square in z = 0, facing +z, with the UV (x, 1 - y).
    int add_square();
    /// Gives the mesh a material of its own, with this base color texture.
    void add_texture(int mesh, const std::string& image);

    [[nodiscard]] std::string glb(const std::string& text) const;
    [[nodiscard]] std::string glb() const { return glb(root.dump()); }
    [[nodiscard]] io::LoadedScene load() const { return load_as("a.glb", glb()); }
    [[nodiscard]] io::Model read(const io::LoadOptions& options = {}) const;
    [[nodiscard]] testing::AssertionResult is_refused(Words words) const {
        return test::is_refused("a.glb", glb(), words);
    }

private:
    std::string binary_;
};

} // namespace raypick::test
