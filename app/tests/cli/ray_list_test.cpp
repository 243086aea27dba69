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
             "# from the origin along the direction\n" + replaced(two_rays, "\n", " # 1 2\n\n"),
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
    EXPECT_TRUE(is_refusal(cast_list("dx,dy,dz,a,b,c\n" + two_rays), {"line 2", "not known"}));
    EXPECT_TRUE(is_refusal(cast_list("u v w to_x to_y to_z\n" + two_rays), {"to_x", "not known"}));
    const std::string heading = "ox,oy,oz,dx,dy,dz,note\n";
    EXPECT_TRUE(is_refusal(cast_list(heading + "0,0,5,5,0,0,-1,\n"), {"line 2", "7 columns", "has 8"}));
    EXPECT_TRUE(is_refusal(cast_list(heading + "0,0,\"5,5\",0,0,-1,\n"), {"line 2", "comma"}));
    EXPECT_TRUE(is_refusal(cast_list(heading + "0,,,,0,,a\n"), {"line 2", "missing in column 2"}));
    EXPECT_TRUE(is_refusal(cast_list(heading + "0,0,5,0,0,-1,\"open\n\n"), {"line 2", "quote"}));
    EXPECT_TRUE(is_refusal(cast_list(",ox,oy,oz,dx,dy,dz\n0,0,5,0,0,-1\n"), {"line 2", "has 6"}));
    EXPECT_TRUE(is_refusal(cast_list("id," + heading + "Total,0,0,5,0,0,-1,\n"), {"line 2", "totals"}));
}

TEST(RayList, ReadsTablesAsSpreadsheetsAndPandasWriteThem) {
    for (const std::string rays : {
             "name,ox,oy,oz,dx,dy,dz\n\"one, two\",0,0,5.5,0,0,-1\n\"# 2 \"\"b\"\",\nc\",3,0,5,0,0,-1\n",
             "Ray ID,ox,oy,oz,dx,dy,dz\nray 1,0,0,5.5,0,0,-1\n5\" pipe,3,0,5,0,0,-1\n",
             "Ray # ;ox;oy;oz;dx;dy;dz;cost\n1;0;0;5.5;0;0;-1;1,5\n#N/A;3;0;5;0;0;-1;(2)\n",
             "ox,oy,oz,note,dx,dy,dz,more\n0,0,5.5,,0,0,-1,\n3,0,5,a b,0,0,-1,\n,,,,,,,\n",
             "ox\toy\toz\tnote\tdx\tdy\tdz\n0\t0\t5.5\t\t0\t0\t-1\n3\t0\t5\ta b\t0\t0\t-1\n",
             "ox\t\toy\t\toz\t\tdx\t\tdy\t\tdz\n0\t0\t5.5\t0\t0\t-1\n3\t0\t5\t0\t0\t-1\n",
             "\"Ray ID\" ox oy oz dx dy dz\n\"a b\" 0 0 5.5 0 0 -1\n\"\" 3 0 5 0 0 -1\n",
             ",ox,oy,oz,dx,dy,dz\n0,0,0,5.5,0,0,-1\n1,3,0,5,0,0,-1\n",
             "#,ox,oy,oz,dx,dy,dz\n0,0,0,5.5,0,0,-1\n1,3,0,5,0,0,-1\n",
             "id,ox,oy,oz,dx,dy,dz\n#1,0,0,5.5,0,0,-1\n# a remark\n#2,3,0,5,0,0,-1\n",
             "# id ox oy oz dx dy dz\n#1 0 0 5.5 0 0 -1\n#2 3 0 5 0 0 -1\n",
             ",0,1,2,3,4,5\n0,0,0,5.5,0,0,-1\n1,3,0,5,0,0,-1\n",
             ",origin,direction\n0,\"[0, 0, 5.5]\",[ 0.  0. -1.]\n1,\"(3, 0, 5)\",\"(0, 0, -1)\"\n",
             "x,y,x0 (mm),y0 (mm),z0 (mm),dx,dy,dz\n7,7,0,0,5.5,0,0,-1\n7,7,3,0,5,0,0,-1\n",
             "x,y,ox,oy,oz,dx,dy,dz\n7,7,0,0,5.5,0,0,-1\n7,7,3,0,5,0,0,-1\n",
             "x,y,z,x.1,y.1,z.1\nm,m,m,,,\n0,0,5.5,0,0,-1\n3,0,5,0,0,-1\n",
         }) {
        const Outcome outcome = cast_list(rays);
        EXPECT_EQ(outcome.output + outcome.errors, two_answers) << rays;
    }
}

