// A model whose cut-outs cannot be decoded.

#include "cli/command_checks.hpp"

namespace raypick::test {
namespace {

TEST(UndecodedCutOuts, RefuseOnlyTheQueriesThatTestAlpha) {
    const Desk desk;
    desk.write("a.obj", "mtllib a.mtl\nusemtl leaf\n" + two_squares_obj);
    desk.write("a.mtl", "newmtl leaf\nmap_d leaf.dds\n");
    desk.write("leaf.dds", "DDS |");
    for (const std::string query : {"cast a.obj --from 1,0.5,1 --dir 0,0,-1", "pick a.obj --at 640,360",
                                    "select a.obj --rect 0,0,900,700"}) {
        EXPECT_TRUE(is_refusal(desk.run(query), {"a.obj", "leaf.dds", "DDS", "--ignore-alpha"}));
        EXPECT_EQ(desk.run(query + " --ignore-alpha").status, 0) << query;
    }
    for (const std::string other :
         {"info a.obj", "nearest a.obj --point 0,0,1", "overlap a.obj --sphere 0,0,0,1",
          "cast a.obj --from 1,0.5,1 --dir 0,0,-1 --sweep 0.1"}) {
        const Outcome outcome = desk.run(other);
        EXPECT_EQ(outcome.status, 0) << other;
        EXPECT_TRUE(mentions(outcome.errors, {"warning", "DDS"}));
    }
}

} // namespace
} // namespace raypick::test
