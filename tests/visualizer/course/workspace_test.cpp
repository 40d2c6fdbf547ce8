#include "visualizer/course/workspace.hpp"

#include <gmock/gmock.h>

#include <thread>

#include "visualizer/base/storage.hpp"
#include "visualizer/base/user_error.hpp"
#include "visualizer/desktop/system/disk.hpp"

namespace highwater::course {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class WorkspaceTest : public testing::Test {
protected:
    WorkspaceTest() { write_atomically(lesson.exercise.starter, "starter"); }

    WorkingCopy prepare() const { return workspace.prepare(lesson, {.compiler = "g++"}); }

    void pass() const {
        workspace.update_progress(lesson, [](LessonProgress& progress) { progress.passed = true; });
    }

    desktop::TemporaryFolder temporary;
    Workspace workspace{temporary.path() / "my \"work\" space"};
    Lesson lesson{.name = "02-list",
                  .exercise = {.file_name = "list.cpp",
                               .replaces = "core/list.cpp",
                               .starter = temporary.path() / "starter.cpp"}};
    fs::path file = workspace.file_of(lesson);
    fs::path progress_file = workspace.folder() / "progress.json";
};

TEST_F(WorkspaceTest, ReadingProgressCreatesNothing) {
    EXPECT_EQ(workspace.load_progress().warning, "");
    EXPECT_FALSE(fs::exists(workspace.folder()));
}

TEST_F(WorkspaceTest, TheStarterIsCopiedOnceAndEditorsAreTold) {
    EXPECT_TRUE(prepare().created);
    EXPECT_EQ(read_file(file), "starter");
    write_atomically(file, "");
    EXPECT_FALSE(prepare().created);
    EXPECT_EQ(read_file(file), "");
    EXPECT_THAT(read_file(workspace.folder() / "compile_commands.json"),
                HasSubstr(R"(my \"work\" space/02-list/list.cpp")"));
}

TEST_F(WorkspaceTest, AChangedStarterIsOfferedBesideTheLearnersFile) {
    prepare();
    write_atomically(file, "mine");
    write_atomically(lesson.exercise.starter, "second");
    const fs::path offer = prepare().newer_starter.value();
    EXPECT_EQ(read_file(offer), "second");
    EXPECT_EQ(prepare().newer_starter, offer);

    write_atomically(offer, "mine too");
    write_atomically(lesson.exercise.starter, "third");
    EXPECT_EQ(read_file(prepare().newer_starter.value()), "third");
    EXPECT_EQ(read_file(offer), "mine too");
    EXPECT_EQ(read_file(file), "mine");
}

TEST_F(WorkspaceTest, EveryResetKeepsItsOwnBackup) {
    prepare();
    EXPECT_EQ(workspace.reset(lesson), std::nullopt);
    write_atomically(file, "first try");
    const fs::path first = workspace.reset(lesson).value();
    write_atomically(file, "other try");
    const fs::path second = workspace.reset(lesson).value();
    EXPECT_EQ(read_file(first), "first try");
    EXPECT_EQ(read_file(second), "other try");
    EXPECT_EQ(read_file(file), "starter");
}

TEST_F(WorkspaceTest, ALinkThatLeadsNowhereIsNotReplaced) {
    fs::create_directories(file.parent_path());
    fs::create_symlink("unmounted/list.cpp", file);
    EXPECT_FALSE(prepare().created);
    EXPECT_THROW(workspace.reset(lesson), UserError);
    EXPECT_TRUE(fs::is_symlink(file));
}

TEST_F(WorkspaceTest, ProgressComesBackAsItWasSaved) {
    const LessonProgress saved{true, 3, 5, 2, true, "A page", {{"A page", "1,096"}}};
    workspace.update_progress(lesson, [&](LessonProgress& progress) { progress = saved; });
    EXPECT_EQ(workspace.load_progress().progress.of(lesson), saved);
    EXPECT_THAT(read_file(progress_file), HasSubstr(R"("version": 2)"));
}

TEST_F(WorkspaceTest, UpdatesFromSeveralThreadsAreAllKept) {
    const auto add_ten = [this] {
        for (int round = 0; round < 10; ++round) {
            workspace.update_progress(lesson, [](auto& progress) { ++progress.hints_shown; });
        }
    };
    std::thread other(add_ten);
    add_ten();
    other.join();
    EXPECT_EQ(workspace.load_progress().progress.of(lesson).hints_shown, 20U);
}

TEST_F(WorkspaceTest, DamagedProgressIsSetAside) {
    for (const std::string damaged :
         {R"({"format": "highwater-pro)", "", "[]",
          R"({"format":"highwater-progress","version":1,"lessons":{"a":{"passed":"x"}}})",
          R"({"format":"highwater-progress","version":1,"lessons":{"a":{"hints_shown":-1}}})",
          R"({"format":"highwater-progress","version":1,"lessons":{"a":{"tests_total":1e300}}})"}) {
        write_atomically(progress_file, damaged);
        EXPECT_THAT(workspace.load_progress().warning, HasSubstr("is damaged"));
        pass();
        EXPECT_TRUE(workspace.load_progress().progress.of(lesson).passed);
        const fs::path kept = workspace.folder() / "progress.damaged.json";
        EXPECT_EQ(read_file(kept), damaged);
        fs::remove(kept);
    }
}

TEST_F(WorkspaceTest, ProgressStartsAfreshOnlyIfItsSpareCopyIsDamagedToo) {
    pass();
    write_atomically(progress_file, "");
    EXPECT_TRUE(workspace.load_progress().progress.of(lesson).passed);
    write_atomically(workspace.folder() / ".spare-progress.json", "");
    EXPECT_THAT(workspace.load_progress().warning, HasSubstr("starts afresh"));
}

TEST_F(WorkspaceTest, DeletingTheProgressFileStartsAfresh) {
    pass();
    fs::remove(progress_file);
    EXPECT_EQ(workspace.load_progress().progress, Progress{});
}

TEST_F(WorkspaceTest, APageTitleThatIsNotUtf8IsSavedAllTheSame) {
    workspace.update_progress(lesson, [](LessonProgress& progress) { progress.page = "caf\xE9"; });
    EXPECT_EQ(workspace.load_progress().progress.of(lesson).page, "caf\xEF\xBF\xBD");
}

TEST_F(WorkspaceTest, ProgressFromANewerVersionIsLeftAlone) {
    const std::string newer = R"({"format": "highwater-progress", "version": 3})";
    write_atomically(progress_file, newer);
    EXPECT_THAT(workspace.load_progress().warning, HasSubstr("newer highwater"));
    EXPECT_THROW(pass(), UserError);
    EXPECT_EQ(read_file(progress_file), newer);
}

TEST_F(WorkspaceTest, AFileInPlaceOfTheFolderGetsAClearError) {
    write_atomically(workspace.folder(), "a file");
    EXPECT_THAT([&] { prepare(); },
                testing::ThrowsMessage<UserError>(HasSubstr("Cannot create the folder")));
}

TEST_F(WorkspaceTest, ASolutionStaysFoldedUntilItIsEarned) {
    const std::vector lessons{lesson};
    EXPECT_EQ(lesson_given_away_by("core/list.cpp", lessons, {}), lessons.data());
    EXPECT_EQ(lesson_given_away_by("core/other.cpp", lessons, {}), nullptr);
    pass();
    EXPECT_EQ(lesson_given_away_by("core/list.cpp", lessons, workspace.load_progress().progress),
              nullptr);
}

}  // namespace
}  // namespace highwater::course
