#include "io/gltf_builder.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <random>

namespace raypick::test {
namespace {

void add_channel(Gltf& file, int animation, int node, const char* path, const char* interpolation,
                 const std::vector<float>& times, const std::vector<float>& values) {
    const std::string at = "/animations/" + std::to_string(animation);
    const std::string type = path[0] == 'w' ? "SCALAR" : path[0] == 'r' ? "VEC4" : "VEC3";
    const int sampler = file.append(at + "/samplers", {{"input", file.add("SCALAR", times)},
                                                       {"output", file.add(type, values)},
                                                       {"interpolation", interpolation}});
    file.append(at + "/channels", {{"sampler", sampler}, {"target", {{"node", node}, {"path", path}}}});
}

/// A square that is three quarters on the joint "lift", which "rise" takes from 0 to 2 in a second.
Gltf lift() {
    Gltf file;
    file.add_square();
    file["/meshes/0/primitives/0/attributes"].update(
        {{"JOINTS_0", file.add<std::uint8_t>("VEC4", {0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0})},
         {"WEIGHTS_0", file.add<float>("VEC4", {1, 3, 0, 0, 1, 3, 0, 0, 1, 3, 0, 0, 1, 3, 0, 0})}});
    file["/nodes"] = Json::parse(
        R"([{"mesh": 0, "skin": 0, "translation": [50, 0, 0]}, {"name": "base", "children": [2]}, {"name": "lift"}])");
    file["/scenes/0/nodes"] = {0, 1};
    file["/skins/0/joints"] = {1, 2};
    add_channel(file, 0, 2, "translation", "LINEAR", {0, 1}, {0, 0, 0, 0, 0, 2});
    file["/animations/0/name"] = "rise";
    return file;
}

double height_at(const Gltf& file, const io::Playback& playback) {
    io::LoadedScene loaded = file.load();
    io::play(loaded, playback);
    return drop_on(loaded, 0.75, 0.25).value().point.z;
}

TEST(Animation, PlaysOnlyWhenAskedAndIsHeldAtItsEnds) {
    const Gltf file = lift().with("/nodes/2/translation", {0, 0, -4});
    EXPECT_EQ(height_at(file, {}), -3) << "the file's own pose, whatever the skinned node's transform";
    EXPECT_EQ(height_at(file, {"rise"}), 0);
    EXPECT_EQ(height_at(file, {"rise", 0.5}), 0.75);
    EXPECT_EQ(height_at(file, {"0", -1}), 0);
    EXPECT_EQ(height_at(file, {.time = 9}), 1.5);
    EXPECT_EQ(file.read().animations.at(0).duration, 1);
    EXPECT_TRUE(fails_naming({"\"run\"", "\"rise\""}, [&] { return height_at(file, {"run"}); }));
    EXPECT_TRUE(fails_naming({"animation 1", "\"rise\""}, [&] { return height_at(file, {1U}); }));
}

TEST(Animation, LetsCopiesOfAModelShareOneTreeInDifferentPoses) {
    const ScratchFolder folder;
    folder.write("lift.glb", lift().glb());
    io::LoadedScene loaded =
        io::load_scene(folder.write("s.json", R"({"objects": [{"type": "model", "file": "lift.glb"},
        {"type": "model", "file": "lift.glb", "animation": "rise", "time": 1, "translation": [2, 0, 0],
         "moved_parts": [{"part": 0, "translation": [0, 0, 4]}]}]})"),
                       {{Tree::skip}});
    EXPECT_EQ(drop_on(loaded, 2.5, 0.25).value().point.z, 5.5);
    auto file = std::get<io::ModelFile>(loaded.document.objects[1].geometry);
    file.playback.time = 0.5;
    io::set_pose(loaded.scene, loaded.ids[1], *loaded.cache.find(file, folder.path()), file);
    EXPECT_TRUE(io::Trees{loaded.scene}.empty());
    EXPECT_EQ(std::get<Mesh>(first_parts(loaded)[0].shape).rig(),
              std::get<Mesh>(loaded.scene.object(loaded.ids[1]).parts[0].shape).rig());
    EXPECT_EQ(drop_on(loaded, 0.5, 0.25).value().point.z, 0);
    EXPECT_EQ(drop_on(loaded, 2.5, 0.25).value().point.z, 4.75);
    EXPECT_EQ(tight_bounds(loaded.scene).value().max, Vec3(3, 1, 4.75));
}

