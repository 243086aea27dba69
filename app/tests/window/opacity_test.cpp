// The opacity textures of formats other than glTF, from the file to the picture.

#include "window/rendering.hpp"

#include "io/scratch_folder.hpp"

#include <raypick/io/model.hpp>

namespace raypick::test {
namespace {

TEST_F(Rendering, AnOpacityMapCutsThePictureWhereItCutsRays) {
    using namespace std::string_literals;
    const ScratchFolder folder;
    // Uncompressed TGA files: a grey mask of 2 by 2 with one black texel, and one red texel that is clear.
    folder.write("mask.tga", "\0\0\3\0\0\0\0\0\0\0\0\0\2\0\2\0\x08\0"s + "\0\xFF\xFF\xFF"s);
    folder.write("red.tga", "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x20\x08"s + "\0\0\xFF\0"s);
    const auto path = folder.write("a.obj", "mtllib a.mtl\nv -5 -5 0\nv 5 -5 0\nv 5 5 0\nv -5 5 0\n"
                                            "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
                                            "usemtl leaf\nf 1/1 2/2 3/3\nusemtl bark\nf 1/1 3/3 4/4\n");
    const Image empty = draw(flat_list());
    for (const std::string leaf : {"Kd 1 0 0", "map_Kd -s 7 7 red.tga"}) {
        folder.write("a.mtl", "newmtl leaf\n" + leaf +
                                  "\nmap_d -s 0.6 0.6 -clamp on mask.tga\nnewmtl bark\nKd 0 1 0\n");
        const io::Model model = io::read_model(path, {.appearances = io::Appearances::read});
        scene = Scene{};
        scene.add(model.parts.at(0).shape);
        DrawList list = flat_list();
        list.scene.appearance_of = [&](ObjectId /*object*/, std::uint32_t /*part*/) {
            return model.appearances.at(0);
        };
        const Image image = draw(list);
        EXPECT_EQ(image.at({80, 115}), empty.at({80, 115})) << leaf;
        EXPECT_EQ(hue_of(image.at({148, 30})), Hue::red) << leaf;
        EXPECT_EQ(hue_of(image.at({55, 100})), Hue::green) << leaf;
        expect_same_as_rays(list);
    }
}

} // namespace
} // namespace raypick::test
