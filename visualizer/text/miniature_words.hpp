#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "highwater/text/sentence.hpp"
#include "visualizer/text/rule_words.hpp"

// The scenarios that "Try it in the sandbox" makes. diagnosis/miniature.cpp fills the holes.
namespace highwater::text::words::miniature {

constexpr Sentence<"title"> heading = "{title}.";
constexpr Sentence<"title", "channel"> as_on =
    "{title}. The marks and the message size are those of {channel}.";
constexpr Sentence<"title", "channel"> scaled_from =
    "{title}. The sizes are those of {channel}, changed to suit a short run.";

struct Pattern {
    std::string_view rule;
    std::string_view steps;
    std::int64_t least_size = 1;
    std::int64_t most_size = 1 << 20;
    std::string_view title{};  ///< If it is only for the findings with this title.
};

constexpr std::array patterns{
    Pattern{"ignores-backpressure",
            "{socket}\n{marks}\n\n"
            "loop write-flush {size} x{many}\n"},
    Pattern{"reads-while-blocked",
            "{socket}\n{marks}\n\n"
            "whenever read write-flush it\n"
            "peer send {size} x{flood}\nloop run x{reads}\n",
            128},
    Pattern{"blind-estimate",
            "{socket}\n{marks}\nhandler encoder\n\n"
            "app write-flush object {size} x{many}\n",
            256},
    Pattern{"hidden-queue", "{socket}\n{marks}\n\nloop write-flush file {size} x{many}\n", 1024,
            1 << 20, rule::hidden_files.title},
    Pattern{"hidden-queue",
            "{socket}\n{marks}\nhandler shape 1000\n\n"
            "loop write-flush {size} x{many}\n"},
    Pattern{"peer-stalled",
            "{socket}\n{marks}\n\nloop write-flush {size} x{enough} while writable\n"
            "wait 10s\n",
            128},
    Pattern{"never-flushed",
            "{marks}\n\nloop write {size} x{enough} while writable\n"
            "wait 3s\n"},
    Pattern{"flush-lost",
            "{marks}\nhandler swallow-flush\n\nloop write-flush {size} x3\nwait 3s\n"},
    Pattern{"flush-storm", "sndbuf 2m\n{marks}\n\nloop write-flush {size} x2000\n", 1, 512},
    Pattern{"sleeping-loop",
            "{marks}\n\napp write {size}\n"
            "wait 3s\n",
            1, 64},
    Pattern{"loop-backlog", "{marks}\n\napp write-flush {size}\napp flush x2500\nwait 3s\n"},
    Pattern{"blocked-loop", "{marks}\n\napp write-flush {size} x3\nloop block 3s\nloop run\n"},
    Pattern{"reordered", "{marks}\n\napp write-flush {size}\nloop write-flush {size}\nloop run\n"},
    Pattern{"reentrant-write",
            "{marks}\n\non unwritable write {size}\nloop write {size} x{enough}\nloop flush\n"},
    Pattern{"lost-wakeup",
            "{socket}\n{marks}\n\nwhenever writable notify\nloop write-flush {size} x{enough}\n"
            "worker check\nrepeat {drains}\n  peer read all\n  loop run\nend\nworker await\n"},
    Pattern{"close-loses-data",
            "{socket}\n{marks}\n\nloop write-flush {size} x{enough}\nloop close\nloop run\n"},
    Pattern{"unseen-failure", "{marks}\nhandler encoder\n\nloop write-flush bad-object unheard\n"},
    Pattern{"counter-drift",
            "sndbuf 1\nwatermarks 1 1\n\nloop write-flush 2\n"
            "loop {marks}\n"},
    Pattern{"marks-misplaced",
            "{socket}\nlistener {marks}\n"
            "channels 2\n\nloop all write-flush 8k x20 while writable\n"},
    Pattern{"total-budget",
            "{socket}\n{marks}\nchannels 8\nmemory {memory}\n\n"
            "loop all write-flush {size} x{enough} while writable\n"},
};

}  // namespace highwater::text::words::miniature