TEST(RayList, ReadsEndPointsWhereTheHeadingNamesThem) {
    // As directions, the first would miss and the second would hit.
    const std::string rows = "\n0,0,5.5,0,0,0.5\n0,0,-5,0,0,-3\n";
    for (const std::string heading :
         {"x0,y0,z0,x1,y1,z1", "X1,Y1,Z1,X2,Y2,Z2", "p0.x,p0.y,p0.z,p1.x,p1.y,p1.z", "sx,sy,sz,ex,ey,ez",
          "Start X,Start Y,Start Z,End X,End Y,End Z", "x_from,y_from,z_from,x_to,y_to,z_to",
          "# x0 y0 z0 x1 y1 z1", "# x0 [m] y0 [m] z0 [m] x1 [m] y1 [m] z1 [m]",
          "# columns: start x y z end x y z", "start,,,end,,\nx,y,z,x,y,z", "start,,,end,,", "start,end"}) {
        const Outcome outcome = cast_list(heading + rows);
        EXPECT_EQ(outcome.output + outcome.errors, two_answers) << heading;
    }
    EXPECT_EQ(cast_list("x0,y0,z0,x1,y1,z1\n0,0,5,0,0,2\n").output, "no hit\n");
}

TEST(RayList, RefusesWhatItCannotBeSureOf) {
    EXPECT_TRUE(is_refusal(cast_list("a,b,c,d,e,f\n" + two_rays), {"line 2", "a,b,c,d,e,f", "not known"}));
    EXPECT_TRUE(is_refusal(cast_list("# u0 v0 w0 u1 v1 w1\n" + two_rays), {"line 2", "not known"}));
    EXPECT_TRUE(
        is_refusal(cast_list("# from x0 y0 z0 along x1 y1 z1\n" + two_rays), {"line 2", "names columns"}));
    EXPECT_TRUE(is_refusal(cast_list("camera,,,hit,,\nx,y,z,x,y,z\n" + two_rays), {"line 3", "not known"}));
    EXPECT_TRUE(is_refusal(cast_list("0,1,2,3,4,5\n" + two_rays), {"line 1", "pandas"}));
    EXPECT_TRUE(is_refusal(cast_list("#1 0 0 5 0 0 -1\n"), {"line 1", "has 7"}));
    const std::string heading = "id,ox,oy,oz,dx,dy,dz\n";
    EXPECT_TRUE(is_refusal(cast_list(heading + "first,,,,,,\nb,0,0,5,0,0,-1\n"), {"line 2", "missing"}));
    EXPECT_TRUE(
        is_refusal(cast_list(heading + "1,0,0,5,0,0,-1\n#2,0,0,5,0,0,-1\n"), {"line 3", "ids or comments"}));
    EXPECT_EQ(cast_list("0,3,5,4,6,1\n" + two_rays).output, "no hit\n" + two_answers);
}

TEST(RayList, SaysThatARayHasNoLengthAndGoesOn) {
    EXPECT_EQ(cast_list("0 0 5 0 0 0\n" + two_rays).output, "no hit: the ray has no length\n" + two_answers);
    const Outcome outcome = cast_list("x0,y0,z0,x1,y1,z1\n0,0,1,0,0,1\n", "--json");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(json_has(outcome.output, R"("hit": false, "reason": "zero_length")"));
    EXPECT_TRUE(Desk{ball}.answers("pick --at -1,0", R"("hit": false, "reason": "outside_viewport")"));
}

} // namespace
} // namespace raypick::test
