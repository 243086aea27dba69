#include "driver.hpp"

#include "editor/document/commands.hpp"
#include "editor/document/parts.hpp"
#include "editor/document/placement.hpp"
#include "editor/document/tree_rows.hpp"

namespace raypick::editor {
namespace {

using Listing = std::vector<std::string>;

/// Each node is one triangle round its own origin. `roots` gives the order of the body and the sign.
std::string truck(std::string_view roots = "0, 3") {
    return R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [)" + std::string{roots} + R"(]}],
        "nodes": [{"name": "body", "mesh": 0, "children": [1, 2]},
                  {"name": "window", "mesh": 0, "translation": [0, 2, 0]},
                  {"name": "axle", "translation": [0, -2, 0], "children": [4]},
                  {"name": "sign", "mesh": 0, "translation": [-3, 0, 0]},
                  {"name": "wheel", "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
                       "min": [-0.5, -0.5, 0], "max": [0.5, 0.5, 0]}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"byteLength": 36,
            "uri": "data:application/octet-stream;base64,AAAAvwAAAL8AAAAAAAAAPwAAAL8AAAAAAAAAAAAAAD8AAAAA"}]})";
}

class Parts : public testing::Test {
protected:
    Parts() {
        user.write("truck.gltf", truck());
        user.open_flat(R"({"name": "truck", "type": "model", "file": "truck.gltf"},
                          {"name": "ball", "type": "sphere", "center": [3, 2, 0], "radius": 0.5})");
    }

    /// The names of what is at the body, window, wheel, sign and ball, with the truck `shift` to the right.
    [[nodiscard]] std::string seen(double shift = 0) {
        std::string names;
        for (const WindowPoint at :
             {WindowPoint{400 + shift, 300}, {400 + shift, 100}, {400 + shift, 500}, {100, 300}, {700, 100}})
            if (const auto hit = user.picker().hit_under(at)) {
                const Object& object = user.document().scene().object(hit->object);
                names += (object.parts.size() > 1 ? object.parts[hit->part].name : object.name) + " ";
            }
        return names;
    }

    [[nodiscard]] Listing listed() {
        Listing lines;
        for (const TreeRow& row : tree_rows(user.document(), user.editor.panels))
            lines.push_back(std::string(row.depth, '-') + row.name + (row.node ? "/" : ""));
        return lines;
    }

    void reopen() {
        user.key('s', with_control);
        user.drop(user.path("flat.json"));
    }

    Driver user;
    const std::string everything = "body window wheel sign ball ";
};

TEST_F(Parts, AreListedAsTheFileNestsThem) {
    EXPECT_EQ(listed(), (Listing{"truck", "ball"}));
    user.click({400, 300});
    EXPECT_EQ(listed(), (Listing{"truck", "-body/", "--body", "--window", "--wheel", "-sign", "ball"}));
    user.editor.panels.folded.insert(fold_key(user.document(), user.id("truck"), 0));
    EXPECT_EQ(listed(), (Listing{"truck", "-body/", "-sign", "ball"}));
    user.editor.panels.name_filter = "WH";
    EXPECT_EQ(listed(), (Listing{"truck", "--wheel"}));
}

TEST_F(Parts, FindTakesANodeOverOnePartAlsoInAModelThatIsClosed) {
    user.editor.panels.name_filter = "axle";
    EXPECT_EQ(listed(), (Listing{"truck", "--axle"}));
    user.editor.panels.name_filter = "al";
    EXPECT_EQ(listed(), Listing{"ball"});

    user.drop(user.write("post.gltf", truck("3")));
    user.editor.panels.name_filter = "sign";
    EXPECT_EQ(listed(), (Listing{"post", "-sign"}));
}

TEST_F(Parts, ANodeTakesItsChildrenAlongAndTheMoveSurvivesANewExport) {
    user.click({400, 300});
    user.key('w');
    user.drag({460, 300}, {560, 300});
    EXPECT_EQ(seen(100), everything);
    EXPECT_EQ(seen(), "sign ball ");
    user.key('s', with_control);
    user.write("truck.gltf", truck("3, 0"));
    user.drop(user.path("flat.json"));
    EXPECT_EQ(seen(100), everything);
}

TEST_F(Parts, ATypedMoveKeepsAChildsOwnMove) {
    OpenDocument& document = user.document();
    const ObjectId id = user.id("truck");
    const auto type = [&](std::uint32_t part, const Vec3& shift) {
        document.replace(id, with_part_placement(document.item(id), part,
                                                 parts_moved_with(document, id, part), io::Trs{shift}));
    };
    type(1, {1, 0, 0});
    type(0, {1, 0, 0});
    EXPECT_EQ(seen(100), "body wheel sign ball ");
    EXPECT_EQ(seen(200), "window sign ball ");
}

TEST_F(Parts, AHiddenPartIsNotHitSaysSoAndIsSaved) {
    user.click({400, 100});
    set_shown(user.context(), user.document().selection().refs(), Shown::no);
    EXPECT_EQ(user.only("edit").strings.at("/action"), "hide");
    EXPECT_EQ(user.document().triangle_count(), 3U);
    user.click({400, 100});
    EXPECT_EQ(user.picker().why().value().reason, Reason::hidden);
    reopen();
    EXPECT_EQ(seen(), "body wheel sign ball ");
    show_everything(user.context());
    EXPECT_EQ(seen(), everything);
}

TEST_F(Parts, IsolatingIsOneStepToUndo) {
    user.click({400, 100});
    user.click({100, 300}, with_shift);
    isolate_selection(user.context());
    EXPECT_EQ(seen(), "window sign ");
    user.key('z', with_control);
    EXPECT_EQ(seen(), everything);
    EXPECT_FALSE(user.document().can_undo());
}

} // namespace
} // namespace raypick::editor
