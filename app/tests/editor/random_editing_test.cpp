#include "driver.hpp"

#include "editor/document/commands.hpp"

#include <random>

namespace raypick::editor {
namespace {

/// Clicks, drags and keys in no sensible order, half of them aimed at something that can be grabbed.
class Monkey {
public:
    Monkey(Driver& user, unsigned seed) : user_{user}, random_{seed} {}

    void act() {
        const Modifiers modifiers{one_in(6), one_in(6), one_in(12)};
        const unsigned action = below(14);
        if (action < 3)
            user_.click(spot(), modifiers);
        else if (action < 7)
            user_.drag(spot(), anywhere(), modifiers);
        else if (action < 8)
            user_.hold(spot(), anywhere(), modifiers, static_cast<Button>(below(3)));
        else if (action < 10)
            user_.key("wwweerrmqfb"[below(11)]);
        else if (action < 11)
            user_.key("azy"[below(3)], with_control);
        else if (action < 12)
            user_.key(one_in(3) ? Key::forward_delete : Key::escape);
        else if (action < 13)
            user_.send(Scrolled{anywhere(), below(7) - 3.0});
        else
            use_a_panel();
    }

private:
    unsigned below(unsigned limit) { return static_cast<unsigned>(random_() % limit); }
    bool one_in(unsigned count) { return below(count) == 0; }
    WindowPoint anywhere() { return {below(900) - 50.0, below(700) - 50.0}; }

    WindowPoint spot() {
        const auto gizmo = user_.gizmo();
        const Vec3 aim = gizmo ? Vec3{gizmo->transform.matrix[3]} : user_.segment().end;
        const auto seen = project(user_.view(), aim);
        return seen && one_in(2) ? beside(*seen, one_in(2) ? 0 : below(90), 0) : anywhere();
    }

    void use_a_panel() {
        PickSettings& settings = user_.editor.settings;
        user_.send(FocusLost{});
        user_.open_tab(std::array{"Objects", "Picking", "Filters", "Speed", "Mistakes", ""}[below(6)]);
        settings.level = static_cast<Level>(below(3));
        settings.query = {.radius = one_in(2) ? 8.0 : 0.0, .snap = one_in(2)};
        if (one_in(8))
            add_section(user_.context(), static_cast<int>(below(3)));
        else
            add_object(user_.context(), static_cast<NewShape>(below(3)));
    }

    Driver& user_;
    std::mt19937 random_;
};

TEST(RandomEditing, WhateverWasDoneIsUndoneAndRedoneExactly) {
    for (unsigned seed = 1; seed <= 8; ++seed) {
        SCOPED_TRACE(seed);
        Driver user;
        user.key('3');
        OpenDocument& document = user.document();
        const std::string first = io::to_text(document.to_document());
        Monkey monkey{user, seed};
        for (int i = 0; i < 200; ++i)
            monkey.act();
        user.send(FocusLost{});
        const std::string last = io::to_text(document.to_document());
        EXPECT_NE(last, first);

        int steps = 0;
        for (; document.can_undo(); ++steps)
            user.key('z', with_control);
        EXPECT_EQ(io::to_text(document.to_document()), first);
        EXPECT_FALSE(document.modified());
        for (; steps > 0; --steps)
            user.key('y', with_control);
        EXPECT_EQ(io::to_text(document.to_document()), last);
    }
}

} // namespace
} // namespace raypick::editor
