// Has highwater render the chapters' pictures. lessons/render-pictures builds and runs this.
#include <fmt/core.h>
#include <zlib.h>

#include <string>
#include <vector>

#include "lessons/support/course_under_test.hpp"
#include "lessons/support/figures.hpp"
#include "lessons/support/stack_page.hpp"
#include "visualizer/base/storage.hpp"
#include "visualizer/base/user_error.hpp"
#include "visualizer/course/moment.hpp"
#include "visualizer/course/workspace.hpp"
#include "visualizer/desktop/checker/process.hpp"
#include "visualizer/desktop/system/disk.hpp"

namespace highwater::course {
namespace {

void execute(const std::filesystem::path& folder, const std::vector<std::string>& arguments) {
    const feedback::Outcome outcome = desktop::run({.arguments = arguments, .folder = folder});
    if (!outcome.succeeded()) {
        throw UserError(arguments.front() + " failed. " + outcome.output);
    }
}

std::string big_endian(std::size_t number) {
    return {static_cast<char>(number >> 24), static_cast<char>(number >> 16),
            static_cast<char>(number >> 8), static_cast<char>(number)};
}

/// Adds a tEXt chunk before the chunk that ends the file.
std::string with_comment(std::string png, const std::string& comment) {
    constexpr std::size_t end_chunk_bytes = 12;
    const std::string data = std::string("Comment") + '\0' + comment;
    const std::string chunk = "tEXt" + data;
    const uLong crc = crc32_z(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size());
    return png.insert(png.size() - end_chunk_bytes,
                      big_endian(data.size()) + chunk + big_endian(crc));
}

/// A reader who has answered every prediction, and may see the solution, sees each page's end.
void finish(const Lesson& lesson, const Workspace& workspace) {
    (void)workspace.update_progress(lesson, [&](LessonProgress& progress) {
        progress.solution_shown = true;
        for (const Page& page : lesson.chapter.pages) {
            if (const auto& asked = page.prediction) {
                progress.answers[asked->id] = asked->choices.at(asked->right).id;
            }
        }
    });
}

/// `show` is the command that opens what the picture shows.
void save(std::vector<std::string> show, const std::filesystem::path& picture,
          const std::string& comment) {
    const desktop::TemporaryFolder scratch;
    const std::string full = scratch.path() / "full.png";
    const std::string small = scratch.path() / "small.png";
    show.insert(show.end(), {"--png", full, "--size", "900x540", "--stage-only"});
    execute(picture.parent_path(), show);
    execute(picture.parent_path(),
            {"pngquant", "--nofs", "--speed", "1", "--strip", "--output", small, full});
    write_atomically(picture, with_comment(read_file(small), comment));
    fmt::print("{}\n", picture.string());
}

void render(const std::string& program, const Lesson& lesson, std::size_t page,
            const std::string& picture) {
    const desktop::TemporaryFolder scratch;
    const Workspace workspace(scratch.path() / "workspace");
    finish(lesson, workspace);
    save({program, "show", lesson.name, "--page", std::to_string(page + 1), "--workspace",
          workspace.folder()},
         lesson.folder / picture, picture_comment(lesson, lesson.chapter.pages.at(page).stage));
}

void render_stack_page(const std::string& program) {
    const Stage stage = stack_page::stage();
    std::vector<std::string> show{program, "show", stage.run, "--at",
                                  std::to_string(locate(stage.to, stack_page::recording()))};
    for (const text::PartName& name : text::part_names) {
        if (stage.parts.contains(name.part)) {
            show.insert(show.end(), {"--parts", std::string(name.id)});
        }
    }
    save(show, stack_page::folder() / stack_page::picture, stack_page::comment());
}

void render_all(const std::string& program, const Lesson& lesson) {
    for (std::size_t page = 0; page < lesson.chapter.pages.size(); ++page) {
        for (const Block& block : lesson.chapter.pages[page].blocks) {
            if (block.kind == Block::Kind::picture) {
                render(program, lesson, page, block.file);
            }
        }
    }
}

}  // namespace
}  // namespace highwater::course

int main(int argc, char** argv) {
    using namespace highwater::course;
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    try {
        for (const Lesson& lesson : all_lessons()) {
            if (arguments.size() < 2 || find_lesson(all_lessons(), arguments[1]) == &lesson) {
                render_all(arguments.at(0), lesson);
            }
        }
        if (arguments.size() < 2 || arguments[1] == stack_page::name) {
            render_stack_page(arguments.at(0));
        }
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
}
