#include "driver.hpp"

#include "editor/document/commands.hpp"
#include "editor/document/placement.hpp"
#include "editor/files/paths.hpp"

#include <raypick/io/utf8.hpp>

#include <future>

namespace raypick::editor {
namespace {

constexpr std::string_view one_triangle = "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n";

class UnsavedWork : public testing::Test {
protected:
    UnsavedWork() {
        user.open_flat("");
        add_object(user.context(), NewShape::box);
    }

    [[nodiscard]] bool still_there() {
        return has_unsaved_work(user.document()) && user.center("box") == Vec3{0, 0, 0};
    }

    Driver user;
    FileDialogs& dialogs = user.dialogs();
};

TEST_F(UnsavedWork, ClosingAsksFromAnySceneAndEscapeStays) {
    EXPECT_EQ(user.editor.title(), "flat.json* - raypick");
    user.key('1');
    user.send(CloseRequested{});
    EXPECT_EQ(dialogs.prompt(), Prompt::unsaved);
    user.key(Key::escape);
    EXPECT_FALSE(user.editor.dialogs.wants_to_quit());
    EXPECT_TRUE(still_there());

    user.send(CloseRequested{});
    dialogs.proceed();
    EXPECT_TRUE(user.editor.dialogs.wants_to_quit());
}

TEST_F(UnsavedWork, SavingAtTheQuestionWritesTheFileThenCloses) {
    user.send(CloseRequested{});
    user.key(Key::enter);
    EXPECT_TRUE(user.editor.dialogs.wants_to_quit());
    EXPECT_EQ(io::read_document(user.path("flat.json")).document.objects.at(0).name, "box");
}

TEST_F(UnsavedWork, AFailedSaveNeitherClosesNorCountsAsSaved) {
    user.send(CloseRequested{});
    dialogs.save_as(user.path("no such folder") / "scene.json");
    EXPECT_FALSE(user.editor.dialogs.wants_to_quit());
    EXPECT_EQ(user.editor.notifications.take_problems().at(0).severity, Severity::error);
    EXPECT_TRUE(still_there());
}

TEST_F(UnsavedWork, UndoingBackToTheSavedStateLeavesNothingToAsk) {
    user.key('s', with_control);
    user.key('z', with_control);
    EXPECT_TRUE(has_unsaved_work(user.document()));
    user.key('y', with_control);
    user.send(CloseRequested{});
    EXPECT_TRUE(user.editor.dialogs.wants_to_quit());
}

TEST_F(UnsavedWork, OpeningAndResettingAskFirst) {
    user.drop(user.write("other.obj", one_triangle));
    EXPECT_EQ(dialogs.prompt(), Prompt::unsaved);
    dialogs.dismiss();
    dialogs.request_reset();
    EXPECT_EQ(dialogs.prompt(), Prompt::unsaved);
    EXPECT_TRUE(still_there());
    dialogs.proceed();
    user.editor.finish_loading();
    EXPECT_EQ(user.document().scene().size(), 0U);
}

TEST_F(UnsavedWork, SurvivesEveryLoadThatFails) {
    for (const auto& file :
         {user.path("missing.obj"), user.write("cut.json", R"({"objects": [{"ty)"),
          user.write("cut.obj", "v 0 0 0\nv 1 0 0\nf 1 2 3"), user.write("empty.glb", "")}) {
        user.drop(file);
        dialogs.proceed();
        user.editor.finish_loading();
        EXPECT_NE(user.only("error").strings.at("/message").find(io::to_utf8(file.filename())),
                  std::string::npos);
        EXPECT_EQ(user.messages().back().severity, Severity::error);
        EXPECT_TRUE(still_there());
    }
    user.key('z', with_control);
    EXPECT_EQ(user.document().scene().size(), 0U);
}

TEST_F(UnsavedWork, SavingAsksBeforeItOverwritesAChangeMadeElsewhere) {
    const auto objects_in_file = [&] {
        return io::read_document(user.path("flat.json")).document.objects.size();
    };
    const auto opened = std::filesystem::last_write_time(user.path("flat.json"));
    std::filesystem::last_write_time(user.write("flat.json", R"({"objects": []})"), opened);
    user.key('s', with_control);
    EXPECT_EQ(dialogs.prompt(), Prompt::changed_elsewhere);
    user.key(Key::enter);
    user.key(Key::escape);
    EXPECT_EQ(objects_in_file(), 0U);
    EXPECT_TRUE(still_there());

    user.send(CloseRequested{});
    user.key(Key::enter);
    EXPECT_FALSE(user.editor.dialogs.wants_to_quit());
    dialogs.overwrite();
    EXPECT_EQ(objects_in_file(), 1U);
    EXPECT_TRUE(user.editor.dialogs.wants_to_quit());
}

TEST(Saving, AsksBeforeCommentsAreLost) {
    Driver user;
    const std::string text = "// mine\n{\"objects\": []}";
    const std::filesystem::path file = user.write("notes.json", text);
    user.drop(file);
    add_object(user.context(), NewShape::box);
    user.key('s', with_control);
    EXPECT_EQ(user.dialogs().prompt(), Prompt::comments);
    user.key(Key::enter);
    EXPECT_TRUE(io::has_comments(file));
    user.dialogs().ask_save_path();
    EXPECT_EQ(user.dialogs().typed_path, io::to_utf8(user.path("notes-copy.json")));
    user.key(Key::escape);

    user.write("notes.json", text + "\n");
    user.key('s', with_control);
    user.dialogs().overwrite();
    EXPECT_EQ(user.dialogs().prompt(), Prompt::comments)
        << "the first question was about the change elsewhere";
    user.dialogs().overwrite();
    EXPECT_EQ(io::read_document(file).document.objects.size(), 1U);
    user.key('s', with_control);
    EXPECT_EQ(user.dialogs().prompt(), Prompt::none);
}

TEST(Saving, KeepsUnknownKeysAndUnmatchedPartsThroughEditsAndUndo) {
    Driver user;
    user.write("a.obj", one_triangle);
    const std::filesystem::path file = user.write("keys.json", R"({"author": "me",
        "sections": [{"normal": [1, 0, 0], "n": 1}, {"normal": [0, 1, 0], "n": 2}],
        "objects": [{"name": "a", "type": "model", "file": "a.obj", "hp": 3, "hidden_parts": [{"part": 0, "path": ["old", 0]}]}]})");
    user.drop(file);
    OpenDocument& document = user.document();
    document.replace(user.id("a"),
                     with_part_placement(document.item(user.id("a")), 0, {0}, io::Trs{{0, 1, 0}}));
    user.editor.update();
    document.set_sections({document.scene().sections()[1]});
    user.key('s', with_control);
    const io::Document saved = io::load_scene(file).document;
    const auto& model = std::get<io::ModelFile>(saved.objects.at(0).geometry);
    EXPECT_TRUE(model.moved_parts.contains(0) && model.hidden_parts.empty());
    EXPECT_EQ(model.unmatched_parts.at(0).path.nodes.at(0), "old");
    EXPECT_EQ(saved.objects[0].unknown_keys.at(0).name, "hp");
    EXPECT_EQ(saved.unknown_keys.top.at(0).name, "author");
    EXPECT_EQ(saved.unknown_keys.sections.at(0).at(0).value, "2");
    user.key('z', with_control);
    EXPECT_EQ(document.to_document().unknown_keys.sections.at(0).at(0).value, "1");
}

TEST_F(UnsavedWork, OurOwnSaveATouchAndADeletionAreNoChangeToAskAbout) {
    const std::filesystem::path file = user.path("flat.json");
    const auto saves_unasked = [&] {
        user.key('s', with_control);
        return dialogs.prompt() == Prompt::none && user.only("saved").event == "saved";
    };
    std::filesystem::last_write_time(file, std::filesystem::last_write_time(file) + std::chrono::hours{1});
    EXPECT_TRUE(saves_unasked());
    EXPECT_TRUE(saves_unasked());
    std::filesystem::remove(file);
    EXPECT_TRUE(saves_unasked());
}

TEST(Files, PlayingWithTheBuiltInSegmentsIsNoWorkToLose) {
    Driver user;
    for (const char scene : {'1', '2', '3'}) {
        user.key(scene);
        user.drag(user.on_screen(user.segment().origin), {50, 50});
        EXPECT_TRUE(user.document().can_undo());
    }
    user.send(CloseRequested{});
    EXPECT_TRUE(user.editor.dialogs.wants_to_quit());
}

TEST(Files, AModelIsSavedAsASceneBesideItWithTheViewAndSections) {
    Driver user;
    user.drop(user.write("模型 %s##.obj", one_triangle));
    user.drag({50, 50}, {90, 70});
    add_section(user.context(), 0);
    show_segment(user.context(), true);
    const Vec3 eye = user.view().eye();
    const Vec3 end = user.segment().end;
    user.key('s', with_control);
    ASSERT_EQ(user.dialogs().prompt(), Prompt::save_path);
    EXPECT_EQ(user.dialogs().typed_path, "模型 %s##.json");
    user.dialogs().save_as(user.path("kept"));

    Driver later;
    later.drop(user.path("kept.json"));
    EXPECT_EQ(later.view().eye(), eye);
    EXPECT_EQ(later.segment().end, end);
    EXPECT_EQ(later.document().scene().sections().size(), 1U);
    EXPECT_EQ(later.document().scene().object(later.id("模型 %s##")).parts.size(), 1U);
}

TEST(Files, ACameraThatWasNeverMovedIsSaved) {
    Driver user;
    user.drop(user.write("one.obj", one_triangle));
    const Vec3 eye = user.view().eye();
    user.dialogs().save_as(user.path("kept"));

    Driver later;
    later.send(Resized{{300, 900}});
    later.drop(user.path("kept.json"));
    EXPECT_EQ(later.view().eye(), eye);
}

TEST(Files, TheAnimationThatWasAskedForOutlastsAnEditDuringTheLoadAndAReset) {
    Driver user;
    user.key('3');
    const io::Playback asked{"look around", 1.5};
    user.editor.open("raypick:creature", asked);
    add_object(user.context(), NewShape::box);
    user.editor.finish_loading();
    ASSERT_EQ(user.dialogs().prompt(), Prompt::unsaved);
    user.dialogs().proceed();
    user.editor.finish_loading();
    EXPECT_EQ(user.document().playback(user.id("raypick:creature")), asked);

    user.dialogs().request_reset();
    user.editor.finish_loading();
    EXPECT_EQ(user.document().playback(user.id("raypick:creature")), asked);
}

TEST_F(UnsavedWork, TheManyObjectsSetItAsideAndClosingStillAsks) {
    const auto try_many = [&] {
        dialogs.request_open(many_sample);
        user.editor.finish_loading();
        EXPECT_EQ(user.document().scene().size(), 100'000U);
        EXPECT_TRUE(dialogs.has_unsaved_work());
    };
    user.key('2');
    try_many();
    EXPECT_EQ(dialogs.way_back(), "the sphere lesson");
    dialogs.request_back();
    EXPECT_EQ(user.editor.title(), "sphere - raypick");
    EXPECT_FALSE(dialogs.way_back());
    user.key('3');
    EXPECT_TRUE(still_there());

    try_many();
    EXPECT_EQ(dialogs.way_back(), "flat.json");
    user.send(CloseRequested{});
    EXPECT_EQ(dialogs.prompt(), Prompt::unsaved);
    EXPECT_TRUE(still_there());
    user.key(Key::escape);
    user.key('z', with_control);
    EXPECT_EQ(user.document().scene().size(), 0U);
}

TEST(Files, NamesAndWarningsCarryNoControlCharacters) {
    Driver user;
    user.drop(user.write("odd.json", R"({"camera": {"eye": [0, 0, 10], "target": [0, 0, 0], "height": 6},
        "objects": [{"name": "a\u001b\n", "type": "sphere", "center": [0, 0, 0], "radius": 1, "b\u0007": 1}]})"));
    EXPECT_EQ(user.messages().at(0).severity, Severity::warning);
    EXPECT_EQ(user.messages().at(0).text.find('\a'), std::string::npos);
    user.click({600, 300});
    EXPECT_EQ(user.editor.draw_list().labels.at(0).text.find_first_of("\x1b\n"), std::string::npos);
}

TEST(Files, ASceneFileAsksForItsViewportsSize) {
    const Driver user;
    const auto file = user.write("small.json", R"({"viewport": {"size": [320, 200]}, "objects": []})");
    EXPECT_EQ(wanted_window_size(io::to_utf8(file)), WindowSize(320, 200));
    EXPECT_FALSE(wanted_window_size("sphere"));
}

TEST(Files, TypedPathsAreUnquotedAndCompleted) {
    const Driver user;
    for (const char* name : {"part.obj", "parts.json", "paper.txt", "other.obj"})
        user.write(name, "");
    std::filesystem::create_directory(user.path("past"));
    std::vector<std::string> names;
    for (const Completion& completion : completions(" \"" + io::to_utf8(user.path("pa")) + "\" "))
        names.push_back(completion.name);
    EXPECT_EQ(names, (std::vector<std::string>{"past", "part.obj", "parts.json"}));

    std::string typed = io::to_utf8(user.path("ot"));
    complete_if_sure(typed);
    EXPECT_EQ(io::from_utf8(typed), user.path("other.obj"));

    user.write("past/only.obj", "");
    typed = io::to_utf8(user.path("past"));
    complete_if_sure(typed);
    EXPECT_EQ(io::from_utf8(typed), user.path("past")) << "a folder is listed before its file is taken";
    ASSERT_TRUE(enter_folder(typed));
    complete_if_sure(typed);
    EXPECT_EQ(io::from_utf8(typed), user.path("past/only.obj"));

    const std::vector<Completion> places = places_to_save(io::to_utf8(user.path("new.json")));
    ASSERT_EQ(places.size(), 3U);
    EXPECT_EQ(io::from_utf8(places[1].path), user.path("past") / "new.json");
    EXPECT_EQ(places[2].name, "parts.json");
}

#if RAYPICK_WITH_ASSIMP

/// Holds each load back, where a model is vetted, until the test lets it go.
class LoadingThreads : public testing::Test {
protected:
    LoadingThreads() {
        user.key('3');
        user.send(FilesDropped{{user.write("slow.raw", "0 0 0 1 0 0 0 1 0\n")}});
    }

    void let_go() {
        gate.set_value();
        user.editor.finish_loading();
    }

    std::promise<void> gate;
    Driver user{PlatformServices{
        .vet_assimp_model = [open = gate.get_future().share()](const auto&, const std::atomic<bool>& cancel) {
            while (!cancel && open.wait_for(std::chrono::milliseconds{1}) != std::future_status::ready) {
            }
        }}};
};

TEST_F(LoadingThreads, TheOldSceneStaysLiveUntilTheNewOneIsReady) {
    EXPECT_TRUE(user.editor.loading());
    user.click(user.on_screen(user.center("ball")));
    EXPECT_EQ(user.only("pick").object(), "ball");
    let_go();
    EXPECT_EQ(user.printed().back().event, "ready");
    EXPECT_EQ(user.editor.title(), "slow.raw - raypick");
}

TEST_F(LoadingThreads, CancelKeepsTheSceneAndSaysNothing) {
    user.key(Key::escape);
    EXPECT_FALSE(user.editor.loading());
    let_go();
    EXPECT_EQ(user.editor.title(), "mesh - raypick");
    EXPECT_TRUE(user.messages().empty());
}

TEST_F(LoadingThreads, AnEditDuringTheLoadIsAskedAbout) {
    add_object(user.context(), NewShape::box);
    let_go();
    EXPECT_EQ(user.dialogs().prompt(), Prompt::unsaved);
    EXPECT_EQ(user.editor.title(), "mesh* - raypick");
}

#endif

TEST(TreeThreads, TheBunnyIsPickedByScanAndThenAlikeByItsTree) {
    Driver user;
    user.editor.open(RAYPICK_BUNNY);
    user.editor.loader.loading()->wait();
    user.editor.update();
    user.editor.loader.cancel_build();
    const auto has_tree = [&] {
        return std::get<Mesh>(user.document().scene().object(user.id("bunny")).parts.at(0).shape).has_tree();
    };
    user.click({400, 350});
    const Printed scanned = user.only("pick");
    ASSERT_TRUE(scanned.hit());
    EXPECT_EQ(has_tree(), !user.document().scanning);

    user.editor.loader.build_trees(user.document());
    user.editor.finish_loading();
    EXPECT_TRUE(has_tree());
    EXPECT_FALSE(has_unsaved_work(user.document()));
    user.click({400, 350});
    EXPECT_EQ(user.only("pick").numbers, scanned.numbers);
}

} // namespace
} // namespace raypick::editor
