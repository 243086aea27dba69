/// The curves, layers and takes of an FBX file.
#include "io/fbx_builder.hpp"
#include "io/import/fbx/euler.hpp"

namespace raypick::test {
namespace {

/// Where a curve puts a rectangle at a time of the file's clock, in a take from -10 to 10 seconds.
double curve_value(const FbxKeys& keys, double time) {
    Fbx file;
    const Fbx::Id model = file.rectangle("a");
    file.animate(file.take("take", -10, 10), model, "Lcl Translation", "X", keys);
    return file.box(time + 10).min.x;
}

TEST(FbxCurves, StepOrEaseBetweenTheirKeys) {
    EXPECT_NEAR(curve_value({{0, 2}, {0, 8}, key::linear}, 0.5), 2, 1e-9);
    EXPECT_NEAR(curve_value({{0, 2}, {1, 8}, key::step}, 1.9), 1, 1e-9);
    EXPECT_NEAR(curve_value({{0, 0.1}, {1, 8}, key::step}, 0.1), 8, 1e-9) << "a rounded time is on the key";
    EXPECT_NEAR(curve_value({{0, 2}, {1, 8}, key::step_next}, 0.1), 8, 1e-9);
    EXPECT_NEAR(curve_value({{0, 2}, {0, 8}, key::cubic}, 0.5), 1.25, 1e-9);
    EXPECT_NEAR(curve_value({{0, 2}, {0, 0}, key::cubic, {4, -4}}, 1), 2, 1e-9);
    // With control points at times 1.6 and 1.6, half the parameter is at time 1.45.
    EXPECT_NEAR(
        curve_value({{0, 2}, {0, 8}, key::weighted, {0, 0, std::bit_cast<float>(2000U << 16 | 8000U)}}, 1.45),
        4, 1e-9);
}

TEST(FbxCurves, ComputeAutomaticAndTcbTangents) {
    // The chords have slopes of 4 and -1. Halfway along the first, the value is 2 plus an eighth of its
    // tangents' difference.
    const auto halfway = [](std::uint32_t flags, std::array<float, 4> data = {}) {
        return curve_value({{0, 1, 3}, {0, 4, 2}, flags, data}, 0.5);
    };
    EXPECT_NEAR(halfway(key::automatic), 2 + (4 - 1.5) / 8, 1e-9);
    EXPECT_NEAR(halfway(key::automatic | 0x2000), 2 + (4 - 2.0 / 3) / 8, 1e-9);
    EXPECT_NEAR(halfway(key::automatic, {100, -100}), 2 + (4.0 + 1) / 8, 1e-9);
    EXPECT_NEAR(halfway(key::flat_at_extremes), 2, 1e-9);
    EXPECT_NEAR(halfway(key::tcb, {0.5}), 2 + (2 - 0.75) / 8, 1e-9);
}

TEST(FbxCurves, GoOnBeyondTheirKeys) {
    const auto beyond = [](char type, double time, int repetitions = -1) {
        const std::string body =
            fmt::format("-Extrapolation: {{\nType: {}\nRepetition: {}\n}}\n", type, repetitions);
        return curve_value({{0, 2}, {1, 5}, key::linear, {}, "Pre" + body + "Post" + body}, time);
    };
    for (const auto& [type, before, after] :
         {std::tuple{'C', 1, 5}, {'K', 0, 6}, {'R', 4, 2}, {'M', 2, 4}, {'A', 0, 6}}) {
        EXPECT_NEAR(beyond(type, -0.5), before, 1e-9) << type;
        EXPECT_NEAR(beyond(type, 2.5), after, 1e-9) << type;
    }
    EXPECT_NEAR(beyond('A', 9, 1), 9, 1e-9);
    EXPECT_NEAR(beyond('A', -9, 1), -3, 1e-9);
}

TEST(FbxTakes, ApplyAPreRotationOnceAndTurnByEulerAngles) {
    Fbx file;
    const Fbx::Id arm =
        file.rectangle("arm", prop("PreRotation", "0,0,90") + prop("Lcl Translation", "5,0,0"));
    file.animate(file.take(), arm, "Lcl Rotation", "Z", {{0, 1}, {0, 360}});
    EXPECT_TRUE(spans(file.box(0), {4, 0, 0}, {5, 2, 0}));
    EXPECT_TRUE(spans(file.box(0.5), {5, -2, 0}, {6, 0, 0}));
}

TEST(FbxTakes, StartAtTheirOwnStartAndHoldAtTheirStop) {
    Fbx file;
    const Fbx::Id model = file.rectangle("a");
    file.take("empty");
    file.animate(file.take("blink"), model, "Visibility", "Visibility", {{3, 4}, {1, 0}, key::step});
    file.animate(file.take("walk", 2, 3), model, "Lcl Translation", "X", {{0, 8}, {0, 8}});
    EXPECT_NEAR(file.box(0).min.x, 2, 1e-9) << "the first animation is the first that poses anything";
    EXPECT_NEAR(file.box(5).min.x, 3, 1e-9);
    io::LoadedScene loaded = file.load();
    io::play(loaded, {1U, 0.5});
    EXPECT_TRUE(drop_on(loaded, 1, 0.5));
    io::play(loaded, {"blink", 1});
    EXPECT_FALSE(drop_on(loaded, 1, 0.5));
    EXPECT_TRUE(fails_naming({"no animation"}, [&] { io::play(loaded, {"empty"}); }));
}

TEST(FbxTakes, SkipMutedCurves) {
    Fbx file;
    const Fbx::Id model = file.rectangle("a", prop("Lcl Translation", "0,0,0", "A+M1"));
    file.animate(file.take(), model, "Lcl Translation", "X", {{0, 1}, {4, 4}});
    file.animate(file.layer(""), model, "Lcl Translation", "Y", {{0, 1}, {4, 4}});
    EXPECT_TRUE(spans(file.box(0), {0, 4, 0}, {2, 5, 0}));
}

TEST(FbxTakes, BlendTheirLayers) {
    const auto blended = [](std::string_view property, double below, double above, const std::string& layer) {
        Fbx file;
        const Fbx::Id model = file.rectangle("a");
        file.animate(file.take(), model, property, "X", {{0, 1}, {below, below}});
        file.animate(file.layer(layer), model, property, property == "Lcl Rotation" ? "Z" : "X",
                     {{0, 1}, {above, above}});
        return file.box(0);
    };
    const std::string half = prop("Weight", "50");
    EXPECT_NEAR(blended("Lcl Translation", 2, 6, half).min.x, 5, 1e-9);
    EXPECT_NEAR(blended("Lcl Translation", 2, 6, prop("BlendMode", "1")).min.x, 6, 1e-9);
    EXPECT_NEAR(blended("Lcl Translation", 2, 6, half + prop("BlendMode", "2")).min.x, 4, 1e-9);
    EXPECT_NEAR(blended("Lcl Translation", 2, 6, prop("Mute", "1")).min.x, 2, 1e-9);
    EXPECT_NEAR(blended("Lcl Scaling", 2, 9, half).max.x, 12, 1e-9);
    EXPECT_TRUE(spans(blended("Lcl Rotation", 90, 180, half), {-1, 0, 0}, {0, 0, 2}));
    EXPECT_TRUE(spans(blended("Lcl Rotation", 90, 180, half + prop("RotationAccumulationMode", "1")),
                      {0, 0, 0}, {0, 2, 1}));
}

TEST(FbxTakes, FindEulerAnglesInEveryOrder) {
    io::fbx::RotationOrder order = io::fbx::xyz_order;
    do {
        for (const Vec3& degrees : {Vec3{10, -70, 130}, Vec3{90, 90, 90}, Vec3{-90, -90, 40}}) {
            const io::fbx::Quaternion rotation = io::fbx::from_euler(degrees, order);
            EXPECT_NEAR(
                std::abs(glm::dot(rotation, io::fbx::from_euler(io::fbx::to_euler(rotation, order), order))),
                1, 1e-12);
        }
    } while (std::next_permutation(order.begin(), order.end()));
}

TEST(FbxTakes, AreRefusedByNameForWhatIsNotRead) {
    const auto refuses = [](Words words, const auto& change) {
        Fbx file;
        const Fbx::Id door = file.rectangle("door", prop("QuaternionInterpolate", "2"));
        const Fbx::Id hand = file.model("hand");
        const Fbx::Id layer = file.take("open");
        file.animate(layer, hand, "Lcl Translation", "X", {{0, 1}, {0, 1}});
        change(file, layer, door, hand);
        EXPECT_TRUE(spans(file.box(), {0, 0, 0}, {2, 1, 0})) << "the model still opens";
        return fails_naming(words, [&] { return file.box(0.5); });
    };
    using Id = Fbx::Id;
    const FbxKeys ramp{{0, 1}, {0, 1}};
    const auto constrain = [](Fbx& file, Id, Id door, Id hand) {
        const Id constraint = file.add("Constraint", "grip", "Position From Positions");
        file.connect(door, constraint, "Constrained Object");
        file.connect(hand, constraint, "Source");
    };
    EXPECT_TRUE(refuses({"open", "constraint \"grip\"", "bake"}, constrain));
    EXPECT_FALSE(refuses({}, [&](Fbx& file, Id layer, Id door, Id hand) {
        constrain(file, layer, door, hand);
        file.animate(layer, door, "Lcl Translation", "X", ramp);
    })) << "a baked constraint plays";
    EXPECT_TRUE(refuses({"vertex cache"}, [](Fbx& file, Id, Id, Id) { file.add("Cache", "cloth", ""); }));
    EXPECT_TRUE(refuses({"solo"}, [](Fbx& file, Id, Id, Id) { file.layer(prop("Solo", "1")); }));
    EXPECT_TRUE(refuses({"quaternion"}, [&](Fbx& file, Id layer, Id door, Id) {
        file.animate(layer, door, "Lcl Rotation", "X", ramp);
    }));
    EXPECT_TRUE(refuses({"GeometricScaling"}, [&](Fbx& file, Id layer, Id door, Id) {
        file.animate(layer, door, "GeometricScaling", "X", ramp);
    }));
    EXPECT_TRUE(refuses({"TransparencyFactor", "glass"}, [&](Fbx& file, Id layer, Id, Id) {
        file.animate(layer, file.add("Material", "glass", ""), "TransparencyFactor", "TransparencyFactor",
                     ramp);
    }));
}

} // namespace
} // namespace raypick::test
