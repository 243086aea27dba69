#include "render/geometry.hpp"

#include <raypick/mesh/generators.hpp>

#include <array>
#include <chrono>
#include <cmath>
#include <numbers>

namespace raypick::render {
namespace {

/// Less than this is prepared within the frame, so that a small scene never shows up late.
constexpr std::size_t primitives_prepared_at_once = 30'000;
constexpr std::size_t bytes_per_frame = std::size_t{24} << 20;

struct Arrays {
    Primitive primitive = Primitive::triangles;
    std::span<const Vec3f> positions{};
    std::span<const std::uint32_t> indices{};
    std::optional<Box> bounds{};
};

Arrays arrays_of(const Shape& shape) {
    if (const auto* mesh = std::get_if<Mesh>(&shape))
        return {Primitive::triangles, mesh->positions(), mesh->indices(), mesh->bounds()};
    if (const auto* lines = std::get_if<Lines>(&shape))
        return {Primitive::lines, lines->positions(), lines->indices(), lines->bounds()};
    if (const auto* points = std::get_if<Points>(&shape))
        return {Primitive::points, points->positions(), {}, points->bounds()};
    return {};
}

std::size_t primitive_count(const Arrays& arrays) {
    if (arrays.primitive == Primitive::points)
        return arrays.positions.size();
    return arrays.indices.size() / (arrays.primitive == Primitive::lines ? 2 : 3);
}

Level upload_level(std::span<const Vec3f> positions, std::span<const std::uint32_t> normals,
                   std::span<const std::uint32_t> indices) {
    Level level{.count = indices.size() / 3};
    for (const auto& [buffer, bytes] : {std::pair{&level.positions, std::as_bytes(positions)},
                                        std::pair{&level.normals, std::as_bytes(normals)},
                                        std::pair{&level.indices, std::as_bytes(indices)}}) {
        glBindBuffer(GL_ARRAY_BUFFER, buffer->get());
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_STATIC_DRAW);
    }
    return level;
}

Geometry unit_sphere() {
    Geometry geometry{.source = Sphere{}, .bounds = {}, .complete = true};
    for (const std::uint32_t around : {6U, 8U, 12U, 20U, 32U, 64U, 128U, 256U}) {
        const Mesh mesh = make_sphere({around, around / 2}, {.tree = Tree::skip});
        Level& level = geometry.levels.emplace_back(
            upload_level(mesh.positions(), pack_normals(mesh.positions()), mesh.indices()));
        level.error = 1 - std::cos(std::numbers::pi * std::numbers::sqrt2 / around);
    }
    return geometry;
}

Geometry unit_box() {
    Geometry geometry{.source = Box{}, .bounds = {}, .complete = true};
    const Mesh mesh = make_box({.tree = Tree::skip});
    geometry.levels.push_back(upload_triangles(mesh.positions(), mesh.indices()));
    return geometry;
}

} // namespace

Level upload_triangles(std::span<const Vec3f> positions, std::span<const std::uint32_t> indices) {
    return upload_level(positions, std::vector<std::uint32_t>(positions.size()), indices);
}

GeometryStore::GeometryStore() : sphere_{unit_sphere()}, box_{unit_box()} {}

const Geometry* GeometryStore::find_or_add(const Shape& shape) {
    if (std::holds_alternative<Sphere>(shape))
        return &sphere_;
    if (std::holds_alternative<Box>(shape))
        return &box_;
    const Arrays arrays = arrays_of(shape);
    if (!arrays.bounds)
        return nullptr;

    // A shape that gains its tree keeps its arrays, so it is not uploaded again.
    const std::pair key{arrays.positions.data(), arrays.indices.data()};
    auto found = shapes_.find(key);
    if (found == shapes_.end()) {
        found = shapes_.emplace(key, Geometry{.source = shape, .bounds = *arrays.bounds}).first;
        waiting_.push_back(&found->second);
    }
    found->second.used = true;
    return &found->second;
}

