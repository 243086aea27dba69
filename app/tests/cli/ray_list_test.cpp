#include "cli/command_checks.hpp"

namespace raypick::test {
namespace {

const std::string two_rays = "0 0 5.5 0 0 -1\n3 0 5 0 0 -1\n";
const std::string two_answers = "ball at (0, 0, 1), distance 4.5\nno hit\n";

Outcome cast_list(const std::string& rays, const std::string& flags = {}) {
    return Desk{ball}.run("cast scene.json --rays - " + flags, {.input = rays});
}

TEST(RayList, GivesOneResultALine) {
    const Desk desk{ball};
    desk.write("rays.txt", two_rays);
    EXPECT_EQ(desk.run("cast scene.json --rays rays.txt").output, two_answers);
    const std::string json = cast_list(two_rays, "--json --all --explain").output;
    const std::size_t second = json.find('\n') + 1;
    EXPECT_TRUE(json_has(json.substr(0, second), R"("distance": 4.5, "hits": [{}, {"distance": 6.5}])"));
    EXPECT_TRUE(json_has(json.substr(second), R"("hit": false, "misses": {"ball": {"gap": 2}})"));
    EXPECT_EQ(cast_list("").status, 0);
    EXPECT_TRUE(mentions(cast_list("").errors, {"warning", "no ray"}));
}

TEST(RayList, ReadsTheSameHoweverItWasSaved) {
    const std::string commas = replaced(two_rays, " ", ",");
    for (const std::string& rays : std::vector<std::string>{
             commas,
             replaced(two_rays, " ", ", "),
             replaced(two_rays, " ", ";"),
             replaced(replaced(two_rays, " ", "\t"), "\n", "\r"),
             utf8_mark + "ox,oy,oz,dx,dy,dz\r\n" + replaced(commas, "\n", ",\r\n,,,,,\r\n"),
             "Rays of 2024\n\norigin x;origin y;origin z;direction x;direction y;direction z\n" + two_rays,
             "# x0 y0 z0 x1 y1 z1\n" + replaced(two_rays, "\n", " # 1 2\n\n"),
             "\"0\",\"0\",\"5.5\",\"0\",\"0\",\"-1\"\n'3','0','5','0','0','-1'",
             "(0, 0, 5.5) (0, 0, -1)\n[+3e0,0,5],[0,0,-1.]\n",
             "x y z x y z\n" + two_rays,
             "id,Dir Z,dir_x,dy,X,Y,Z,note\n1,-1,0,0,0,0,5.5,near\n2,-1,0,0,3,0,5,far\n",
             "0,0,5.5 0,0,-1\n3,0,5 0,0,-1\n",
         })
        EXPECT_EQ(cast_list(rays).output, two_answers) << rays;
}

TEST(RayList, NamesTheLineThatIsNotARay) {
    EXPECT_TRUE(is_refusal(cast_list(two_rays + "\n1 2 3 4 5\n"), {"standard input", "line 4", "has 5"}));
    EXPECT_TRUE(is_refusal(cast_list("7 0 0 5 0 0 -1\n"), {"line 1", "has 7"}));
    EXPECT_TRUE(is_refusal(cast_list("0 0 5 0 0 -l\n" + two_rays), {"line 1", "-l"}));
    EXPECT_TRUE(is_refusal(cast_list("0m 0m 5m 0m 0m 1m\n" + two_rays), {"line 1", "0m"}));
    EXPECT_TRUE(is_refusal(cast_list(two_rays + "total\n"), {"line 3", "total"}));
    EXPECT_TRUE(is_refusal(cast_list("nan 0 5 0 0 -1\n"), {"line 1", "nan"}));
    EXPECT_TRUE(is_refusal(cast_list("0,0,,5,0,0,-1\n"), {"line 1", "missing"}));
    EXPECT_TRUE(is_refusal(cast_list("only words\n"), {"no ray"}));
    EXPECT_TRUE(is_refusal(cast_list(std::string{"\xFF\xFE"
                                                 "0\0 \0",
                                                 6}),
                           {"UTF-16"}));
    EXPECT_TRUE(is_refusal(cast_list(std::string(100'000, '1')), {"limit"}));
}

TEST(RayList, NeverGuessesAtDecimalCommasOrOtherColumns) {
    EXPECT_TRUE(is_refusal(cast_list("0;0;5,5;0;0;-1\n"), {"line 1", "comma"}));
    EXPECT_TRUE(is_refusal(cast_list("0,5 1,5 2,5\n"), {"line 1", "comma"}));
    EXPECT_TRUE(is_refusal(cast_list("0,0,5,0,0,(1)\n"), {"line 1", "minus sign"}));
    EXPECT_TRUE(is_refusal(cast_list("#DIV/0!,0,5,0,0,-1\n" + two_rays), {"line 1", "#DIV/0!"}));
    EXPECT_TRUE(is_refusal(cast_list("dx,dy,dz,a,b,c\n" + two_rays), {"line 1", "order"}));
    EXPECT_TRUE(is_refusal(cast_list("from_x from_y from_z to_x to_y to_z\n" + two_rays), {"end point"}));
}

} // namespace
} // namespace raypick::test
