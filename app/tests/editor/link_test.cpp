// What a browser needs of the editor: links, and loading with no thread.

#include "driver.hpp"

#include "editor/document/animation.hpp"
#include "editor/document/camera.hpp"
#include "editor/document/commands.hpp"
#include "editor/document/parts.hpp"
#include "editor/document/placement.hpp"
#include "editor/tools/mistakes.hpp"
#include "link/link.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <fstream>
#include <sstream>

namespace raypick::editor {
namespace {

TEST(Link, BringsBackTheNumbersTheCameraAndTheClickInAnotherWindow) {
    Driver author;
    author.key('2');
    const WindowPoint a = author.on_screen(author.segment().origin);
    author.drag(a, beside(a, 30, -20));
    author.drag({700, 100}, {660, 120}, {}, Button::right);
    author.click(beside(author.on_screen({0, 0, 0}), 10, -5));
    ASSERT_TRUE(author.picker().last_click()->hit);

    Driver reader;
    reader.send(Resized{{390, 700}});
    open_link(reader.editor, write_link(author.editor));
    EXPECT_TRUE(reader.messages().empty());
    EXPECT_EQ(reader.segment().origin, author.segment().origin);
    EXPECT_EQ(reader.view().eye(), author.view().eye());
    EXPECT_TRUE(close_to(reader.picker().last_click().value().hit.value().point,
                         author.picker().last_click()->hit->point));
}

/// A link from the mesh scene, opened in a phone's window.
class SharedLink : public testing::Test {
protected:
    SharedLink() {
        author.key('3');
        reader.send(Resized{{390, 700}});
    }

    /// The reader could pass on a link that opens, too.
    void share() {
        open_link(reader.editor, write_link(author.editor));
        reader.editor.update();
        open_link(reader.editor, write_link(reader.editor));
        reader.editor.update();
        for (const Message& message : reader.messages())
            ADD_FAILURE() << message.text;
    }

    void expect_same_hit() {
        const SceneHit sent = author.picker().last_click().value().hit.value();
        const SceneHit got = reader.picker().last_click().value().hit.value();
        EXPECT_TRUE(close_to(got.point, sent.point));
        EXPECT_EQ(got.element, sent.element);
        EXPECT_EQ(reader.picker().last_ray_is_segment(), author.picker().last_ray_is_segment());
        EXPECT_EQ(reader.view().eye(), author.view().eye());
    }

    void expect_refusal(const std::string& cause) {
        EXPECT_THAT([&] { return write_link(author.editor); },
                    testing::ThrowsMessage<Error>(testing::HasSubstr(cause)));
    }

    void orbit() { author.drag({700, 100}, {640, 120}, {}, Button::right); }
    void click_on(std::string_view name) { author.click(author.on_screen(author.center(name))); }

    void paste_evidence(std::string_view more) {
        std::ostringstream text;
        text << std::ifstream{RAYPICK_SOURCE_DIR "/app/tests/fuzz/evidence/glm.txt"}.rdbuf() << more;
        author.open_tab("Mistakes");
        author.mode<MistakesTool>().paste(author.context(), text.str());
        ASSERT_TRUE(author.mode<MistakesTool>().pasted);
    }

