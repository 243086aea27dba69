#include "panels/fixture.hpp"

#include "io/scratch_folder.hpp"

#include <raypick/io/utf8.hpp>

namespace raypick::panels {
namespace {

TEST_F(Panels, TheOpenButtonEntersAFolderAndThenTakesItsOnlyFile) {
    const test::ScratchFolder folder;
    const auto file = folder.write("only.json", R"({"objects": []})");
    editor.dialogs.ask_open_path();
    editor.dialogs.typed_path = io::to_utf8(file.parent_path());
    settle();
    click("Open");
    editor.finish_loading();
    EXPECT_EQ(editor.dialogs.prompt(), editor::Prompt::open_path);
    EXPECT_TRUE(editor.notifications.messages().empty());
    click("Open");
    editor.finish_loading();
    EXPECT_EQ(document().file, file);
}

TEST_F(Panels, TheAddButtonOffersOnlyModelsAndAddsOne) {
    const test::ScratchFolder folder;
    const auto file = folder.write("sail.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    static_cast<void>(folder.write("scene.json", R"({"objects": []})"));
    editor.open("mesh");
    settle();
    const std::size_t before = document().scene().size();
    editor.dialogs.ask_add_path();
    editor.dialogs.typed_path = io::to_utf8(file.parent_path() / "");
    settle();
    EXPECT_FALSE(controls.contains("scene.json"));
    click("sail.obj");
    editor.finish_loading();
    EXPECT_EQ(document().scene().size(), before + 1);
    settle();
    click("Add a model…");
    EXPECT_EQ(editor.dialogs.prompt(), editor::Prompt::add_path);
}

TEST_F(Panels, AModelWhoseCutOutsCannotBeDecodedComesInOnlyByItsButton) {
    const test::ScratchFolder folder;
    const auto file =
        folder.write("a.obj", "mtllib a.mtl\nusemtl leaf\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    static_cast<void>(folder.write("a.mtl", "newmtl leaf\nmap_d leaf.dds\n"));
    static_cast<void>(folder.write("leaf.dds", "DDS |"));
    const auto answer = [&](const char* button) {
        editor.finish_loading();
        settle();
        EXPECT_EQ(editor.dialogs.prompt(), editor::Prompt::cut_outs);
        click(button);
        editor.finish_loading();
        settle();
        EXPECT_FALSE(editor.dialogs.asking());
    };
    editor.open("mesh");
    editor.dialogs.request_open(file);
    answer("Cancel");
    EXPECT_EQ(document().source, editor::mesh_sample);
    editor.dialogs.request_open(file);
    answer("Open as solid");
    EXPECT_EQ(document().source, editor::Source{file});
    editor.dialogs.request_add(file);
    answer("Add as solid");
    EXPECT_EQ(document().scene().size(), 2U);
}

TEST_F(Panels, TheManyObjectsHaveAButtonThatGoesBack) {
    editor.open("mesh");
    click("Speed");
    click("Try 100,000 objects");
    editor.finish_loading();
    settle();
    click("Go back");
    EXPECT_EQ(document().source, editor::mesh_sample);
    EXPECT_FALSE(controls.contains("Go back"));
}

TEST_F(Panels, AFileThatChangedElsewhereIsOverwrittenOnlyByItsButton) {
    const test::ScratchFolder folder;
    const auto file = folder.write("shared.json", R"({"objects": []})");
    editor.handle(editor::FilesDropped{{file}});
    editor.finish_loading();
    settle();
    static_cast<void>(folder.write("shared.json",
                                   R"({"objects": [{"type": "sphere", "center": [0, 0, 0], "radius": 1}]})"));
    click("Save");
    click("Cancel");
    EXPECT_EQ(io::read_document(file).document.objects.size(), 1U);
    click("Save");
    click("Overwrite");
    EXPECT_EQ(io::read_document(file).document.objects.size(), 0U);
}

TEST_F(Panels, CommentsAreOverwrittenOnlyByTheirButton) {
    const test::ScratchFolder folder;
    const auto file = folder.write("notes.json", R"({"objects": [] /* mine */})");
    editor.handle(editor::FilesDropped{{file}});
    editor.finish_loading();
    settle();
    click("Save");
    click("Cancel");
    EXPECT_TRUE(io::has_comments(file));
    click("Save");
    click("Overwrite");
    EXPECT_FALSE(io::has_comments(file));
}

} // namespace
} // namespace raypick::panels
