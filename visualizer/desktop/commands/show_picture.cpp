#include "visualizer/desktop/commands/show_picture.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>
#include <stdexcept>

#include "visualizer/desktop/commands/typed_values.hpp"
#include "visualizer/desktop/window/offscreen.hpp"
#include "visualizer/layout/stage.hpp"
#include "visualizer/playback/saving.hpp"
#include "visualizer/text/numbers.hpp"
#include "visualizer/text/screen_words.hpp"

namespace highwater::commands {
namespace {

constexpr float narration_height = 56;

struct Size {
    int width = 0;
    int height = 0;
};

Size parse_size(const std::string& text) {
    constexpr int least = 200;
    constexpr int most = 8192;
    std::istringstream in(plain_letters(text));
    Size size;
    char cross = 0;
    in >> size.width >> cross >> size.height;
    if (!in || !in.eof() || (cross != 'x' && cross != '*') ||
        std::min(size.width, size.height) < least || std::max(size.width, size.height) > most) {
        throw std::runtime_error(words::bad_size(text, least, most));
    }
    return size;
}

class Camera {
public:
    Camera(screens::App& app, const ShowOptions& options, Size size)
        : app_(app), stage_only_(options.stage_only), offscreen_(size.width, size.height) {
        const layout::Point pixels{static_cast<float>(size.width), static_cast<float>(size.height)};
        app.settings().theme = options.light ? layout::Theme::light : layout::Theme::dark;
        scale_ = app.scale_for(pixels, 1);
        settle();
        if (!options.parts.empty()) {
            text::Parts parts;
            for (const std::string& id : options.parts) {
                parts.insert(text::part_called(id).value());
            }
            app.theatre().stages().set_parts(parts);
        }
        if (options.stage_only) {
            const layout::Point margins{2 * layout::gutter, 3 * layout::gutter + narration_height};
            const layout::Point needed = least_stage() + margins;
            const float most = std::min(pixels.x / needed.x, pixels.y / needed.y);
            scale_ = std::min(std::max(std::floor(most), 1.F), most);
        }
    }

    void pass(double seconds) {
        offscreen_.draw(scale_, app_.settings().theme, seconds, [this](widgets::Ui& ui) {
            stage_only_&& settled_ ? draw_stage(ui) : app_.draw(ui);
        });
    }

    /// A frame asks for the run, the next shows it, and a third scrolls to what is new.
    void settle() {
        for (int frame = 0; frame < 3; ++frame) {
            pass(0);
        }
        settled_ = true;
    }

    [[nodiscard]] desktop::Picture picture() const { return offscreen_.picture(); }

private:
    [[nodiscard]] layout::Point least_stage() const {
        const playback::Player& player = app_.theatre().player();
        const float height = layout::least_height_of(app_.theatre().stages().parts(player),
                                                     player.run(), layout::smallest_stage.x);
        return {layout::smallest_stage.x, std::max(height, layout::smallest_stage.y)};
    }

    void draw_stage(widgets::Ui& ui) {
        layout::Rect area = ui.screen().inset(layout::gutter, layout::gutter);
        const layout::Rect narration = area.cut_bottom(narration_height, layout::gutter);
        app_.theatre().stages().draw(ui, area, app_.theatre().player());
        ui.panel(narration);
        panels::draw_narration(ui, narration.inset(14, 4), app_.theatre().player());
    }

    screens::App& app_;
    bool stage_only_;
    bool settled_ = false;
    float scale_ = 1;
    desktop::Offscreen offscreen_;
};

/// Those that are enough to follow the bytes by.
bool is_main_event(const playback::Player& player, std::size_t position) {
    using enum trace::EventKind;
    constexpr std::array kinds{pending_changed,  unwritable_changed, write_loop_began, socket_sent,
                               socket_sent_file, peer_read,          wait_began,       signal_sent};
    const trace::Event* event = player.run().event_at(player.position_in(0, position));
    return event != nullptr && std::ranges::count(kinds, event->kind) > 0;
}

playback::Positions stops_until(const playback::Player& player, std::size_t until, bool only_main) {
    playback::Positions stops;
    for (std::size_t position = player.position(); position != until;) {
        position < until ? ++position : --position;
        if (!only_main || position == until || is_main_event(player, position)) {
            stops.push_back(position);
        }
    }
    return stops;
}

std::string film(Camera& camera, playback::Player& player, const playback::Positions& stops,
                 std::optional<double> seconds) {
    constexpr int frames_in_a_move = 6;
    constexpr int move_milliseconds = 70;
    constexpr int pause_milliseconds = 700;
    // There is one more pause at the start, and three at the end.
    const auto moves = static_cast<double>(stops.size());
    const double usual =
        moves * (frames_in_a_move - 1) * move_milliseconds + (moves + 4) * pause_milliseconds;
    const auto timed = [share = seconds ? *seconds * 1000 / usual : 1](int milliseconds) {
        return static_cast<int>(std::lround(milliseconds * share));
    };
    desktop::Animation animation;
    animation.add(camera.picture(), timed(pause_milliseconds));
    for (const std::size_t stop : stops) {
        player.seek(stop);
        for (int frame = 1; frame <= frames_in_a_move; ++frame) {
            camera.pass(move_milliseconds / 1000.0);
            animation.add(camera.picture(),
                          timed(frame < frames_in_a_move ? move_milliseconds : pause_milliseconds));
        }
    }
    animation.add(camera.picture(), timed(3 * pause_milliseconds));
    return animation.encode();
}

}  // namespace

void save_picture(screens::App& app, const ShowOptions& options) {
    constexpr std::size_t longest_film = 200;
    Camera camera(app, options, parse_size(options.size));
    if (const std::string& problem = app.tabs().current().problem(); !problem.empty()) {
        throw std::runtime_error(problem);
    }
    if (options.diagnose) {
        playback::save_file(options.png, desktop::encode_png(camera.picture()));
        return;
    }
    playback::Player& player = app.theatre().player();
    const auto within_run = [&](std::string_view flag, std::size_t event) {
        if (event > player.length()) {
            throw std::runtime_error(words::no_such_event(flag, event, player.length()));
        }
        player.set_horizon(std::nullopt);
        return event;
    };
    if (options.at) {
        player.seek(within_run("--at", *options.at));
    } else if (!app.tabs().shows<screens::LessonScreen>() && !options.until) {
        player.seek(player.length());
    }
    camera.settle();
    if (!options.until) {
        playback::save_file(options.png, desktop::encode_png(camera.picture()));
        return;
    }
    const std::size_t until = within_run("--until", *options.until);
    const playback::Positions stops = stops_until(player, until, options.seconds.has_value());
    if (stops.size() > longest_film) {
        throw std::runtime_error(words::film_too_long(until, longest_film));
    }
    playback::save_file(options.png, film(camera, player, stops, options.seconds));
}

}  // namespace highwater::commands