TEST(Animation, SharesAMeshBetweenSkinsAndKeepsEachOnesJointNames) {
    Gltf file = lift();
    file.append("/scenes/0/nodes", file.append("/nodes", {{"mesh", 0}, {"skin", 1}}));
    file.append("/nodes", {{"translation", {2, 0, 0}}}); // outside the scene
    file["/skins/1/joints"] = {4, 4};
    const io::LoadedScene loaded = file.load();
    const auto mesh = [&](std::size_t part) { return std::get<Mesh>(first_parts(loaded).at(part).shape); };
    EXPECT_EQ(mesh(0).positions().data(), mesh(1).positions().data());
    EXPECT_EQ(mesh(0).joint_names()[drop_on(loaded, 0.5, 0.25).value().joint.value()], "lift");
    EXPECT_EQ(mesh(1).joint_names()[drop_on(loaded, 2.5, 0.25).value().joint.value()], "joint 1");
    EXPECT_EQ(mesh(0).rig(), mesh(1).rig()) << "the names must not cost a copy of the rig";
    EXPECT_TRUE(file.with("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/SCALE", 0)
                    .is_refused({"skinned", "EXT_mesh_gpu_instancing"}));
}

TEST(Animation, TakesMorphWeightsFromTheMeshTheNodeOrAChannel) {
    Gltf file;
    file.add_square();
    file["/meshes/0/primitives/0/targets/0/POSITION"] =
        file.add<float>("VEC3", {0, 0, 2, 0, 0, 2, 0, 0, 2, 0, 0, 2});
    EXPECT_EQ(height_at(file, {}), 0);
    file["/meshes/0/weights/0"] = 0.5;
    EXPECT_EQ(height_at(file, {}), 1);
    file["/nodes/0/weights/0"] = -1;
    EXPECT_EQ(height_at(file, {}), -2);
    add_channel(file, 0, 0, "weights", "LINEAR", {0, 1}, {0, 3});
    EXPECT_EQ(height_at(file, {.time = 0}), 0);
    EXPECT_EQ(height_at(file, {.time = 0.5}), 3);
}

TEST(Animation, PosesLinesAndPoints) {
    for (const int mode : {0, 3}) {
        io::LoadedScene loaded = lift().with("/meshes/0/primitives/0/mode", mode).load();
        io::play(loaded, {.time = 1});
        EXPECT_EQ(loaded.scene.bounds()->min, Vec3(0, 0, 1.5));
    }
}

TEST(Animation, KeepsASkinsDigitsFarAwayAndItsFrontInAMirror) {
    const auto distant = lift().with("/nodes/1/translation", {7000000.001, 0, 0}).load();
    EXPECT_TRUE(drop_on(distant, 7000000.0011, 0.5));
    EXPECT_FALSE(drop_on(distant, 7000000.0009, 0.5));
    EXPECT_TRUE(drop_on(lift().with("/nodes/1/scale", {-1, 1, 1}).load(), -0.5, 0.25).value().front);
}

TEST(Animation, MovesANodeThatHasAMatrixOrIsNamedByAPointer) {
    for (const Xyz axis : {Xyz{1, 0.1, 0}, {0.2, 1, 0}, {0, 0.3, 1}})
        for (const double degrees : {20, 170}) {
            Gltf file;
            file.add_square();
            const auto placed = [&](double z) {
                return Transform::from_trs({0, 0, z}, Rotation::about(axis, degrees), {-1, 2, 3}).to_array();
            };
            file["/nodes/0/matrix"] = placed(0);
            add_channel(file, 0, 0, "translation", "STEP", {0}, {0, 0, 5});
            file["/animations/0/channels/0/target"] = Json::parse(
                R"({"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": "/nodes/0/translation"}}})");
            const auto posed = io::arrange_parts(file.read(), {.playback = {0U}})[0].transform.to_array();
            for (std::size_t i = 0; i < posed.size(); ++i)
                ASSERT_NEAR(posed[i], placed(5)[i], 1e-12);
        }
}