    Driver author;
    Driver reader;
};

TEST_F(SharedLink, KeepsAClickAfterTheCameraHasMoved) {
    for (const auto& [key, object] : {std::pair{'2', "sphere"}, std::pair{'3', "crate"}}) {
        author.key(key);
        click_on(object);
        orbit();
        share();
        expect_same_hit();
        EXPECT_EQ(reader.document().selection().refs(), author.document().selection().refs());
        EXPECT_EQ(reader.document().chosen, author.document().chosen);
    }
}

TEST_F(SharedLink, KeepsAClickThatTheReadersWindowHasNoRoomFor) {
    click_on("globe");
    reader.send(Resized{{100, 700}});
    share();
    expect_same_hit();
}

TEST_F(SharedLink, MarksAMissWhereTheReadersWindowHasIt) {
    author.click({430, 30});
    const Ray ray = ray_through(author.view(), {430, 30});
    share();
    const ClickResult click = reader.picker().last_click().value();
    EXPECT_FALSE(click.hit);
    EXPECT_TRUE(same_picture(click.view, reader.view()));
    EXPECT_TRUE(close_to(click.cursor, reader.on_screen(ray.origin + ray.direction)));
    EXPECT_EQ(click.closest.value().object, author.picker().last_click()->closest.value().object);
}

TEST_F(SharedLink, KeepsWhatAClickSnappedToInAWindowOfAnotherSize) {
    author.editor.settings.query = {.radius = 12, .snap = true};
    const Vec3 corner =
        transformed(author.context().scene().object(author.id("crate")).transform, Vec3{1, 1, 1});
    author.click(beside(author.on_screen(corner), 0, 11));
    ASSERT_EQ(author.picker().last_click()->hit.value().element, Element::vertex);
    reader.send(Resized{{1600, 1200}});
    share();
    expect_same_hit();
}

TEST_F(SharedLink, KeepsAClickThatWasCycledToWhatIsBehind) {
    set_camera(author.document(),
               LookAt{{2.0 * author.center("ball") - author.center("crate")}, author.center("ball")});
    for (const char* expected : {"ball", "trigger", "crate"}) {
        click_on("ball");
        ASSERT_EQ(author.picker().last_click()->hit.value().object, author.id(expected));
    }
    share();
    expect_same_hit();
    EXPECT_EQ(reader.picker().last_click()->rank, 2U);
}

TEST_F(SharedLink, KeepsThePoseAndAHitThatItCarriedAlong) {
    author.editor.advance(0.1);
    click_on("creature");
    const Vec3 clicked = author.picker().last_click()->hit.value().point;
    author.editor.advance(0.3);
    author.key(' ');
    ASSERT_FALSE(close_to(author.picker().last_click()->hit->point, clicked, 1e-4));
    share();
    expect_same_hit();
    EXPECT_FALSE(reader.editor.animating());
    EXPECT_EQ(reader.document().playback(reader.id("creature")),
              author.document().playback(author.id("creature")));
}

TEST_F(SharedLink, KeepsTheSegmentOnShowIfItMovedAfterTheClick) {
    author.key('2');
    click_on("sphere");
    const WindowPoint a = author.on_screen(author.segment().origin);
    author.drag(a, beside(a, 30, -20));
    share();
    EXPECT_TRUE(reader.picker().last_ray_is_segment());
}

TEST_F(SharedLink, KeepsTheSettingsTheSectionsAndTheTabAndResetsTheReadersOwn) {
    const PickSettings settings{{7.5, true, true, 0x8000'0005},
                                Method::gpu,
                                draw::IdDisplay::faces,
                                Level::faces,
                                Coverage::inside,
                                Sight::visible,
                                true,
                                true};
    const auto members = [](const PickSettings& of) {
        return std::tie(of.query, of.method, of.id_display, of.level, of.coverage, of.sight, of.show_boxes,
                        of.wireframe);
    };
    for (const char key : {'2', '3'}) {
        author.key(key);
        author.editor.settings = settings;
        add_section(author.context(), 0);
        author.open_tab(filters_tab);
        share();
        EXPECT_EQ(members(reader.editor.settings), members(settings));
        EXPECT_EQ(reader.editor.panels.tab, filters_tab);
        ASSERT_EQ(reader.context().scene().sections().size(), 1U);
        EXPECT_EQ(reader.context().scene().sections()[0].point, author.context().scene().sections()[0].point);
    }
    author.editor.settings = {};
    author.open_tab("");
    share();
    EXPECT_EQ(members(reader.editor.settings), members(PickSettings{}));
    EXPECT_EQ(reader.editor.panels.tab, "");
}

TEST_F(SharedLink, KeepsWhatWasMovedHiddenDeletedAndPainted) {
    Item globe = author.document().item(author.id("globe"));
    globe.placement = io::Trs{{0, 4, 0}};
    globe.visibility.layer = 3;
    author.document().replace(author.id("globe"), globe);
    set_shown(author.context(), {{author.id("plant"), 0}}, Shown::no);
    click_on("ball");
    author.key(Key::forward_delete);
    author.document().set_segment(std::nullopt);
    author.key('b');
    const WindowPoint crate = author.on_screen(author.center("crate"));
    author.drag(crate, beside(crate, 10, 0));
    ASSERT_GT(author.document().selection().face_count(), 0U);
    share();
    const auto text_of = [](Driver& user) { return io::to_text(user.document().to_document()); };
    EXPECT_EQ(text_of(reader), text_of(author));
    EXPECT_EQ(reader.editor.sessions.mode().about().title, "Brush");
    EXPECT_EQ(reader.document().selection().face_count(), author.document().selection().face_count());
    EXPECT_FALSE(has_unsaved_work(reader.document()));
}

TEST_F(SharedLink, KeepsRolesABillboardsNumbersAndAClickOnIt) {
    Item crate = author.document().item(author.id("crate"));
    crate.role = Role::backdrop;
    author.document().replace(author.id("crate"), crate);
    const ObjectId icon = author.id("icon");
    author.document().replace(
        icon, with_geometry(author.document().item(icon), Billboard{.size = {80, 20}, .anchor = {0, 1}}));
    author.click(beside(author.on_screen(author.center("icon")), 75, -5));
    share();
    expect_same_hit();
    EXPECT_EQ(reader.picker().last_click()->hit->object, icon);
    EXPECT_EQ(io::to_text(reader.document().to_document()), io::to_text(author.document().to_document()));
}

TEST_F(SharedLink, FromBeforeTheIconAndTheTriggerOpensWithoutThem) {
    auto link = nlohmann::json::parse(write_link(author.editor));
    link.erase("edition");
    open_link(reader.editor, link.dump());
    EXPECT_EQ(reader.context().scene().size(), 6U);
    open_link(reader.editor, write_link(reader.editor));
    EXPECT_EQ(reader.context().scene().size(), 6U);
    share();
    EXPECT_EQ(reader.context().scene().size(), 8U);
}

TEST_F(SharedLink, KeepsTheSwitchesAndTheViewFromOutside) {
    author.open_tab("Mistakes");
    auto& sent = author.mode<MistakesTool>();
    sent.switched_on = {Mistake::no_w_divide, Mistake::pixel_scale};
    sent.snippet = snippets[4];
    sent.step_outside(author.context());
    share();
    const auto& got = reader.mode<MistakesTool>();
    EXPECT_EQ(got.switched_on, sent.switched_on);
    EXPECT_EQ(got.snippet.file, sent.snippet.file);
    EXPECT_EQ(got.picking_view.value().eye(), sent.picking_view->eye());
    EXPECT_EQ(reader.view().eye(), author.view().eye());
}

TEST_F(SharedLink, KeepsADiagnosis) {
    const Vec3 eye = author.view().eye();
    paste_evidence("\n// d\xc3\xa9j\xc3\xa0 vu \xff\n");
    orbit();
    share();
    const auto& got = reader.mode<MistakesTool>();
    EXPECT_EQ(got.pasted.value().diagnosis.text, author.mode<MistakesTool>().pasted->diagnosis.text);
    EXPECT_EQ(got.page, MistakesPage::own_code);
    EXPECT_EQ(reader.view().eye(), author.view().eye());
    reader.open_tab("");
    EXPECT_EQ(reader.view().eye(), eye);
}

TEST_F(SharedLink, IsRefusedIfItWouldBeTooLong) {
    paste_evidence("\n" + std::string(longest_link, 'x'));
    expect_refusal("limit");
}

TEST_F(SharedLink, IsRefusedIfItWouldLoseAnAddedObject) {
    add_object(author.context(), NewShape::box);
    expect_refusal("added");
}

TEST_F(SharedLink, IsRefusedIfItWouldLoseAMeasurement) {
    author.key('m');
    click_on("crate");
    expect_refusal("measurement");
    author.key('q');
    share();
}

TEST_F(SharedLink, LeavesNothingToUndo) {
    author.key('2');
    const WindowPoint a = author.on_screen(author.segment().origin);
    author.drag(a, beside(a, 30, -20));
    share();
    reader.key('z', with_control);
    EXPECT_EQ(reader.segment().origin, author.segment().origin);
}

TEST_F(SharedLink, TakesThePlaceOfAFileButNotOfUnsavedWork) {
    reader.open_flat(R"({"name": "mine", "type": "box", "min": [-1, -1, -1], "max": [1, 1, 1]})");
    add_object(reader.context(), NewShape::sphere);
    open_link(reader.editor, write_link(author.editor));
    EXPECT_THAT(reader.messages().back().text, testing::HasSubstr("unsaved"));
    EXPECT_EQ(reader.context().scene().size(), 2U);

    reader.editor.notifications.dismiss();
    reader.key('z', with_control);
    share();
    EXPECT_EQ(reader.editor.title(), "mesh - raypick");
}

/// Each value of a full link is replaced in turn.
TEST_F(SharedLink, WithAnyWrongValueIsRefusedOrDrawn) {
    author.editor.settings.query.radius = 3;
    author.editor.advance(0.1);
    click_on("creature");
    author.editor.advance(0.1);
    orbit();
    paste_evidence("");
    const auto link = nlohmann::json::parse(write_link(author.editor));
    const nlohmann::json values = link.flatten();
    for (const auto& [path, value] : values.items()) {
        if (path.starts_with("/document") || path.find("/camera/") != std::string::npos)
            continue; // The tests of scene files cover these.
        for (const nlohmann::json& wrong : nlohmann::json{-1, 4e9, 1e300, "other"}) {
            nlohmann::json damaged = link;
            damaged[nlohmann::json::json_pointer{path}] = wrong;
            open_link(reader.editor, damaged.dump());
            EXPECT_NO_THROW(static_cast<void>(reader.editor.draw_list())) << path << " = " << wrong;
        }
    }
}

TEST(Link, OfTheFirstVersionStillOpens) {
    Driver driver;
    open_link(driver.editor,
              R"({"version":1,"scene":"sphere","document":{"camera":{"eye":[1,2,9],"target":[0,0,0]},
        "ray":{"origin":[-9,0,0],"end":[9,0,0]},"objects":[{"name":"sphere","type":"sphere","center":[1,0,0],"radius":3}]}})");
    EXPECT_TRUE(driver.messages().empty());
    EXPECT_EQ(driver.view().eye(), (Vec3{1, 2, 9}));
    EXPECT_TRUE(close_to(driver.picker().segment().hit.value().point, {-2, 0, 0}));
}

TEST(Link, ThatAReleaseMadeOpensWhole) {
    std::ifstream links{RAYPICK_SOURCE_DIR "/engine/tests/released/0.2/links.jsonl"};
    std::size_t count = 0;
    for (std::string link; std::getline(links, link); ++count) {
        Driver driver;
        open_link(driver.editor, link);
        EXPECT_TRUE(driver.messages().empty()) << link;
        const nlohmann::json before = nlohmann::json::parse(link).flatten();
        const nlohmann::json now = nlohmann::json::parse(write_link(driver.editor)).flatten();
        for (const auto& [key, value] : before.items())
            if (value.is_number())
                EXPECT_NEAR(now.at(key).get<double>(), value.get<double>(), 1e-9) << key << " of " << link;
            else
                EXPECT_EQ(now.at(key), value) << key << " of " << link;
    }
    EXPECT_EQ(count, 7U);
}

TEST(Link, ThatIsDamagedSaysWhyAndChangesNoNumber) {
    const std::string start =
        R"({"version":1,"scene":"sphere","document":{"ray":{"origin":[7,7,7],"end":[9,0,0]},)";
    Driver driver;
    driver.key('2');
    const Vec3 origin = driver.segment().origin;
    for (const auto& [text, cause] : std::map<std::string, std::string>{
             {start, "cut short"},
             {"[]", "damaged"},
             {R"({"version":2})", "later version"},
             {R"({"version":1,"scene":"/home/model.obj"})", "no scene"},
             {start + R"("objects":[{"type":"sphere","radius":"big"}]}})", "radius"},
             {start + R"("objects":[]},"click":"here"})", "damaged"},
             {start + R"("objects":[]},"tab":"Secrets"})", "tab"},
             {start + R"("objects":[]},"settings":{"radius":1e6}})", "radius"},
             {start + R"("objects":[]},"mistakes":{"evidence":"hello"}})", "diagnosis"},
             {start + R"("deep":)" + std::string(4000, '[') + std::string(4000, ']') + "}}", "nested"},
             {std::string(longest_link + 1, '['), "limit"}}) {
        open_link(driver.editor, text);
        EXPECT_THAT(driver.messages().back().text, testing::HasSubstr(cause));
        EXPECT_EQ(driver.segment().origin, origin) << cause;
    }
}

TEST(Link, AddsNoObjectAndOpensNoFile) {
    Driver driver;
    open_link(driver.editor, R"({"version":1,"scene":"sphere","document":{"objects":[
        {"name":"sphere","type":"model","file":"secret.obj"},{"name":"new","type":"sphere","center":[0,0,0],"radius":1}]}})");
    EXPECT_TRUE(driver.messages().empty());
    ASSERT_EQ(driver.context().scene().size(), 1U);
    EXPECT_TRUE(std::holds_alternative<Sphere>(*driver.document().item(driver.id("sphere")).geometry));
}

