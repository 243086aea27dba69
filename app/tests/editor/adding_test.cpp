#include "driver.hpp"

#include <raypick/io/utf8.hpp>

namespace raypick::editor {
namespace {

constexpr std::string_view tile_on_the_right = "v 1 -1 0\nv 3 -1 0\nv 3 1 0\nv 1 1 0\nf 1 2 3 4\n";

class AddingAModel : public testing::Test {
protected:
    AddingAModel() {
        user.open_flat(R"({"name": "ball", "type": "sphere", "center": [0, 0, 0], "radius": 0.5})");
    }

    void add(const std::filesystem::path& file) {
        user.dialogs().request_add(file);
        user.editor.finish_loading();
    }

    [[nodiscard]] std::string object_at(WindowPoint at) {
        const auto hit = user.picker().hit_under(at);
        return hit ? user.document().item(hit->object).name : "nothing";
    }

    Driver user;
};

TEST_F(AddingAModel, IsOneStepToUndoAndNeedsTheFileOnlyOnce) {
    const auto file = user.write("tile.obj", tile_on_the_right);
    user.dialogs().request_add(file);
    user.editor.loader.loading()->wait();
    std::filesystem::remove(file);
    user.editor.update();
    EXPECT_EQ(object_at({600, 300}), "tile");
    EXPECT_EQ(object_at({400, 300}), "ball");
    EXPECT_TRUE(user.gizmo());
    user.key('z', with_control);
    EXPECT_EQ(object_at({600, 300}), "nothing");
    EXPECT_FALSE(has_unsaved_work(user.document()));
    user.key('y', with_control);
    EXPECT_EQ(object_at({600, 300}), "tile");
}

TEST_F(AddingAModel, IsSavedByAPathThatMovesWithTheScene) {
    std::filesystem::create_directory(user.path("parts"));
    add(user.write("parts/tile.obj", tile_on_the_right));
    add(user.path("parts/tile.obj"));
    user.key('s', with_control);
    const io::Document saved = io::load_scene(user.path("flat.json")).document;
    EXPECT_EQ(saved.objects.at(2).name, "tile 2");
    EXPECT_EQ(std::get<io::ModelFile>(saved.objects.at(1).geometry).file, "parts/tile.obj");
}

TEST_F(AddingAModel, ToTheBuiltInSceneIsFoundAgainFromWhereThatIsSaved) {
    user.dialogs().request_open(mesh_sample);
    user.key('1');
    add(user.write("tile.obj", tile_on_the_right));
    user.dialogs().save_as(user.path("both.json"));
    EXPECT_EQ(
        std::get<io::ModelFile>(io::load_scene(user.path("both.json")).document.objects.back().geometry).file,
        "tile.obj");
}

TEST_F(AddingAModel, FramesOneThatIsHugeTinyOrFarAway) {
    for (const char* vertices : {"v 0 0 0\nv 900 0 0\nv 0 900 0\n", "v 0 0 0\nv 0.01 0 0\nv 0 0.01 0\n",
                                 "v 50 0 0\nv 51 0 0\nv 50 1 0\n"}) {
        user.dialogs().request_reset();
        user.dialogs().proceed();
        user.editor.finish_loading();
        add(user.write("odd.obj", std::string{vertices} + "f 1 2 3\n"));
        const Box box = user.picker().selection_bounds().value();
        EXPECT_TRUE(contains(user.view().viewport(), user.on_screen(box.max))) << vertices;
        EXPECT_GT(window_distance(user.on_screen(box.min), user.on_screen(box.max)), 200) << vertices;
        EXPECT_TRUE(user.messages().at(0).text.ends_with("Press Esc and then F to see the whole scene."));
        user.key(Key::escape);
        user.key('f');
        for (const Vec3& point : {user.center("ball"), box.max})
            EXPECT_TRUE(contains(user.view().viewport(), user.on_screen(point))) << vertices;
    }
}

TEST_F(AddingAModel, ThatCannotBeReadSaysWhyAndChangesNothing) {
    for (const auto& [file, cause] : {std::pair{user.path("gone.obj"), "no such file"},
                                      {user.write("notes.txt", "words"), ".glb, .gltf, .obj"},
                                      {user.path("flat.json"), "only a model"}}) {
        add(file);
        const std::string message = user.only("error").strings.at("/message");
        EXPECT_NE(message.find(io::to_utf8(file.filename())), std::string::npos) << message;
        EXPECT_NE(message.find(cause), std::string::npos) << message;
    }
    user.dialogs().request_add(user.write("tile.obj", tile_on_the_right));
    user.editor.loader.cancel_load();
    user.editor.finish_loading();
    EXPECT_FALSE(user.document().can_undo());
}

} // namespace
} // namespace raypick::editor
