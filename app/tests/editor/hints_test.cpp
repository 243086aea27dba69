#include "driver.hpp"

namespace raypick::editor {
namespace {

using Words = std::vector<std::string_view>;

Words inputs_on(Device device, Driver& user) {
    user.editor.window.device = device;
    Words inputs;
    for (const Hint& hint : user.editor.hints())
        inputs.push_back(hint.input);
    return inputs;
}

TEST(Hints, NameOnlyWhatTheDeviceCanDo) {
    Driver user;
    user.open_flat(R"({"type": "sphere", "center": [0, 0, 0], "radius": 1})");
    EXPECT_EQ(inputs_on(Device::pc, user),
              (Words{"Click", "Shift drag", "F", "Drag", "Alt drag", "Scroll", "H"}));
    EXPECT_EQ(inputs_on(Device::touchscreen, user), (Words{"Tap", "Drag", "Pinch"}));

    user.key('b');
    EXPECT_EQ(inputs_on(Device::pc, user).at(1), "Ctrl");
    EXPECT_EQ(inputs_on(Device::mac, user).at(1), "Cmd");
}

} // namespace
} // namespace raypick::editor
