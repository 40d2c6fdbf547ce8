// An exercise that can be done in C++ or in Java. None of this needs a JDK.
#include <gmock/gmock.h>

#include "lessons/support/course_under_test.hpp"
#include "visualizer/base/storage.hpp"
#include "visualizer/base/user_error.hpp"
#include "visualizer/course/classroom.hpp"
#include "visualizer/course/progress_file.hpp"
#include "visualizer/desktop/system/disk.hpp"

namespace highwater::course {
namespace {

class Languages : public testing::Test {
protected:
    desktop::TemporaryFolder folder;
    Classroom room{built_installation(), all_lessons(), Workspace(folder.path())};
    Lesson in_java = room.lesson("9", true);
};

TEST_F(Languages, PartTwoIsInJavaAndPartOneSaysThatItIsNot) {
    for (const Lesson& lesson : room.lessons) {
        EXPECT_EQ(lesson.offers(Language::java), lesson.number >= 9) << lesson.name;
        EXPECT_EQ(lesson.offers(Language::cpp), lesson.number != 19) << lesson.name;
    }
    EXPECT_THAT([&] { std::ignore = room.lesson("3", true); },
                testing::ThrowsMessage<UserError>(testing::HasSubstr("begin with lesson 9")));
    EXPECT_EQ(room.lesson("", true).arguments_for("check"), "check 9 --java");
    EXPECT_EQ(room.lesson("9", false).arguments_for("check"), "check 9");
}

TEST_F(Languages, TheJavaWorkspaceIsAProjectWithOneFileForEachClass) {
    const std::filesystem::path file = room.workspace.prepare(in_java, room.installation).file;
    EXPECT_EQ(file, room.workspace.java_project() / "src/lesson09/Export.java");
    const std::filesystem::path pom = room.workspace.java_project() / "pom.xml";
    EXPECT_THAT(read_file(pom), testing::HasSubstr("<groupId>io.netty</groupId>"));
    EXPECT_THAT(read_file(file.parent_path() / "Rows.java"), testing::HasSubstr("interface Rows"));

    write_atomically(pom, "my own");
    write_atomically(file, "mine");
    room.workspace.prepare(in_java, room.installation);
    EXPECT_EQ(read_file(pom), "my own");
    EXPECT_EQ(room.workspace.reset(in_java).value().filename(), "Export.java.backup");
}

TEST_F(Languages, AChoiceHoldsForTheLessonsAfterItAndIsSaved) {
    Progress progress;
    progress.lessons[room.lesson("10").name].language = Language::java;
    progress.lessons[room.lesson("12").name].language = Language::cpp;
    progress.lessons[room.lesson("11").name].passed = true;
    EXPECT_EQ(std::get<Progress>(progress_file::parse(progress_file::print(progress))), progress);
    EXPECT_EQ(progress.language_for(room.lesson("9")), Language::cpp);
    EXPECT_EQ(progress.language_for(room.lesson("11")), Language::java);
    EXPECT_EQ(progress.language_for(room.lesson("13")), Language::cpp);
}

TEST_F(Languages, WhoeverWritesOnlyJavaIsNotSentBackToPartOne) {
    Progress progress;
    progress.lessons[in_java.name] = {.passed = true, .language = Language::java};
    EXPECT_EQ(first_unfinished(room.lessons, progress).number, 10);
    progress.lessons[room.lesson("2").name].tests_total = 5;
    EXPECT_EQ(first_unfinished(room.lessons, progress).number, 1);
}

TEST_F(Languages, WhoeverFinishedTheFirstSixteenGoesOnAtSeventeen) {
    Progress progress;
    EXPECT_EQ(first_unfinished(room.lessons, progress).number, 1);
    for (int number = 1; number <= 16; ++number) {
        progress.lessons[room.lesson(std::to_string(number)).name].passed = true;
    }
    EXPECT_EQ(first_unfinished(room.lessons, progress).number, 17);
}

}  // namespace
}  // namespace highwater::course
