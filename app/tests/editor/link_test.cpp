// What a browser needs of the editor: links, and loading with no thread.

#include "driver.hpp"

#include "link/link.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <fstream>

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
