/// Writes small FBX files for tests.
#pragma once

#include "io/io_checks.hpp"

#include <fmt/format.h>

namespace raypick::test {

using Numbers = std::vector<double>;

/// A property with its values, such as `prop("Lcl Translation", "1,2,3")`.
std::string prop(std::string_view name, std::string_view values, std::string_view flags = "A");
std::string array(std::string_view name, const Numbers& numbers);

/// A rectangle from the origin to (2, 1, 0).
inline const std::string fbx_rectangle =
    "Vertices: *12 { a: 0,0,0,2,0,0,2,1,0,0,1,0 }\nPolygonVertexIndex: *4 { a: 0,1,2,-4 }\n";

/// The flags of keys.
namespace key {
inline constexpr std::uint32_t step = 0x2;
inline constexpr std::uint32_t step_next = 0x102;
inline constexpr std::uint32_t linear = 0x4;
inline constexpr std::uint32_t automatic = 0x108;
inline constexpr std::uint32_t tcb = 0x208;
inline constexpr std::uint32_t cubic = 0x408;
inline constexpr std::uint32_t flat_at_extremes = 0x6108;
inline constexpr std::uint32_t weighted = 0x3000408;
} // namespace key

struct FbxKeys {
    /// In seconds.
    Numbers times;
    Numbers values;
    std::uint32_t flags = key::linear;
    std::array<float, 4> data{};
    std::string more_records{};
};

/// Each function that adds an object returns its identifier.
class Fbx {
public:
    using Id = int;

    Id add(std::string_view of_class, std::string_view name, std::string_view subclass,
           std::string_view properties = "", std::string_view records = "");
    void connect(Id source, Id destination, std::string_view property = "");

    Id model(std::string_view name, std::string_view properties = "", Id parent = 0,
             std::string_view subclass = "Null");
    Id geometry(Id model, std::string_view records = fbx_rectangle, std::string_view properties = "");
    /// A model that has the rectangle.
    Id rectangle(std::string_view name, std::string_view properties = "", Id parent = 0);

    /// Adds a take, and returns its first layer.
    Id take(std::string_view name = "take", double start = 0, double stop = 0);
    /// Adds a layer to the latest take.
    Id layer(std::string_view properties);
    void animate(Id layer, Id object, std::string_view property, std::string_view channel,
                 const FbxKeys& keys);

    [[nodiscard]] std::string text() const;
    /// Its arrays are not compressed.
    [[nodiscard]] std::string binary(std::uint32_t version = 7400) const;
    [[nodiscard]] io::LoadedScene load() const { return load_as("a.fbx", text()); }
    /// The tight bounds of its first animation at that time, or else of its rest pose.
    [[nodiscard]] Box box(std::optional<double> time = std::nullopt) const;

    /// Records before the objects.
    std::string head = "FBXHeaderExtension: {\n FBXVersion: 7400\n}\n";

private:
    std::string objects_;
    std::string connections_;
    Id last_ = 100;
    Id take_ = 0;
};

testing::AssertionResult spans(const Box& box, const Vec3& min, const Vec3& max);

} // namespace raypick::test
