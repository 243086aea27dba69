#include "io/scene/geometry_reader.hpp"

#include "io/scene/names.hpp"

#include <raypick/overloaded.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace raypick::io {
namespace {

Plane read_as(std::type_identity<Plane>, JsonMembers& members) {
    Plane plane;
    members.read("point", plane.point);
    const JsonValue normal = members.required("normal");
    plane.normal = normal.vector();
    if (plane.normal == Vec3(0))
        normal.fail("must not be zero");
    return plane;
}

Sphere read_as(std::type_identity<Sphere>, JsonMembers& members) {
    Sphere sphere;
    members.read("center", sphere.center);
    const JsonValue radius = members.required("radius");
    sphere.radius = radius.number();
    if (sphere.radius < 0)
        radius.fail(fmt::format("is {}; it must not be negative", sphere.radius));
    return sphere;
}

Box read_as(std::type_identity<Box>, JsonMembers& members) {
    const JsonValue min = members.required("min");
    const Box box{min.vector(), members.required("max").vector()};
    if (box.min.x > box.max.x || box.min.y > box.max.y || box.min.z > box.max.z)
        min.fail("must not be above \"max\" on any axis");
    return box;
}

std::vector<Vec3> read_vertices(JsonMembers& members) {
    const JsonValue list = members.required("vertices");
    std::vector<Vec3> vertices;
    vertices.reserve(list.size());
    list.for_each([&](const JsonValue& item) { vertices.push_back(item.vector()); });
    return vertices;
}

template <OneOf<Polyline, PointCloud> Wire>
Wire read_as(std::type_identity<Wire>, JsonMembers& members) {
    Wire wire{read_vertices(members)};
    members.read("pick_radius", wire.pick_radius);
    if (wire.pick_radius < 0)
        members.required("pick_radius").fail("must not be negative");
    return wire;
}

InlineMesh read_as(std::type_identity<InlineMesh>, JsonMembers& members) {
    InlineMesh mesh{read_vertices(members), {}};
    members.required("triangles").for_each([&](const JsonValue& triangle) {
        if (triangle.size() != 3)
            triangle.fail(fmt::format("needs 3 vertex numbers to a triangle, not {}", triangle.size()));
        std::uint32_t* corner = mesh.triangles.emplace_back().data();
        triangle.for_each([&](const JsonValue& item) {
            const std::uint32_t vertex = *corner++ = item.whole_number();
            if (vertex >= mesh.vertices.size())
                item.fail(fmt::format("names vertex {}, but there are only {}, counted from 0", vertex,
                                      mesh.vertices.size()));
        });
    });
    return mesh;
}

GeneratedMesh read_as(std::type_identity<GeneratedMesh>, JsonMembers& members) {
    GeneratedMesh mesh{static_cast<Generator>(members.required("shape").choice(generator_names))};
    if (const auto divisions = members.find("divisions")) {
        if (divisions->size() != 2)
            divisions->fail("needs 2 numbers");
        std::vector<std::uint32_t> counts;
        divisions->for_each([&](const JsonValue& item) { counts.push_back(item.whole_number()); });
        mesh.divisions = Divisions{counts[0], counts[1]};
    }
    return mesh;
}

Billboard read_as(std::type_identity<Billboard>, JsonMembers& members) {
    Billboard billboard;
    members.read("center", billboard.center);
    const JsonValue size = members.required("size");
    const auto [width, height] = size.numbers<2>();
    if (width <= 0 || height <= 0)
        size.fail("needs a width and a height above 0");
    billboard.size = {width, height};
    if (const auto units = members.find("units"))
        billboard.units = static_cast<BillboardUnits>(units->choice(billboard_unit_names));
    if (const auto anchor = members.find("anchor")) {
        const auto [u, v] = anchor->numbers<2>();
        billboard.anchor = {u, v};
    }
    return billboard;
}

PartPath read_part_path(const JsonValue& list) {
    constexpr std::string_view expected = "needs the names of nodes, and then a primitive's number";
    if (list.size() < 2)
        list.fail(expected);
    PartPath path;
    list.for_each([&](const JsonValue& item) {
        const bool is_last = path.nodes.size() + 1 == list.size();
        if (item.kind() != (is_last ? JsonKind::number : JsonKind::string))
            item.fail(expected);
        if (is_last)
            path.primitive = item.whole_number();
        else
            path.nodes.emplace_back(item.string());
    });
    return path;
}

/// Reads the `part` and `path` of an entry of `moved_parts`, `hidden_parts` or `shown_parts`.
std::uint32_t read_part(JsonMembers& entry, ModelFile& model) {
    const std::uint32_t part = entry.required("part").whole_number();
    if (const auto stated = entry.find("path")) {
        const PartPath path = read_part_path(*stated);
        if (model.part_paths.emplace(part, path).first->second != path)
            stated->fail(fmt::format("differs from another that is given for part {}", part));
    }
    return part;
}

ModelFile read_as(std::type_identity<ModelFile>, JsonMembers& members) {
    const JsonValue file = members.required("file");
    ModelFile model{std::string{file.string()}};
    if (model.file.empty() || model.file.find('\0') != std::string::npos)
        file.fail("needs a path");
    if (const auto moved = members.find("moved_parts"))
        moved->for_each([&](const JsonValue& item) {
            JsonMembers move{item};
            const std::uint32_t part = read_part(move, model);
            if (!model.moved_parts.emplace(part, read_placement(move)).second)
                move.required("part").fail(fmt::format("{} is moved twice", part));
            if (UnknownKeys keys = move.unknown_keys(); !keys.empty())
                model.unknown_keys[part].moved = std::move(keys);
        });
    const auto read_parts = [&](const char* name, std::set<std::uint32_t>& parts,
                                UnknownKeys PartKeys::* keys) {
        if (const auto list = members.find(name))
            list->for_each([&](const JsonValue& item) {
                JsonMembers entry{item};
                const std::uint32_t part = read_part(entry, model);
                parts.insert(part);
                for (UnknownKey& key : entry.unknown_keys())
                    (model.unknown_keys[part].*keys).push_back(std::move(key));
            });
    };
    read_parts("hidden_parts", model.hidden_parts, &PartKeys::hidden);
    read_parts("shown_parts", model.shown_parts, &PartKeys::shown);
    if (const auto animation = members.find("animation"); animation && animation->kind() == JsonKind::number)
        model.playback.animation = animation->whole_number();
    else if (animation)
        model.playback.animation = std::string{animation->string()};
    if (const auto time = members.find("time"))
        model.playback.time = time->number();
    return model;
}

/// `type` is the place of an alternative of `Geometry`. Each needs its `read_as`.
template <std::size_t First = 0>
Geometry read_alternative(std::size_t type, JsonMembers& members) {
    if constexpr (First + 1 < std::variant_size_v<Geometry>)
        if (type != First)
            return read_alternative<First + 1>(type, members);
    return read_as(std::type_identity<std::variant_alternative_t<First, Geometry>>{}, members);
}

} // namespace

