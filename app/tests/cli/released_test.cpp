// The scene files that each release saved still open whole, and give the answers that they gave then.
#include "cli/command_checks.hpp"

#include <nlohmann/json.hpp>
#include <raypick/io.hpp>

namespace raypick::test {
namespace {

struct Release {
    std::string version;
    std::size_t answers;

    [[nodiscard]] std::filesystem::path folder() const {
        return RAYPICK_SOURCE_DIR "/engine/tests/released/" + version;
    }
};

const std::array<Release, 2> releases{{{"0.1", 31}, {"0.2", 9}}};

/// Parts of 3MF and STL files have taken the names that their files give them.
std::string with_new_names(std::string text) {
    for (const auto& [old_name, name] : {std::pair{R"("Object_1")", R"("Bracket")"},
                                         {R"("Object_2")", R"("Lid")"},
                                         {R"("Left")", R"("Left wheel")"},
                                         {R"("Left at 5.5, 0.5, 0")", R"("Left door")"}})
        text = replaced(text, old_name, name);
    return text;
}

void expect_released_answers(const Desk& desk, const Release& release) {
    std::ifstream rows{release.folder() / "answers.jsonl"};
    std::size_t count = 0;
    for (std::string text; std::getline(rows, text); ++count) {
        const nlohmann::json row = nlohmann::json::parse(text);
        const std::string line = row["query"].get<std::string>() + " " + row["file"].get<std::string>();
        const Outcome outcome = desk.run(line + " --json");
        const std::string members = with_new_names(row["answer"].dump());
        EXPECT_EQ(outcome.errors, "") << line;
        EXPECT_TRUE(json_has(outcome.output, members.substr(1, members.size() - 2))) << line;
    }
    EXPECT_EQ(count, release.answers);
}

TEST(ReleasedScenes, GiveTheirOldAnswers) {
    for (const Release& release : releases) {
        const Desk desk;
        std::filesystem::copy(release.folder() / "saved", desk.path());
        expect_released_answers(desk, release);
    }
}

TEST(ReleasedScenes, SurviveASave) {
    for (const Release& release : releases) {
        const Desk desk;
        std::filesystem::copy(release.folder() / "saved", desk.path());
        for (const auto& entry : std::filesystem::directory_iterator{release.folder() / "saved"}) {
            if (entry.path().extension() != ".json")
                continue;
            const std::filesystem::path file = desk.path() / entry.path().filename();
            const io::LoadedScene loaded = io::load_scene(file);
            EXPECT_EQ(loaded.warnings, io::Warnings{}) << file;
            const std::string before = with_new_names(nlohmann::json::parse(bytes_of(file)).dump());
            io::write_document(loaded.document, file);
            // A save may add keys and renew paths, but every other value that the release wrote is still
            // there.
            const std::string after = nlohmann::json::parse(bytes_of(file)).dump();
            EXPECT_TRUE(json_has(after, before.substr(1, before.size() - 2), 0)) << file;
        }
        expect_released_answers(desk, release);
    }
}

} // namespace
} // namespace raypick::test
