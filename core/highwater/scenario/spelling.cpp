#include "highwater/scenario/spelling.hpp"

#include <algorithm>
#include <string>
#include <unordered_map>
#include <vector>

#include "highwater/scenario/action_parser.hpp"
#include "highwater/scenario/letters.hpp"

namespace highwater::scenario {
namespace {

/// Besides the standard one. A hyphen also stands for an underscore, a dot, a space or nothing, so
/// "write-and-flush" covers writeAndFlush.
std::string_view other_spellings(std::string_view word) {
    static const std::unordered_map<std::string_view, std::string_view> spellings{
        // Set-up lines
        {"netty", "netty-version"},
        {"sndbuf", "snd-buf so-snd-buf send-buffer send-buffer-size set-send-buffer-size"},

        {"spin", "spins spin-count write-spin-count set-write-spin-count"},
        {"auto-close", "set-auto-close"},
        {"handler", "add-last pipeline-add-last"},
        {"encoder", "message-to-byte-encoder"},
        {"consolidate", "consolidation flush-consolidation flush-consolidation-handler"},
        {"chunked",
         "chunked-write chunked-write-handler chunked-input chunked-stream chunked-file"},
        {"write-timeout", "write-timeout-handler"},
        {"idle", "writer-idle idle-state idle-state-handler"},
        {"shape", "shaper shaping traffic-shaping channel-traffic-shaping-handler"},
        {"/s", "/sec /second"},
        {"queue", "pending-write-queue"},
        {"swallow-flush", "swallow-flushes swallows-flushes"},
        {"channels", "connections"},
        {"listener", "server-channel"},
        {"max-tasks", "max-pending-tasks"},
        {"memory", "memory-limit direct-memory max-direct-memory max-direct-memory-size"},
        {"pool", "pools"},
        {"true", "yes enabled"},
        {"false", "no disabled"},
        // Steps
        {"loop", "event-loop nio-event-loop loop-thread event-loop-thread io-thread"},
        {"app", "application app-thread"},
        {"worker", "worker-thread"},
        {"main", "main-thread"},
        {"business", "business-thread"},
        {"executor", "executor-thread event-executor"},
        {"on", "when"},
        {"whenever", "on-every on-each every-time each-time"},
        {"c", "ch channel"},
        {"unwritable", "un-writable un-writeable not-writable non-writable !writable !is-writable"},
        {"writable", "writeable is-writable"},
        {"done", "complete completed completes operation-complete"},
        {"read", "reads channel-read"},
        {"read-complete", "channel-read-complete"},
        {"send", "sends write writes"},
        {"reset", "resets rst"},
        {"all", "everything all-channels"},
        {"none", "unlimited off"},
        {"wait", "wait-for sleep thread-sleep delay"},
        {"end", "end-repeat }"},
        // What follows a verb
        {"clear", "unset"},
        {"direct", "direct-buffer"},
        {"heap", "heap-buffer"},
        {"composite", "composite-buffer composite-byte-buf"},
        {"file", "file-region default-file-region"},
        {"object", "pojo"},
        {"void", "void-promise ctx-void-promise channel-void-promise"},
        {"unheard", "no-listener"},
        {"by", "in-chunks-of"},
        {"m", "msg message"},
        {"x", "times time"},
        // Words that may be left out
        {"option", "child-option channel-option set"},
        {"channel", "ch ctx"},
    };
    const auto found = spellings.find(word);
    return found != spellings.end() ? found->second : other_spellings_of_verb(word);
}

/// Takes the first of some words that have spaces between them.
std::string_view take_first(std::string_view& words) {
    const std::string_view first = words.substr(0, words.find(' '));
    words.remove_prefix(std::min(first.size() + 1, words.size()));
    return first;
}

bool is_joint(char letter) { return letter == '-' || letter == '_'; }

/// A digit may follow a word, as in app2 and x3.
std::size_t length_of_spelling(std::string_view text, std::string_view spelling) {
    std::size_t length = 0;
    for (const char wanted : spelling) {
        const char letter = letter_at(text, length);
        if (wanted == '-') {
            length += is_joint(letter) || letter == '.' || letter == ' ' ? 1U : 0U;
        } else if (letter == wanted) {
            ++length;
        } else {
            return 0;
        }
    }
    const std::size_t next = length + (is_joint(letter_at(text, length)) ? 1 : 0);
    return is_alphabetic(letter_at(text, next)) ? 0 : length;
}

/// Insertions, deletions, changes, and swaps of neighbours.
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector cost(from.size() + 1, std::vector<std::size_t>(to.size() + 1));
    for (std::size_t i = 0; i <= from.size(); ++i) {
        for (std::size_t j = 0; j <= to.size(); ++j) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            const std::size_t change = from[i - 1] == to[j - 1] ? 0 : 1;
            cost[i][j] =
                std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + change});
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[from.size()][to.size()];
}

/// How many slips turn `word` into `spelling`; `far` if that is too many to be likely.
std::size_t slips_between(std::string word, std::string spelling, std::size_t far) {
    std::erase_if(word, is_joint);
    std::erase_if(spelling, is_joint);
    // A short word with another first letter is another word, as "send" is to "end".
    if (word.size() < 2 || (word.size() < 5 && word.front() != spelling.front())) {
        return far;
    }
    const std::size_t slips = edit_distance(word, spelling);
    if (slips <= (word.size() < 7 ? 1 : 2)) {
        return slips;
    }
    return word.size() >= 3 && spelling.starts_with(word) ? far - 1 : far;
}

}  // namespace

std::size_t length_of_word(std::string_view text, std::string_view word) {
    std::size_t longest = length_of_spelling(text, word);
    for (std::string_view others = other_spellings(word); !others.empty();) {
        longest = std::max(longest, length_of_spelling(text, take_first(others)));
    }
    return longest;
}

bool starts_with_any(std::string_view text, std::string_view words) {
    while (!words.empty()) {
        if (length_of_word(text, take_first(words)) > 0) {
            return true;
        }
    }
    return false;
}

std::string_view nearest_word(std::string_view word, std::span<const std::string_view> choices) {
    constexpr std::size_t far = 4;
    constexpr std::size_t least_worth_comparing = 8;  // Short spellings are near too many words.
    const std::string start(word.substr(0, 40));
    std::string_view nearest;
    std::size_t fewest = far;
    for (const std::string_view choice : choices) {
        std::size_t slips = slips_between(start, std::string(choice), far);
        for (std::string_view others = other_spellings(choice); !others.empty();) {
            const std::string other(take_first(others));
            if (std::min(other.size(), start.size()) >= least_worth_comparing) {
                slips = std::min(slips, slips_between(start, other, far));
            }
        }
        if (slips < fewest) {
            fewest = slips;
            nearest = choice;
        }
    }
    return nearest;
}

}  // namespace highwater::scenario
