#include "visualizer/dump/heap_dump.hpp"

#include <stdexcept>
#include <vector>

#include "visualizer/dump/census.hpp"
#include "visualizer/dump/reader.hpp"
#include "visualizer/dump/testimony.hpp"
#include "visualizer/text/numbers.hpp"

namespace highwater::dump {
namespace {

/// Each follows one more reference from Netty's own objects. HTTP/2's queues need the most.
constexpr int most_readings = 40;

void expect_netty(const Classes& classes, const std::string& file, bool is_broken_off) {
    namespace said = words::dump;
    if (!classes.has_name_ending(".channel.ChannelOutboundBuffer")) {
        const bool is_netty_3 = classes.has_name_ending(".channel.ChannelSink");
        throw std::runtime_error((is_netty_3      ? said::netty_3
                                  : is_broken_off ? said::cut_too_soon
                                                  : said::no_netty)(file));
    }
}

}  // namespace

trace::Trace read_heap_dump(Input& input, const std::string& file,
                            const std::function<void(float)>& on_progress, std::size_t memory) {
    // Nobody knows how many readings there will be, so each takes a share of what is left.
    float done = 0;
    float share = 0.6F;
    Cursor cursor(input, [&] { on_progress(done + share * input.state().share_read); });
    Allowance allowance(file, memory);
    Heap heap(allowance);
    Stacks stacks(allowance);
    Reader reader(cursor, allowance, heap, stacks);
    if (!reader.read_header()) {
        throw std::runtime_error(words::dump::unknown_version(file));
    }
    reader.read_all();
    expect_netty(heap.classes, file, reader.ending().has_value());

    Census census(heap);
    std::vector<std::string> warnings;
    for (int readings = 1;; ++readings) {
        census.look();
        const Heap::Wishes wishes = heap.take_wishes();
        if (wishes.objects.empty()) {
            break;
        }
        if (readings == most_readings) {
            warnings.emplace_back(words::dump::too_deep);
            break;
        }
        done += std::exchange(share, (1 - done - share) / 4);
        reader.fetch(wishes);
    }
    if (const auto& ending = reader.ending()) {
        if (census.channels.empty()) {
            throw std::runtime_error(words::dump::cut_too_soon(file));
        }
        const std::string length =
            text::amount_of_bytes(static_cast<std::int64_t>(reader.length()));
        warnings.push_back(
            (ending->is_damaged ? words::dump::damaged : words::dump::cut_off)(length));
    }
    trace::Trace trace = testimony_of(census, heap.classes, stacks, std::move(warnings));
    trace.header.title = file;
    return trace;
}

}  // namespace highwater::dump
