// Any bytes give a trace or a message, and the trace can be saved, read again and diagnosed.

#include <algorithm>
#include <cstring>
#include <random>
#include <sstream>
#include <stdexcept>

#include "fuzz/fuzzing.hpp"
#include "highwater/trace/trace_reader.hpp"
#include "highwater/trace/trace_writer.hpp"
#include "visualizer/diagnosis/diagnose.hpp"
#include "visualizer/dump/heap_dump.hpp"

namespace highwater::fuzz {
namespace {

class Bytes final : public Input {
public:
    explicit Bytes(std::string_view bytes) : bytes_(bytes) {}

    std::size_t read(std::span<char> block) override {
        const std::size_t count = bytes_.copy(block.data(), block.size(), position_);
        position_ += count;
        return count;
    }

    void seek(std::uint64_t position) override {
        position_ = std::min<std::uint64_t>(position, bytes_.size());
    }

    [[nodiscard]] State state() const override { return {}; }

private:
    std::string_view bytes_;
    std::size_t position_ = 0;
};

void try_dump(std::string_view bytes) {
    constexpr std::size_t memory = 1 << 20;
    Bytes input(bytes);
    trace::Trace trace;
    try {
        trace = dump::read_heap_dump(
            input, "heap.hprof", [](float) {}, memory);
    } catch (const std::runtime_error& error) {
        require(std::string_view(error.what()).starts_with("heap.hprof "),
                "an error names the file");
        return;
    }
    std::stringstream saved;
    trace::write_trace(saved, trace);
    const trace::Trace again = trace::read_trace(saved, "saved").trace;
    require(again.events.size() == trace.events.size(), "what is saved opens whole");
    for (const diagnosis::Finding& finding : diagnosis::diagnose(trace).findings) {
        require_fit_for_a_terminal(finding.summary);
        for (const diagnosis::Evidence& evidence : finding.evidence) {
            require_fit_for_a_terminal(evidence.value);
        }
    }
}

}  // namespace
}  // namespace highwater::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    highwater::fuzz::try_dump(highwater::fuzz::as_text(data, size));
    return 0;
}

// A byte more or less puts all that follows out of step. So most mutations copy a few bytes, such
// as an id, over others.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
    std::minstd_rand random(seed);
    const std::size_t count = 1 + random() % 2;
    if (seed % 4 == 0 || size <= count) {
        return LLVMFuzzerMutate(data, size, most);
    }
    const std::size_t from = random() % (size - count);
    std::memmove(data + random() % (size - count), data + from, count);
    return size;
}
