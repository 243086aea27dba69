#include "driver.hpp"

namespace raypick::editor {
namespace {

TEST(UnselectableNode, IsPassedByAClickAndNamedWhenThatMisses) {
    Driver user;
    user.write("misty.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
        "nodes": [{"name": "mist", "mesh": 0, "translation": [0, 0, 1], "scale": [4, 4, 1],
                   "extensions": {"KHR_node_selectability": {"selectable": false}}},
                  {"name": "sign", "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"byteLength": 36,
            "uri": "data:application/octet-stream;base64,AAAAvwAAAL8AAAAAAAAAPwAAAL8AAAAAAAAAAAAAAD8AAAAA"}]})");
    user.open_flat(R"({"name": "model", "type": "model", "file": "misty.gltf"})");
    EXPECT_EQ(user.picker().hit_under({400, 300}).value().part, 1U);
    EXPECT_FALSE(user.picker().hit_under({400, 450}));

    user.click({400, 450});
    EXPECT_TRUE(user.has_label("model: its part `mist` is not pickable"));
    user.click({400, 300});
    user.document().chosen = {user.id("model"), 0};
    EXPECT_EQ(user.picker().why().value().text, "not pickable");
}

} // namespace
} // namespace raypick::editor
