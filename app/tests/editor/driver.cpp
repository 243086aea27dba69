#include "driver.hpp"

#include <raypick/io/utf8.hpp>

#include <glm/geometric.hpp>
#include <nlohmann/json.hpp>

#include <fstream>
#include <random>

namespace raypick::editor {
namespace {

Printed read_line(const std::string& line) {
    Printed printed;
    const nlohmann::json flat = nlohmann::json::parse(line).flatten();
    for (const auto& member : flat.items()) {
        const nlohmann::json& value = member.value();
        if (value.is_string())
            printed.strings[member.key()] = value.get<std::string>();
        else if (value.is_boolean())
            printed.numbers[member.key()] = value.get<bool>() ? 1 : 0;
        else if (value.is_number())
            printed.numbers[member.key()] = value.get<double>();
    }
    printed.event = printed.strings.at("/event");
    return printed;
}

} // namespace

Vec3 Printed::vector(const std::string& key) const {
    return {numbers.at(key + "/0"), numbers.at(key + "/1"), numbers.at(key + "/2")};
}

std::vector<std::string> Printed::names() const {
    std::vector<std::string> all;
    while (strings.contains("/objects/" + std::to_string(all.size())))
        all.push_back(strings.at("/objects/" + std::to_string(all.size())));
    return all;
}

testing::AssertionResult close_to(const Vec3& actual, const Vec3& expected, double slack) {
    if (glm::distance(actual, expected) <= slack)
        return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << report::Json{actual}.text() << " is not " << report::Json{expected}.text();
}

testing::AssertionResult close_to(WindowPoint actual, WindowPoint expected, double slack) {
    return close_to(Vec3{actual.x, actual.y, 0}, Vec3{expected.x, expected.y, 0}, slack);
}

Driver::Driver(PlatformServices services)
    : editor{std::move(services)}, folder_{std::filesystem::temp_directory_path() /
                                           ("raypick-editor-" + std::to_string(std::random_device{}()))} {
    std::filesystem::create_directories(folder_);
    send(Resized{{800, 600}});
    EXPECT_EQ(only("ready").event, "ready");
}

Driver::~Driver() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

std::filesystem::path Driver::path(std::string_view name) const {
    return folder_ / io::from_utf8(name);
}

std::filesystem::path Driver::write(std::string_view name, std::string_view bytes) const {
    std::ofstream{path(name), std::ios::binary} << bytes;
    return path(name);
}

void Driver::drop(const std::filesystem::path& file) {
    editor.handle(FilesDropped{{file}});
    editor.finish_loading();
}

void Driver::open_flat(std::string_view objects, std::string_view more) {
    drop(write("flat.json", R"({"camera": {"eye": [0, 0, 10], "target": [0, 0, 0], "height": 6}, )" +
                                std::string{more} + R"("objects": [)" + std::string{objects} + "]}"));
    for (const Message& problem : editor.notifications.take_problems())
        ADD_FAILURE() << problem.text;
    EXPECT_EQ(only("ready").event, "ready");
}

void Driver::send(const InputEvent& event) {
    editor.handle(event);
    editor.update();
    static_cast<void>(editor.draw_list());
}

void Driver::click(WindowPoint at, Modifiers modifiers) {
    editor.handle(CursorMoved{at, modifiers});
    editor.handle(ButtonPressed{Button::left, at, modifiers});
    send(ButtonReleased{Button::left, at, modifiers});
}

void Driver::hold(WindowPoint from, WindowPoint to, Modifiers modifiers, Button button) {
    editor.handle(ButtonPressed{button, from, modifiers});
    for (const double t : {0.25, 0.5})
        send(CursorMoved{beside(from, t * (to.x - from.x), t * (to.y - from.y)), modifiers});
    send(CursorMoved{to, modifiers});
}

void Driver::drag(WindowPoint from, WindowPoint to, Modifiers modifiers, Button button) {
    hold(from, to, modifiers, button);
    send(ButtonReleased{button, to, modifiers});
}

WindowPoint Driver::on_screen(const Vec3& point) const {
    return project(view(), point).value();
}

Vec3 Driver::handle(std::string_view name) const {
    for (const Handle& candidate : editor.sessions.mode().handles(context()))
        if (candidate.name == name)
            return candidate.ball.center;
    throw Error{"no handle is named " + std::string{name}};
}

ObjectId Driver::id(std::string_view name) {
    for (const ObjectId id : document().ids())
        if (document().scene().object(id).name == name)
            return id;
    throw Error{"no object is named " + std::string{name}};
}

Vec3 Driver::center(std::string_view name) {
    return center_of(bounds(document().scene().object(id(name))).value());
}

std::vector<Printed> Driver::printed() {
    std::vector<Printed> lines;
    for (const std::string& line : editor.notifications.take_events())
        lines.push_back(read_line(line));
    return lines;
}

Printed Driver::only(std::string_view event) {
    std::vector<Printed> lines = printed();
    std::erase_if(lines, [&](const Printed& line) { return line.event != event; });
    if (lines.size() != 1)
        throw Error{std::to_string(lines.size()) + " lines of " + std::string{event} + " were printed"};
    return lines.front();
}

std::vector<draw::Ball> Driver::balls(draw::Color color) {
    std::vector<draw::Ball> found = editor.draw_list().balls;
    std::erase_if(found, [&](const draw::Ball& ball) { return ball.color != color; });
    return found;
}

bool Driver::has_label(std::string_view text) {
    const std::vector<draw::Label> labels = editor.draw_list().labels;
    return std::any_of(labels.begin(), labels.end(),
                       [&](const draw::Label& label) { return label.text == text; });
}

} // namespace raypick::editor
