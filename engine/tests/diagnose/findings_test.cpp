// What a diagnosis finds, before it is put into words.
#include "diagnose/their_code.hpp"
#include "diagnose/verdict.hpp"
#include "diagnose/wording/wording.hpp"

#include <glm/matrix.hpp>

namespace raypick::test {
namespace {

class DiagnoseFindings : public testing::Test {
protected:
    template <typename Kind>
    [[nodiscard]] static Kind attribution_of(const Evidence& evidence) {
        return std::get<Kind>(std::get<detail::WrongRays>(detail::examine(evidence).verdict).attribution);
    }

    TheirProgram program{.offset = {0, 0}, .starts_at_eye = true};
    std::vector<WindowPoint> clicks{{1009, 156}, {263, 407}, {812, 650}};
};

TEST_F(DiagnoseFindings, RightRaysComeWithRemarksOnTheInputInOrder) {
    Evidence evidence = program.evidence({{-5, 100}});
    std::get<CameraMatrices>(evidence.camera).view = glm::transpose(program.view());
    evidence.samples.front().origin.reset();
    const detail::Findings findings = detail::examine(evidence);
    EXPECT_TRUE(std::holds_alternative<detail::AllRight>(findings.verdict));
    std::vector<detail::Remark> remarks;
    remarks.reserve(findings.notes.size());
    for (const detail::Note& note : findings.notes)
        remarks.push_back(std::get<detail::Remark>(note));
    using enum detail::Remark;
    EXPECT_EQ(remarks, (std::vector{view_transposed, cursor_outside, origin_unchecked}));
}

TEST_F(DiagnoseFindings, ANamedMistakeComesWithItsNumber) {
    program.mistakes = {Mistake::pixel_scale};
    program.scale_slip = 1.25F;
    const auto named = attribution_of<detail::Named>(program.evidence(clicks));
    EXPECT_EQ(named.hypothesis.causes, program.mistakes);
    EXPECT_EQ(named.hypothesis.picker.scale_factor, 1.25);
}

TEST_F(DiagnoseFindings, AMirrorIsToldApartFromTheSlipBehindIt) {
    program.cursor_scale = {1, -1};
    program.cursor_shift = {0, 800};
    const detail::Reading reading = attribution_of<detail::Fitted>(program.evidence(clicks)).reading;
    EXPECT_EQ(reading.mirror, detail::Mirror::up_down);
    const auto shift = std::get<detail::ShiftedCursor>(reading.slip);
    EXPECT_NEAR(shift.by.y, -80, 0.05);
    EXPECT_EQ(shift.cause, detail::ShiftedCursor::Cause::needless_offset);
}

TEST_F(DiagnoseFindings, BackwardRaysAreReadOnceTurnedRound) {
    program.mistakes = {Mistake::reversed};
    program.cursor_scale = {1.6, 1.2};
    const auto reading = attribution_of<detail::Unexplained>(program.evidence(clicks)).pattern.value();
    EXPECT_EQ(reading.sense, detail::Sense::backward);
    EXPECT_NEAR(std::get<detail::OtherViewport>(reading.slip).theirs.size.width, 800, 0.5);
}

TEST_F(DiagnoseFindings, AReadingIsWordedWithNoEvidence) {
    const View view{Camera{}, {}};
    const auto plain = detail::reading_words({detail::ScaledCursor{1.5}}, view);
    EXPECT_TRUE(plain.text.starts_with("Your rays are right for a cursor that is multiplied by 1.5:"));
    EXPECT_EQ(plain.remedy, detail::Remedy::units);
    EXPECT_EQ(detail::reading_words({detail::ScaledCursor{1.5}, detail::Mirror::both}, view).remedy,
              detail::Remedy::ndc);
}

} // namespace
} // namespace raypick::test