TEST(Link, PutsNoOtherFileOrLargerMeshInTheMeshScene) {
    Driver driver;
    driver.key('3');
    const std::size_t triangles = driver.document().triangle_count();
    const auto file = driver.write("one.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const nlohmann::json objects{
        {{"name", "plant"}, {"type", "model"}, {"file", file.string()}},
        {{"name", "knot"}, {"type", "generated"}, {"shape", "torus_knot"}, {"divisions", {300, 300}}}};
    open_link(driver.editor,
              nlohmann::json{{"version", 1}, {"scene", "mesh"}, {"document", {{"objects", objects}}}}.dump());
    EXPECT_TRUE(driver.messages().empty());
    EXPECT_EQ(driver.document().triangle_count(), triangles);
}

TEST(Link, ThatNamesPartsThatAModelLacksIsRefusedOrDrawn) {
    Driver driver;
    for (const std::string parts :
         {R"("hidden_parts":[{"part":4000000000}])", R"("hidden_parts":[{"part":0,"path":["other",7]}])",
          R"("moved_parts":[{"part":99,"translation":[1,0,0]}])"}) {
        open_link(driver.editor, R"({"version":1,"scene":"mesh","document":{"objects":[
            {"name":"plant","type":"model","file":"raypick:plant",)" +
                                     parts + "}]}}");
        driver.open_tab(objects_tab);
        EXPECT_NO_THROW(static_cast<void>(driver.editor.draw_list())) << parts;
        EXPECT_NO_THROW(static_cast<void>(write_link(driver.editor))) << parts;
    }
}

