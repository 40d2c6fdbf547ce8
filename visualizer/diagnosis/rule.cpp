#include "visualizer/diagnosis/rule.hpp"

#include <array>

namespace highwater::diagnosis {

bool ChannelCase::is_at_rest() const {
    return run.end.executor(channel.loop).asleep && last().task_count == 0 &&
           !channel.is_being_written;
}

std::string weight_of(const trace::Load& load) {
    const std::string bytes = text::amount_of_bytes(load.bytes);
    return load.unweighed > 0 ? words::report::at_least(bytes) : bytes;
}

std::string in_words(const trace::Load& load) {
    return load.unweighed >= load.messages ? words::report::unweighed_load(load.messages)
                                           : words::report::load(load.messages, weight_of(load));
}

std::vector<Evidence> evidence_of(const Reading& reading, std::vector<Evidence> first) {
    namespace said = words::report;
    std::vector<Evidence> evidence = std::move(first);
    const std::array loads{reading.tasks, reading.handlers, reading.unflushed, reading.flushed};
    for (std::size_t place = 0; place < loads.size(); ++place) {
        // An entry stays in the list for a moment after its last byte has gone.
        const trace::Load& load = loads.at(place);
        if (load.messages > 0 &&
            (load.bytes > 0 || place != static_cast<std::size_t>(trace::Place::flushed))) {
            evidence.push_back({said::load_labels.at(place), in_words(load)});
        }
    }
    if (reading.high_mark > 0 && reading.is_far_above_mark(reading.pending)) {
        evidence.push_back(
            {said::pending,
             said::times_the_mark(reading.pending, reading.pending / reading.high_mark)});
    } else if (reading.pending >= 0) {
        evidence.push_back({said::pending, text::grouped(reading.pending)});
    }
    if (reading.high_mark >= 0) {
        const auto& marks = !reading.writable   ? said::both_marks
                            : *reading.writable ? said::marks_writable
                                                : said::marks_unwritable;
        evidence.push_back({said::marks, marks(reading.low_mark, reading.high_mark)});
    }
    return evidence;
}

}  // namespace highwater::diagnosis
