#include "student.hpp"

#include "editor/lessons/transform.hpp"

namespace raypick::editor {
namespace {

TEST(TransformLesson, EachMistakeGoesWrongWhereTheEngineIsRight) {
    Student<TransformLesson> user;
    user.choose_failure(TransformLesson::world_ray);
    EXPECT_THAT(user.formulas(), testing::HasSubstr("[wrong:misses]"));
    EXPECT_EQ(user.picker().segment().hit.value().object, user.id("box P"));

    user.choose_failure(TransformLesson::own_units);
    EXPECT_THAT(user.formulas(), testing::HasSubstr("picks [P], [wrong:the farther hit]"));
    EXPECT_EQ(user.picker().segment().hit.value().object, user.id("box Q"));

    user.choose_failure(TransformLesson::last_hit);
    EXPECT_THAT(user.formulas(), testing::HasSubstr("picks [Q], [wrong:the farther hit]"));
    EXPECT_EQ(user.picker().segment().hit.value().object, user.id("box P"));
}

} // namespace
} // namespace raypick::editor