TEST(Link, KeepsEachNumberOfEachLessonAndAnyValueIsRefusedOrDrawn) {
    Driver driver;
    for (std::size_t i = 0; i < driver.editor.sessions.all().size(); ++i) {
        driver.editor.sessions.show(*driver.editor.sessions.all()[i]);
        const auto plain = nlohmann::json::parse(write_link(driver.editor));
        const auto numbers = plain.value("numbers", nlohmann::json::object());
        for (const auto& [name, value] : numbers.items()) {
            for (const int extreme : {-1'000'000, -1, 0, 1, 1'000'000}) {
                auto link = plain;
                link["numbers"][name] = value.is_boolean() ? nlohmann::json(extreme > 0)
                                        : value.is_array() ? nlohmann::json{extreme, 0, 0}
                                                           : nlohmann::json(extreme);
                driver.editor.notifications.dismiss();
                open_link(driver.editor, link.dump());
                const auto kept = nlohmann::json::parse(write_link(driver.editor))["numbers"];
                EXPECT_EQ(kept, driver.messages().empty() ? link["numbers"] : numbers) << name;
                EXPECT_NO_THROW(static_cast<void>(driver.editor.draw_list())) << link.dump();
            }
        }
    }
}

TEST(InlineLoading, ReportsOnTheCallingThreadAndACancelIsQuiet) {
    bool cancels = true;
    int reports = 0;
    Driver driver{{.progress_inline = [&](const io::Progress& /*progress*/, std::atomic<bool>& cancel) {
        ++reports;
        cancel = cancels;
    }}};
    const auto file = driver.write("one.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    driver.editor.handle(FilesDropped{{file}});
    EXPECT_GT(reports, 0);
    driver.editor.update();
    EXPECT_EQ(driver.editor.title(), "plane - raypick");
    EXPECT_TRUE(driver.messages().empty());

    cancels = false;
    driver.editor.handle(FilesDropped{{file}});
    driver.editor.update();
    EXPECT_EQ(driver.editor.title(), "one.obj - raypick");
}

} // namespace
} // namespace raypick::editor