TEST(Animation, NamesTheCauseOfDamage) {
    Gltf file = lift();
    const int negative = file.add("VEC4", std::vector<float>(16, -1));
    const int falling = file.add<float>("SCALAR", {1, 0});
    EXPECT_TRUE(file.with("/meshes/0/primitives/0/attributes/WEIGHTS_0", negative)
                    .is_refused({"weight", "negative"}));
    EXPECT_TRUE(file.with("/skins/0/joints", {1}).is_refused({"joint"}));
    EXPECT_TRUE(file.with("/skins/0/inverseBindMatrices", negative).is_refused({"skin 0", "only 1 inverse"}));
    EXPECT_TRUE(file.with("/animations/0/samplers/0/input", falling).is_refused({"animation 0", "times"}));
    EXPECT_TRUE(
        file.with("/animations/0/samplers/0/interpolation", "CUBICSPLINE").is_refused({"2 keyframes"}));
}

/// A random skinned and morphed mesh, and the specification's formulas written out with GLM.
class Creature {
public:
    static constexpr std::size_t joints = 5;
    static constexpr std::size_t vertices = 30;
    Gltf file;

    Creature(unsigned seed, const char* interpolation) : random_{seed}, interpolation_{interpolation} {
        Json attributes{{"POSITION", file.add("VEC3", positions_ = numbers(3 * vertices))}};
        for (const std::size_t set : {0, 1}) {
            for (float& weight : weights_[set] = numbers(4 * vertices)) {
                weight = std::abs(weight);
                joints_[set].push_back(static_cast<std::uint8_t>(random_() % joints));
            }
            attributes["JOINTS_" + std::to_string(set)] = file.add("VEC4", joints_[set]);
            attributes["WEIGHTS_" + std::to_string(set)] = file.add("VEC4", weights_[set]);
        }
        file.add_mesh(attributes);
        file["/meshes/0/primitives/0/targets/0/POSITION"] =
            file.add("VEC3", offsets_ = numbers(3 * vertices));
        file["/nodes/0"].update({{"skin", 0}, {"scale", {3, 4, 5}}});
        morph_ = track(0, "weights", 1);
        for (int joint = 1; joint <= static_cast<int>(joints); ++joint) {
            file.append("/nodes", Json::object());
            file.append(joint == 1 ? "/scenes/0/nodes" : "/nodes/" + std::to_string(joint / 2) + "/children",
                        joint);
            file.append("/skins/0/joints", joint);
            tracks_.push_back(
                {track(joint, "translation", 3), track(joint, "rotation", 4), track(joint, "scale", 3)});
            for (int i = 0; i < 16; ++i)
                binds_.push_back(i == 15 ? 1 : i % 4 == 3 ? 0 : numbers(1)[0]);
        }
        file["/skins/0/inverseBindMatrices"] = file.add("MAT4", binds_);
    }

    [[nodiscard]] glm::dvec3 vertex_at(std::size_t vertex, double time) const {
        const glm::dvec3 morphed = glm::dvec3{glm::make_vec3(&positions_[3 * vertex])} +
                                   sample(morph_, time).x * glm::dvec3{glm::make_vec3(&offsets_[3 * vertex])};
        glm::dvec4 sum{0};
        for (const std::size_t set : {0, 1})
            for (std::size_t i = 4 * vertex; i < 4 * vertex + 4; ++i) {
                const std::size_t joint = joints_[set][i];
                sum += double{weights_[set][i]} *
                       (world(joint + 1, time) * glm::dmat4{glm::make_mat4(&binds_[16 * joint])} *
                        glm::dvec4{morphed, 1});
            }
        return glm::dvec3{sum} / sum.w;
    }

private:
    struct Track {
        std::vector<glm::dvec4> values;
        bool is_rotation = false;
    };

    std::vector<float> numbers(std::size_t count) {
        std::vector<float> result(count);
        for (float& number : result)
            number = static_cast<float>(random_() % 2001) / 1000 - 1;
        return result;
    }

