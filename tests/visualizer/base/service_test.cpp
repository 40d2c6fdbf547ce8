// The viewer on a platform that has no disk to write to, no second thread and no compiler.
#include <gmock/gmock.h>

#include <map>
#include <sstream>

#include "lessons/support/course_under_test.hpp"
#include "visualizer/base/jobs.hpp"
#include "visualizer/course/checker.hpp"
#include "visualizer/support/sitting.hpp"

namespace highwater::test {
namespace {

/// What is written stays in memory. The lessons are read from the storage beneath.
class MemoryStorage final : public Storage {
public:
    FileStatus status(const Path& file) override {
        return files.contains(file) ? FileStatus{FileStatus::Kind::file, true, files[file].size()}
                                    : beneath_.status(file);
    }
    std::string read(const Path& file) override {
        return files.contains(file) ? files[file] : beneath_.read(file);
    }
    void write(const Path& file, const Contents& contents) override {
        std::ostringstream out;
        contents(out);
        files[file] = out.str();
    }
    void save(const std::string& file, const Contents& contents) override { write(file, contents); }
    void remove(const Path& file) override { files.erase(file); }
    void settle(const Path& /*folder*/) override {}
    std::shared_ptr<void> lock(const Path& /*folder*/) override { return nullptr; }

    std::vector<Path> list(const Path& folder, std::error_code& error) override {
        return beneath_.list(folder, error);
    }
    Path resolve(const Path& file) override { return beneath_.resolve(file); }
    Path current_folder() override { return beneath_.current_folder(); }
    std::unique_ptr<Input> open(const std::string& file) override { return beneath_.open(file); }
    std::span<const BuiltInFile> built_in() override { return beneath_.built_in(); }

    std::map<Path, std::string> files;

private:
    Storage& beneath_ = use<Storage>();
};

struct JobsAtOnce final : Jobs {
    struct Done final : Running {
        [[nodiscard]] bool is_done() const override { return true; }
    };

    std::unique_ptr<Running> start(std::function<void()> work) override {
        ++started;
        work();
        return std::make_unique<Done>();
    }

    int started = 0;
};

struct NoCompiler final : course::Checker {
    course::CheckResult check(const course::Installation& /*installation*/,
                              const course::Lesson& lesson, const course::Workspace& /*workspace*/,
                              const course::CheckControl& /*control*/) override {
        return {.message = "Nothing here compiles " + lesson.exercise.file_name};
    }
};

TEST(AnotherPlatform, ALessonIsReadCheckedAndRemembered) {
    Provided<Storage, MemoryStorage> storage;
    Provided<Jobs, JobsAtOnce> jobs;
    const Provided<course::Checker, NoCompiler> checker;
    Sitting sitting;
    const std::size_t pages = course::lesson_numbered(1).chapter.pages.size();

    sitting.app().tabs().open<screens::LessonScreen>().open("1", pages - 2);
    sitting.settle();
    sitting.press("PageDown");
    sitting.press("c");
    sitting.wait_for("Nothing here compiles reply.cpp");
    sitting.press("Ctrl+T");
    sitting.restart();

    EXPECT_THAT(sitting.text(), testing::HasSubstr("page " + std::to_string(pages - 1) + " of"));
    EXPECT_EQ(sitting.app().settings().theme, layout::Theme::light);
    EXPECT_GT(sitting.player().length(), 0U);
    EXPECT_GT(jobs.implementation.started, 1);
    EXPECT_THAT(storage.implementation.files, testing::SizeIs(testing::Ge(3)));
    EXPECT_TRUE(std::filesystem::is_empty(sitting.path("")));
}

}  // namespace
}  // namespace highwater::test