void GeometryStore::drop_unused() {
    std::erase_if(shapes_, [](const auto& entry) { return !entry.second.used && entry.second.complete; });
    for (auto& entry : shapes_)
        entry.second.used = false;
}

std::deque<GeometryStore::Upload> GeometryStore::prepare(const std::vector<Geometry*>& geometries) {
    std::deque<Upload> uploads;
    for (Geometry* geometry : geometries) {
        const Arrays arrays = arrays_of(geometry->source);
        if (arrays.primitive == Primitive::lines) {
            uploads.push_back({geometry});
            continue;
        }
        const std::vector<Vec3f> normals = arrays.primitive == Primitive::triangles
                                               ? smooth_normals(arrays.positions, arrays.indices)
                                               : std::vector<Vec3f>{};
        for (CoarseMesh& coarse :
             coarse_copies({arrays.positions, normals, arrays.indices}, geometry->bounds)) {
            uploads.push_front(
                {geometry, {}, pack_normals(coarse.normals), chunk_bounds(coarse.positions, coarse.indices)});
            uploads.front().coarse = std::move(coarse);
        }
        uploads.push_back(
            {geometry, {}, pack_normals(normals), chunk_bounds(arrays.positions, arrays.indices)});
    }
    return uploads;
}

void GeometryStore::start_preparing() {
    std::size_t work = 0;
    for (const Geometry* geometry : waiting_)
        work += primitive_count(arrays_of(geometry->source));
    preparing_ = std::async(work < primitives_prepared_at_once ? std::launch::deferred : std::launch::async,
                            prepare, std::exchange(waiting_, {}));
}

bool GeometryStore::send(Upload& upload, std::size_t& byte_budget) {
    const bool finest = upload.coarse.positions.empty();
    Arrays arrays = arrays_of(upload.geometry->source);
    if (!finest)
        arrays = {arrays.primitive, upload.coarse.positions, upload.coarse.indices};
    if (!upload.level)
        upload.level =
            Level{arrays.primitive, primitive_count(arrays), upload.coarse.error, std::move(upload.chunks)};

    std::size_t start = 0;
    for (const auto& [buffer, bytes] :
         {std::pair{&upload.level->positions, std::as_bytes(arrays.positions)},
          std::pair{&upload.level->normals, std::as_bytes(std::span{upload.normals})},
          std::pair{&upload.level->indices, std::as_bytes(arrays.indices)}}) {
        const std::size_t end = start + bytes.size();
        if (upload.bytes_sent < end && byte_budget > 0) {
            const std::size_t done = upload.bytes_sent - start;
            const auto slice = bytes.subspan(done, std::min(byte_budget, bytes.size() - done));
            glBindBuffer(GL_ARRAY_BUFFER, buffer->get());
            if (done == 0)
                glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(bytes.size()), nullptr, GL_STATIC_DRAW);
            glBufferSubData(GL_ARRAY_BUFFER, static_cast<GLintptr>(done),
                            static_cast<GLsizeiptr>(slice.size()), slice.data());
            upload.bytes_sent += slice.size();
            byte_budget -= slice.size();
        }
        start = end;
    }
    if (upload.bytes_sent < start)
        return false;
    upload.geometry->levels.push_back(std::move(*upload.level));
    upload.geometry->complete = finest;
    return true;
}

bool GeometryStore::advance() {
    if (uploads_.empty() && !preparing_.valid() && !waiting_.empty())
        start_preparing();
    if (preparing_.valid() && preparing_.wait_for(std::chrono::seconds{0}) != std::future_status::timeout)
        uploads_ = preparing_.get();

    bool gained = false;
    for (std::size_t budget = bytes_per_frame; !uploads_.empty() && send(uploads_.front(), budget);) {
        uploads_.pop_front();
        gained = true;
    }
    return gained;
}

} // namespace raypick::render