    Track track(int node, const char* path, int width) {
        Track made{std::vector<glm::dvec4>(times_.size() * (interpolation_[0] == 'C' ? 3 : 1), glm::dvec4{0}),
                   width == 4};
        std::vector<float> flat;
        for (glm::dvec4& value : made.values) {
            const glm::vec4 drawn = glm::make_vec4(numbers(4).data());
            for (int i = 0; i < width; ++i)
                value[i] = flat.emplace_back(made.is_rotation ? glm::normalize(drawn)[i] : drawn[i]);
        }
        add_channel(file, 0, node, path, interpolation_, times_, flat);
        return made;
    }

    [[nodiscard]] glm::dvec4 sample(const Track& track, double time) const {
        const std::size_t k = time < times_[1] ? 0 : 1;
        const double span = times_[k + 1] - times_[k];
        const double t = std::clamp((time - times_[k]) / span, 0.0, 1.0);
        const auto& v = track.values;
        if (interpolation_[0] == 'S')
            return v[t == 1 ? k + 1 : k];
        if (interpolation_[0] == 'C')
            return (2 * t * t * t - 3 * t * t + 1) * v[3 * k + 1] +
                   span * (t * t * t - 2 * t * t + t) * v[3 * k + 2] +
                   (3 * t * t - 2 * t * t * t) * v[3 * k + 4] + span * (t * t * t - t * t) * v[3 * k + 3];
        if (!track.is_rotation)
            return glm::mix(v[k], v[k + 1], t);
        const glm::dquat q = glm::slerp(quaternion(v[k]), quaternion(v[k + 1]), t);
        return {q.x, q.y, q.z, q.w};
    }

    static glm::dquat quaternion(const glm::dvec4& v) {
        return glm::normalize(glm::dquat{v.w, v.x, v.y, v.z});
    }

    [[nodiscard]] glm::dmat4 world(std::size_t node, double time) const {
        if (node == 0)
            return glm::dmat4{1};
        const auto& [translation, rotation, scale] = tracks_[node - 1];
        return glm::scale(glm::translate(world(node / 2, time), glm::dvec3{sample(translation, time)}) *
                              glm::mat4_cast(quaternion(sample(rotation, time))),
                          glm::dvec3{sample(scale, time)});
    }

    std::mt19937 random_;
    const char* interpolation_;
    std::vector<float> times_{0.25, 1, 2.5};
    std::vector<float> positions_;
    std::vector<float> offsets_;
    std::vector<float> binds_;
    std::array<std::vector<float>, 2> weights_;
    std::array<std::vector<std::uint8_t>, 2> joints_;
    Track morph_;
    std::vector<std::array<Track, 3>> tracks_;
};

TEST(Animation, PutsARandomCreatureWhereTheSpecificationDoes) {
    for (unsigned seed = 0; seed < 9; ++seed) {
        const Creature creature{seed, std::array{"STEP", "LINEAR", "CUBICSPLINE"}[seed % 3]};
        io::LoadedScene loaded = creature.file.load();
        for (const double time : {0.0, 0.6, 1.0, 1.9, 3.0}) {
            io::play(loaded, {0U, time});
            for (std::uint32_t face = 0; face < Creature::vertices / 3; ++face) {
                const auto corner = [&](std::size_t i) {
                    return creature.vertex_at(std::size_t{3} * face + i, time);
                };
                const glm::dvec3 normal =
                    glm::normalize(glm::cross(corner(1) - corner(0), corner(2) - corner(0)));
                const Ray ray{(corner(0) + corner(1) + corner(2)) / 3.0 + normal, -normal};
                const auto hit =
                    cast(loaded.scene, ray,
                         {.accept = [&](const SceneHit& h) { return h.triangle->face == face; }});
                ASSERT_TRUE(hit) << "seed " << seed << " at " << time;
                ASSERT_NEAR(hit->distance, 1, 1e-5) << "seed " << seed << " at " << time;
                ASSERT_NEAR(hit->triangle->barycentric[0], 1 / 3.0, 1e-3)
                    << "seed " << seed << " at " << time;
            }
        }
    }
}

} // namespace
} // namespace raypick::test