Placement read_placement(JsonMembers& members) {
    if (const auto matrix = members.find("matrix")) {
        if (members.find("translation") || members.find("rotation") || members.find("scale"))
            matrix->fail(R"(cannot be given with "translation", "rotation" or "scale")");
        const auto numbers = matrix->numbers<16>();
        if (numbers[3] != 0 || numbers[7] != 0 || numbers[11] != 0)
            matrix->fail("looks transposed: counting from 0, its translation belongs at 12 to 14, and 3, 7 "
                         "and 11 must be 0");
        return Transform::from_array(numbers);
    }
    Trs trs;
    members.read("translation", trs.translation);
    if (const auto scale = members.find("scale"))
        trs.scale = scale->kind() == JsonKind::number ? Vec3(scale->number()) : scale->vector();
    if (const auto rotation = members.find("rotation")) {
        const auto q = rotation->numbers<4>();
        trs.rotation = {q[0], q[1], q[2], q[3]};
        if (trs.rotation == Rotation{0, 0, 0, 0})
            rotation->fail("must not be zero; no rotation is [0, 0, 0, 1]");
        // Such as an axis and an angle. Rounding may leave a unit quaternion's number just over 1.
        if (std::ranges::any_of(q, [](double number) { return std::abs(number) > 1.01; }))
            rotation->warn("has a number over 1, but is read as a quaternion [x, y, z, w], not as angles");
    }
    return trs;
}

Geometry read_geometry(std::size_t type, JsonMembers& members) {
    return read_alternative(type, members);
}

Plane read_plane(JsonMembers& members) {
    return read_as(std::type_identity<Plane>{}, members);
}

} // namespace raypick::io
