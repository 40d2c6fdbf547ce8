#include "visualizer/text/live_report.hpp"

#include <fmt/core.h>

#include <cmath>

#include "visualizer/text/numbers.hpp"
#include "visualizer/text/stage_words.hpp"

namespace highwater::text {
namespace {

constexpr std::string_view figures_layout = "{:>12} {:>11} {:>13} {:>13}";

}  // namespace

std::string live_introduction(const live::Settings& settings, ByteCount memory_cap) {
    using Offer = Sentence<"rate", "size">;
    constexpr Offer on_loop =
        "A producer on the event loop offers {rate:byte|bytes} a second, in messages of {size:,}.";
    constexpr Offer off_loop =
        "A producer off the event loop offers {rate:byte|bytes} a second, in messages of {size:,}.";
    constexpr Sentence<"cap"> waits = "It waits while the channel is unwritable.";
    constexpr Sentence<"cap"> ignores =
        "It ignores writability, and is stopped at {cap:,} pending bytes.";
    constexpr Sentence<"rate"> stalls = "The reader, over real TCP on loopback, reads nothing.";
    constexpr Sentence<"rate"> reads =
        "The reader, over real TCP on loopback, takes {rate:byte|bytes} a second.";
    return fmt::format(
        "{}\n{}\n{}\n{}\n\n",
        (settings.on_loop ? on_loop : off_loop)(settings.write_rate, settings.message_size),
        (settings.respect_writability ? waits : ignores)(memory_cap),
        (settings.read_rate == 0 ? stalls : reads)(settings.read_rate),
        say<"low", "high", "size">("The marks are {low:,} and {high:,}, and SO_SNDBUF is {size:,}.",
                                   settings.water_marks.low, settings.water_marks.high,
                                   settings.send_buffer_size));
}

std::string live_conclusion(const live::Settings& settings, const live::Status& last) {
    std::string text = say<"written", "read", "times">(
        "\nThe producer wrote {written:byte|bytes} and the reader read {read:,}. The channel "
        "turned unwritable {times:time|times}.\n",
        last.written, last.read, last.times_unwritable);
    if (last.at_memory_cap) {
        text += say<"pending", "mark">(
            "Stopped at the memory cap, with {pending:byte|bytes} pending against a high mark of "
            "{mark:,}.\nThe mark is only advice: Netty refuses no write. What the socket cannot "
            "take stays in\nthe outbound buffer, and a real program would grow until it ran out of "
            "memory.\n",
            last.pending, settings.water_marks.high);
    }
    return text;
}

std::string live_saved(const std::string& path, std::int64_t saved, std::int64_t all) {
    using Saved = Sentence<"saved", "all", "file">;
    constexpr Saved part = "Saved the first {saved:,} of {all:event|events} in {file}.\n";
    constexpr Saved whole = "Saved {all:event|events} in {file}.\n";
    return (saved < all ? part : whole)(saved, all, printable(path));
}

std::string LiveTable::heading() const {
    const std::string figures = fmt::format(figures_layout, say("pending"), say("in kernel"),
                                            say("written/s"), say("read/s"));
    return terminal_.styled(Style::bold, say("seconds") + figures + "  " + say("channel")) + "\n";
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
                       status.writable ? terminal_.styled(Style::green, words::writable)
                                       : terminal_.styled(Style::red, words::unwritable));
}

}  // namespace highwater::text
