#include "support.hpp"

#include <gmock/gmock.h>

#include <cstring>

namespace raypick::testing {
namespace {

template <typename Number>
std::vector<float> read_as(NumberType type, const std::vector<Number>& numbers) {
    return floats_from({numbers.data(), type, numbers.size()});
}

TEST(RawBuffers, NormaliseIntegersAsGltfDoes) {
    using ::testing::ElementsAre;
    EXPECT_THAT(read_as<std::int8_t>(NumberType::snorm8, {-128, -127, 0, 64, 127}),
                ElementsAre(-1, -1, 0, 64 / 127.0F, 1));
    EXPECT_THAT(read_as<std::uint8_t>(NumberType::unorm8, {0, 51, 255}), ElementsAre(0, 0.2F, 1));
    EXPECT_THAT(read_as<std::int16_t>(NumberType::snorm16, {-32768, -32767, -100, 32767}),
                ElementsAre(-1, -1, -100 / 32767.0F, 1));
    EXPECT_THAT(read_as<std::uint16_t>(NumberType::unorm16, {0, 13107, 65535}), ElementsAre(0, 0.2F, 1));
    EXPECT_THAT(read_as<std::int8_t>(NumberType::int8, {-128, 127}), ElementsAre(-128, 127));
    EXPECT_THAT(read_as<std::uint16_t>(NumberType::uint16, {65535}), ElementsAre(65535));
}

TEST(RawBuffers, MakeAMeshOfUnalignedQuantisedVertices) {
    const std::int16_t corners[3][3]{{0, 0, -32768}, {32767, 0, -32767}, {0, 32767, -32767}};
    std::array<std::byte, 21> bytes{};
    for (std::size_t i = 0; i < 3; ++i)
        std::memcpy(&bytes[1 + 7 * i], corners[i], sizeof corners[i]);
    const std::int64_t indices[]{2, 0, 1};
    const std::uint8_t uvs[]{0, 0, 255, 0, 0, 255};
    const Mesh mesh = Mesh{Positions::from({&bytes[1], NumberType::snorm16, 3, 7}),
                           Indices::from({indices, NumberType::int64, 1}, 3)}
                          .with_uvs(Uvs::from({uvs, NumberType::unorm8, 3}));
    Scene scene;
    scene.add(mesh);
    const SceneHit hit = cast(scene, Ray{{0.25, 0.5, 2}, {0, 0, -1}}).value();
    EXPECT_EQ(hit.distance, 3);
    EXPECT_EQ(hit.triangle->corners[0], 2U);
    EXPECT_TRUE(hit.uv->u == 0.25 && hit.uv->v == 0.5);
}

TEST(RawBuffers, KeepTheDigitsOfWideNumbers) {
    const std::int32_t scanned[]{16'777'217, 0, -5};
    EXPECT_EQ(Positions::from({scanned, NumberType::int32, 1}).doubles.at(0), Vec3(16'777'217, 0, -5));
    EXPECT_TRUE(Positions::from({scanned, NumberType::int16, 1}).doubles.empty());
}

TEST(RawBuffers, NeverWrapAnIndex) {
    EXPECT_THAT(Indices{(std::vector<std::uint64_t>{7, 0xFFFFFFFF})}.values,
                ::testing::ElementsAre(7, 0xFFFFFFFF));
    const std::vector<std::uint64_t> wide{0, 1, 0x100000002};
    const std::vector<std::int64_t> negative{0, -0x100000000};
    const std::int8_t minus_one = -1;
    EXPECT_TRUE(is_refused([&] { return Indices{wide}; }, "4294967298, at place 2"));
    EXPECT_TRUE(is_refused([&] { return Indices{negative}; }, "-4294967296, at place 1"));
    EXPECT_TRUE(is_refused([&] { return Indices::from({wide.data(), NumberType::uint64, 3}); }, "place 2"));
    EXPECT_TRUE(is_refused([&] { return Indices::from({&minus_one, NumberType::int8, 1}); }, "index -1"));
}

TEST(RawBuffers, RefuseWhatCannotBeRead) {
    const float numbers[3]{};
    EXPECT_TRUE(is_refused([&] { return Indices::from({numbers, NumberType::float32, 3}); }, "integers"));
    EXPECT_TRUE(is_refused([&] { return Indices::from({numbers, NumberType::unorm8, 3}); }, "integers"));
    EXPECT_TRUE(is_refused([&] { return Positions::from({numbers, NumberType::float32, 1, 8}); }, "stride"));
    EXPECT_TRUE(is_refused([&] { return Positions::from({nullptr, NumberType::float32, 1}); }, "null"));
    EXPECT_TRUE(is_refused([&] { return Uvs::from({numbers, NumberType::float32, SIZE_MAX}); }, "memory"));
    EXPECT_TRUE(is_refused([&] { return floats_from({numbers, NumberType::float32, 1}, 0); }, "0 numbers"));
    EXPECT_TRUE(Positions::from({}).values.empty());
}

} // namespace
} // namespace raypick::testing
