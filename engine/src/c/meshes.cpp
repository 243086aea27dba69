// Meshes from the caller's strided buffers.
#include "c/boundary.hpp"

#include <algorithm>
#include <vector>

namespace raypick::c {
namespace {

enum class Accepts { reals, integers, both };

/// `count` elements of `width` numbers each. They are copied as bytes, since they need not be aligned.
template <typename To, typename From>
std::vector<To> gather(const raypick_buffer& buffer, std::size_t count, std::size_t width, const char* name) {
    const std::size_t packed = width * sizeof(From);
    if (buffer.stride != 0 && buffer.stride < packed)
        throw BadCall{std::string{name} + ".stride is " + std::to_string(buffer.stride) +
                      ", but an element takes " + std::to_string(packed) + " bytes"};
    const std::size_t stride = buffer.stride == 0 ? packed : buffer.stride;
    std::vector<To> numbers(count * width);
    for (std::size_t element = 0; element < count; ++element)
        for (std::size_t i = 0; i < width; ++i) {
            From number{};
            std::memcpy(&number,
                        static_cast<const std::byte*>(buffer.data) + element * stride + i * sizeof(From),
                        sizeof(From));
            numbers[element * width + i] = static_cast<To>(number);
        }
    return numbers;
}

template <typename To>
std::vector<To> numbers_of(const raypick_buffer& buffer, std::size_t count, std::size_t width,
                           Accepts accepts, const char* name) {
    if (count == 0)
        return {};
    if (buffer.data == nullptr)
        throw BadCall{std::string{name} + ".data is null"};
    if (buffer.type == RAYPICK_FLOAT32 && accepts != Accepts::integers)
        return gather<To, float>(buffer, count, width, name);
    if (buffer.type == RAYPICK_FLOAT64 && accepts != Accepts::integers)
        return gather<To, double>(buffer, count, width, name);
    if (buffer.type == RAYPICK_UINT8 && accepts != Accepts::reals)
        return gather<To, std::uint8_t>(buffer, count, width, name);
    if (buffer.type == RAYPICK_UINT16 && accepts != Accepts::reals)
        return gather<To, std::uint16_t>(buffer, count, width, name);
    if (buffer.type == RAYPICK_UINT32 && accepts != Accepts::reals)
        return gather<To, std::uint32_t>(buffer, count, width, name);
    throw BadCall{std::string{name} + ".type is " + std::to_string(buffer.type) + "; use " +
                  (accepts == Accepts::integers ? "RAYPICK_UINT8, RAYPICK_UINT16 or RAYPICK_UINT32"
                                                : "RAYPICK_FLOAT32 or RAYPICK_FLOAT64")};
}

Rig rig_from(const raypick_mesh_desc& desc) {
    constexpr std::size_t max_joints_per_vertex = 256;
    const std::size_t vertices = desc.vertex_count;
    Rig rig;
    if (desc.joints.data != nullptr || desc.weights.data != nullptr) {
        const std::size_t width = desc.joints_per_vertex;
        if (width == 0 || width > max_joints_per_vertex)
            throw BadCall{"joints_per_vertex is " + std::to_string(width) + ", and must be from 1 to 256"};
        rig.joints = numbers_of<std::uint32_t>(desc.joints, vertices, width, Accepts::integers, "joints");
        rig.weights = numbers_of<float>(desc.weights, vertices, width, Accepts::both, "weights");
    }
    const std::size_t targets = checked_count(desc.morph_target_count, "morph_target_count");
    for (const raypick_buffer& target : array_of(desc.morph_targets, targets, "morph_targets"))
        rig.morph_targets.emplace_back(
            numbers_of<float>(target, vertices, 3, Accepts::reals, "morph_targets[]"));
    return rig;
}

Mesh mesh_from(const raypick_mesh_desc& desc) {
    constexpr std::size_t max_threads = 1024;
    const std::size_t vertices = checked_count(desc.vertex_count, "vertex_count");
    const std::size_t indices = checked_count(desc.index_count, "index_count");
    if (desc.indices.data != nullptr && indices == 0 && vertices > 0)
        throw BadCall{"there are indices, but index_count is 0"};
    const BuildOptions build{
        .threads = static_cast<unsigned>(std::clamp<std::size_t>(desc.threads, 1, max_threads))};
    Positions positions =
        desc.positions.type == RAYPICK_FLOAT64
            ? Positions{numbers_of<double>(desc.positions, vertices, 3, Accepts::reals, "positions")}
            : Positions{numbers_of<float>(desc.positions, vertices, 3, Accepts::reals, "positions")};
    Mesh mesh =
        indices == 0
            ? Mesh{std::move(positions), build}
            : Mesh{std::move(positions),
                   numbers_of<std::uint32_t>(desc.indices, indices, 1, Accepts::integers, "indices"), build};
    if (desc.uvs.data != nullptr)
        mesh = mesh.with_uvs(numbers_of<float>(desc.uvs, vertices, 2, Accepts::reals, "uvs"));
    Rig rig = rig_from(desc);
    return rig.weights.empty() && rig.morph_targets.empty() ? mesh : mesh.with_rig(std::move(rig));
}

} // namespace
} // namespace raypick::c

using namespace raypick::c;

raypick_status raypick_mesh_create(const raypick_mesh_desc* desc, raypick_mesh** mesh) {
    return guarded([&] {
        raypick_mesh*& made = required(mesh, "mesh");
        made = new raypick_mesh{mesh_from(input(desc, "desc"))};
    });
}

void raypick_mesh_destroy(raypick_mesh* mesh) {
    delete mesh;
}
