#include "visualizer/text/live_report.hpp"

#include <fmt/core.h>

#include <cmath>

#include "visualizer/text/numbers.hpp"

namespace highwater::text {
namespace {

constexpr std::string_view figures_layout = "{:>12} {:>11} {:>13} {:>13}";

}  // namespace

std::string live_introduction(const live::Settings& settings, ByteCount memory_cap) {
    const std::string reader = settings.read_rate == 0
                                   ? "reads nothing"
                                   : "takes " + bytes(settings.read_rate) + " a second";
    const std::string manners = settings.respect_writability
                                    ? "It waits while the channel is unwritable."
                                    : "It ignores writability, and is stopped at " +
                                          grouped(memory_cap) + " pending bytes.";
    return fmt::format(
        "A producer {} the event loop offers {} a second, in messages of {}.\n{}\n"
        "The reader, over real TCP on loopback, {}.\n"
        "The marks are {} and {}, and SO_SNDBUF is {}.\n\n",
        settings.on_loop ? "on" : "off", bytes(settings.write_rate), grouped(settings.message_size),
        manners, reader, grouped(settings.water_marks.low), grouped(settings.water_marks.high),
        grouped(settings.send_buffer_size));
}

std::string live_conclusion(const live::Settings& settings, const live::Status& last) {
    std::string text = fmt::format(
        "\nThe producer wrote {} and the reader read {}. The channel turned unwritable {}.\n",
        bytes(last.written), grouped(last.read), counted(last.times_unwritable, "time"));
    if (last.at_memory_cap) {
        text += fmt::format(
            "Stopped at the memory cap, with {} pending against a high mark of {}.\n"
            "The mark is only advice: Netty refuses no write. What the socket cannot take stays "
            "in\n"
            "the outbound buffer, and a real program would grow until it ran out of memory.\n",
            bytes(last.pending), grouped(settings.water_marks.high));
    }
    return text;
}

std::string live_saved(const std::string& path, std::int64_t saved, std::int64_t all) {
    const std::string part = saved < all ? "the first " + grouped(saved) + " of " : "";
    return fmt::format("Saved {}{} in {}.\n", part, counted(all, "event"), printable(path));
}

std::string LiveTable::heading() const {
    const std::string figures =
        fmt::format(figures_layout, "pending", "in kernel", "written/s", "read/s");
    return terminal_.styled(Style::bold, "seconds" + figures + "  channel") + "\n";
}

std::string LiveTable::row(double seconds, const live::Status& status, bool is_last) {
    while (last_second_.size() > 1 && last_second_[1].seconds <= seconds - 1) {
        last_second_.pop_front();
    }
    const Sample then = last_second_.front();
    last_second_.push_back({seconds, status});
    const auto rate = [&](ByteCount moved) {
        return grouped(std::lround(static_cast<double>(moved) / (seconds - then.seconds)));
    };
    const std::string figures = fmt::format(
        figures_layout, grouped(status.pending), grouped(status.held),
        rate(status.written - then.status.written), rate(status.read - then.status.read));

    // A change of writability is the news that matters, so it waits less for its row.
    const bool has_flipped = status.writable != printed_.status.writable;
    const bool is_due = seconds - printed_.seconds >= (has_flipped ? 0.05 : 0.25);
    if (!is_last && !(is_due && (has_flipped || figures != printed_figures_))) {
        return "";
    }
    printed_ = {seconds, status};
    printed_figures_ = figures;
    return fmt::format("{:7.2f}{}  {}\n", seconds, figures,
                       status.writable ? terminal_.styled(Style::green, "writable")
                                       : terminal_.styled(Style::red, "unwritable"));
}

}  // namespace highwater::text
