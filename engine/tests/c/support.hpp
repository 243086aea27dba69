#pragma once

#include <raypick/raypick.h>
#include <raypick/raypick.hpp>

#include <gmock/gmock.h>

#include <array>
#include <cstddef>
#include <limits>
#include <memory>
#include <string>
#include <vector>

namespace raypick::c_test {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr double no_limit = std::numeric_limits<double>::infinity();

template <typename Struct>
Struct sized(Struct value = {}) {
    value.struct_size = sizeof value;
    return value;
}

template <typename Number = double>
std::array<Number, 16> shifted(Number x, Number y, Number z) {
    return {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1};
}

inline testing::AssertionResult works(raypick_status status) {
    if (status == RAYPICK_OK)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << "status " << status << ": " << raypick_error_message();
}

inline testing::AssertionResult fails(raypick_status status, raypick_status expected,
                                      const std::string& word) {
    if (status == expected && std::string{raypick_error_message()}.find(word) != std::string::npos)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << "status " << status << ": " << raypick_error_message();
}

inline Vec3 vector_at(const double* xyz) {
    return {xyz[0], xyz[1], xyz[2]};
}

inline raypick_ray c_ray(const Vec3& origin, const Vec3& direction) {
    return sized(raypick_ray{.origin = {origin.x, origin.y, origin.z},
                             .direction = {direction.x, direction.y, direction.z}});
}

/// A scene, and a view of it in which a world unit at z = 0 is 40 window units, with the origin at 200,200.
class CScene : public testing::Test {
protected:
    void SetUp() override { ASSERT_TRUE(works(raypick_scene_create(&scene))); }

    void TearDown() override {
        raypick_scene_destroy(scene);
        for (raypick_shape* shape : shapes_)
            raypick_shape_destroy(shape);
    }

    /// Calls a function whose last parameter receives a shape, and keeps that shape until the test ends.
    template <typename Function, typename... Arguments>
    raypick_shape* make(Function function, Arguments... arguments) {
        EXPECT_TRUE(works(function(arguments..., &shapes_.emplace_back())));
        return shapes_.back();
    }

    raypick_object add(const raypick_shape* shape, double z = 0) const {
        raypick_object object = 0;
        EXPECT_TRUE(works(raypick_scene_add(scene, shape, shifted(0.0, 0.0, z).data(), 0, &object)));
        return object;
    }

    /// From z = 5, straight down.
    raypick_hit cast_at(double x, double y, raypick_options options = {}) const {
        options = sized(options);
        const raypick_ray ray = c_ray({x, y, 5}, {0, 0, -1});
        auto result = sized<raypick_hit>();
        EXPECT_TRUE(works(raypick_cast(scene, &ray, &options, &result)));
        return result;
    }

    raypick_hit pick_at(double x, double y, raypick_options options = {}) const {
        options = sized(options);
        auto result = sized<raypick_hit>();
        EXPECT_TRUE(works(raypick_pick(scene, &view, x, y, &options, &result)));
        return result;
    }

    static raypick_shape_info info_of(const raypick_shape* shape) {
        auto info = sized<raypick_shape_info>();
        EXPECT_TRUE(works(raypick_shape_get_info(shape, &info)));
        return info;
    }

    /// From -1 to 1, facing +z, with UVs from 0 to 1.
    static constexpr float square_positions[]{-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0};
    static constexpr std::uint8_t square_uvs[]{0, 0, 255, 0, 255, 255, 0, 255};
    static constexpr std::uint64_t square_indices[]{0, 1, 2, 0, 2, 3};
    raypick_mesh_desc square = sized(raypick_mesh_desc{.positions = {square_positions, RAYPICK_FLOAT32},
                                                       .vertex_count = 4,
                                                       .indices = {square_indices, RAYPICK_UINT64},
                                                       .index_count = 6,
                                                       .uvs = {square_uvs, RAYPICK_UNORM8}});
    raypick_view view =
        sized(raypick_view{.view = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -5, 1},
                           .projection = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -0.2, 0},
                           .width = 400,
                           .height = 400});
    static constexpr double zero[3]{0, 0, 0};
    static constexpr double ones[3]{1, 1, 1};
    raypick_scene* scene = nullptr;

private:
    std::vector<raypick_shape*> shapes_;
};

} // namespace raypick::c_test
