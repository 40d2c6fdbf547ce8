#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "lessons/11-what-the-counter-cannot-see/incident/billing.hpp"
#include "lessons/harness/expect.hpp"
#include "lessons/harness/trial.hpp"
#include "lessons/harness/vary.hpp"

namespace highwater::lessons {
namespace {

constexpr const char* way_on = "go on from the listener of a write's promise";

/// Marks under which the channel stays writable, so that only the budget can stop a sender.
constexpr WaterMarks roomy_marks{.low = 8 << 20, .high = 16 << 20};

using Sizes = std::vector<ByteCount>;

Sizes any_sizes(std::int64_t count, ByteCount least, ByteCount most) {
    Sizes sizes(static_cast<std::size_t>(count));
    std::ranges::generate(sizes, [&] { return any_between(least, most); });
    return sizes;
}

Sizes operator+(Sizes first, const Sizes& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// An invoice of gigabytes, with only its first words in memory.
class HugeInvoice final : public Invoice {
public:
    static constexpr ByteCount least_size = ByteCount{1} << 31;

    HugeInvoice(ByteCount size, bool& was_read)
        : Invoice("a huge invoice"), size_(size), was_read_(was_read) {}

    [[nodiscard]] ByteCount size() const override { return size_; }
    [[nodiscard]] const std::string& text() const override {
        was_read_ = true;
        return Invoice::text();
    }

private:
    ByteCount size_;
    bool& was_read_;
};

/// The handler below the encoder. It sees each write, and may refuse it as a check of its own
/// would: by turns with an exception, and by cancelling it.
struct Auditor final : ChannelHandler {
    std::function<bool(const std::string& bytes)> accepts;
    int refused = 0;

    void write(ChannelHandlerContext& context, Ref<Message> message,
               const Promise& promise) override {
        if (accepts(bytes_of(*message))) {
            context.write(std::move(message), promise);
        } else if (++refused % 2 == 1 || !promise.cancel()) {
            throw std::invalid_argument("this invoice cannot be sent");
        }
    }
};

struct Service {
    explicit Service(Trial::Length length = Trial::Length::watchable) : trial(way_on, length) {}

    Trial trial;
    sim::SteppedLoop& worker = trial.add_executor("worker");
    EventExecutorGroup workers{{&worker}};

    void keep_loop_idle() {
        trial.step("the loop is idle, and runs each write the moment that it is woken");
        trial.sim().loop().on_wakeup = [&sim = trial.sim()] {
            while (sim.loop().queued_tasks() > 0) {
                sim.run_task();
            }
        };
    }
};

/// One client and its sender. The bound is checked at every fetch, the order at every write, and
/// the use of the room whenever all is quiet.
class Client {
public:
    /// Every write of fewer bytes than `least_accepted` fails.
    Client(Service& service, Sizes sizes, WaterMarks marks = billing_marks,
           ByteCount least_accepted = 0)
        : trial_(service.trial),
          worker_(service.worker),
          sizes_(std::move(sizes)),
          invoices_(static_cast<int>(sizes_.size()), 0) {
        invoices_.source = [this](int number) { return fetch(static_cast<std::size_t>(number)); };
        const auto auditor = std::make_shared<Auditor>();
        auditor->accepts = [this, least_accepted](const std::string& bytes) {
            return audit(bytes, least_accepted);
        };
        trial_.step(caption());
        trial_.connect({.socket = {.send_buffer_size = 4096}, .channel = {.water_marks = marks}},
                       [&](const sim::Connection& connection) {
                           connection_.emplace(connection);
                           ChannelPipeline& pipeline = channel().pipeline();
                           below_ = &pipeline.add_last("auditor", auditor);
                           pipeline.add_last("encoder", std::make_shared<InvoiceEncoder>());
                           pipeline.add_last("sender", make_invoice_sender(invoices_),
                                             &service.workers);
                       });
    }

    [[nodiscard]] Channel& channel() const { return connection_->channel; }

    void run_worker_alone() {
        trial_.step("the worker runs, while the loop is busy elsewhere");
        while (worker_.queued_tasks() > 0) {
            trial_.sim().run_task(worker_.name());
        }
    }

    void stay_silent() {
        trial_.step("the loop runs, and the client reads nothing");
        settle();
    }

    void read_every_invoice() {
        trial_.step("the client reads until no more comes");
        settle();
        while (socket().held() > 0) {
            trial_.sim().peer_read(*connection_);
            settle();
        }
        if (unsent() > 0 || invoices_.has_next()) {
            const ByteCount sent = socket().sent();
            expect_that(false, fmt::format("The sending stopped after {} bytes.\n{}",
                                           Shown(sent).text, why_stuck()));
        }
    }

    void reset() {
        trial_.step("the client resets the connection");
        trial_.sim().peer_reset(*connection_);
        trial_.settle();
    }

    void reset_at_first_bytes() {
        trial_.step("the client will reset the connection as soon as it gets bytes");
        socket().on_call = [this](const sim::SocketCall&) {
            trial_.sim().peer_reset(*connection_);
        };
    }

    /// Returns what ends the attachment.
    [[nodiscard]] std::function<void()> attach_late() {
        trial_.step("an attachment is written, whose first chunk is late");
        const auto attachment = make_ref<LateAttachment>();
        const auto chunked = std::make_shared<ChunkedWriteHandler>();
        trial_.on_loop([&] {
            channel().pipeline().add_first("chunked", chunked);
            below_->write_and_flush(attachment);
        });
        is_behind_attachment_ = true;
        return [this, attachment, chunked] {
            trial_.step("the attachment ends");
            is_behind_attachment_ = false;
            attachment->end();
            trial_.on_loop([&] { chunked->resume_transfer(); });
        };
    }

    /// A sender may heed the channel too, and may wait until the next invoice fits.
    void expect_room_used() {
        const ByteCount held = unsent();
        const ByteCount most_partly_sent = std::min(largest_, socket().sent());
        const auto next = static_cast<std::size_t>(invoices_.fetched());
        if (invoices_.has_next() && channel().is_writable() &&
            held + most_partly_sent + sizes_[next] <= invoice_budget) {
            expect_that(false,
                        fmt::format("Only {} bytes are in memory, of a budget of {}, and no "
                                    "further invoice is fetched.\n{}",
                                    Shown(held).text, Shown(invoice_budget).text, why_stuck()));
        }
    }

private:
    [[nodiscard]] sim::ScriptedSocket& socket() const { return connection_->socket; }
    [[nodiscard]] ByteCount unsent() const {
        return invoices_.fetched_bytes() - socket().sent() - refused_bytes_;
    }

    [[nodiscard]] std::string caption() const {
        if (sizes_.empty()) {
            return "a client connects, who has no invoices";
        }
        const auto [least, most] = std::ranges::minmax(sizes_);
        return fmt::format("a client connects for {} invoices of {}{} bytes",
                           Shown(sizes_.size()).text,
                           least == most ? "" : Shown(least).text + " to ", Shown(most).text);
    }

    Ref<Invoice> fetch(std::size_t number) {
        trial_.expect_settings_kept();
        expect_that(number < sizes_.size(),
                    "An invoice was fetched past the end.\nAsk has_next() first.");
        expect_that(worker_.in_event_loop(),
                    "An invoice was fetched on the event loop.\nAll of the sender belongs on "
                    "the worker. Write through `context`, whose promises call their listeners "
                    "there.");
        expect_that(channel().is_active(),
                    "An invoice was fetched for a channel that is closed.\nAsk is_active() before "
                    "each fetch.");
        expect_room_for(number);
        const ByteCount size = sizes_[number];
        if (size >= HugeInvoice::least_size) {
            return make_ref<HugeInvoice>(size, huge_text_was_read_);
        }
        std::string text = std::to_string(number) + " is this invoice's number";
        text.resize(static_cast<std::size_t>(size), '.');
        wanted_ += text;
        return fetched_.emplace_back(make_ref<Invoice>(std::move(text)));
    }

    // The one invoice beyond the budget may be any of those that are in memory.
    void expect_room_for(std::size_t number) const {
        const ByteCount held = unsent() + sizes_[number];
        ByteCount largest = sizes_[number];
        for (ByteCount left = unsent();
             left > 0 && held > invoice_budget + largest && number > 0;) {
            --number;
            left -= sizes_[number];
            largest = std::max(largest, sizes_[number]);
        }
        // Whoever measures a huge invoice by its text has been misled by the test.
        if (held > invoice_budget + largest && !huge_text_was_read_) {
            expect_that(false,
                        fmt::format("{} bytes are fetched and not sent, and the limit is {}.\n{}",
                                    Shown(held).text, Shown(invoice_budget + largest).text,
                                    where_they_are(largest)));
        }
    }

    [[nodiscard]] std::string where_they_are(ByteCount largest) const {
        // The starter fails before any write has reached the loop, and its message should not give
        // the repair away.
        const std::string rule = fmt::format(
            "{}, and fetch only while that count is under the budget.",
            written_ == 0
                ? "Keep your own count of the bytes that are not sent yet"
                : "Count each invoice's own size from before its write until its promise is done");
        if (largest >= HugeInvoice::least_size) {
            return "One of them is larger than 2 GiB, which an int cannot hold: keep sizes in a "
                   "ByteCount. " +
                   rule;
        }
        if (is_behind_attachment_ && written_ > 0) {
            return "Some are in the queue of the ChunkedWriteHandler, where even a buffer counts "
                   "for nothing. " +
                   rule;
        }
        return "The channel cannot tell you: its marks are not the budget, and in the task queue "
               "an invoice counts as 40 bytes. " +
               rule;
    }

    bool audit(const std::string& bytes, ByteCount least_accepted) {
        expect_that(wanted_.compare(written_, bytes.size(), bytes) == 0,
                    "An invoice was written out of turn.\nEach that you have fetched must be "
                    "written once and in order, even if its write fails.");
        written_ += bytes.size();
        const bool is_refused = std::ssize(bytes) < least_accepted;
        refused_bytes_ += is_refused ? std::ssize(bytes) : 0;
        return !is_refused;
    }

    void settle() {
        trial_.settle();
        expect_room_used();
        std::erase_if(fetched_, [](const Ref<Invoice>& kept) { return kept->ref_count() == 1; });
        ByteCount alive = 0;
        for (const Ref<Invoice>& invoice : fetched_) {
            alive += invoice->size();
        }
        expect_that(alive <= invoice_budget + 2 * largest_,
                    "Invoices that have been sent are still in memory.\nSomething holds a "
                    "Ref to them. Keep none after its promise is done.");
    }

    [[nodiscard]] std::string why_stuck() {
        if (!channel().is_open()) {
            return "The channel was closed. A slow client is not lost, nor is one whose write "
                   "failed.";
        }
        const bool is_unflushed = has_unflushed(channel());
        const bool has_tasks = trial_.sim().loop().queued_tasks() > 0;
        if (!has_tasks && trial_.moves_with_the_clock()) {
            return "The sender is waiting for a timer. A write's promise tells you the moment that "
                   "there is room: go on then.";
        }
        if (is_unflushed) {
            return "Invoices are written but not flushed, so their promises will never be done.";
        }
        if (!has_tasks && written_ < wanted_.size()) {
            return "An invoice was fetched and never written: it was dropped, or is still kept.";
        }
        return fmt::format(
            "Count bytes, and fetch until the budget is used. Whenever a promise is done, take "
            "just that invoice's size off the count, and go on.{}",
            refused_bytes_ > 0 ? " Some writes have failed here, and those count as done too."
                               : "");
    }

    Trial& trial_;
    sim::SteppedLoop& worker_;
    Sizes sizes_;
    ByteCount largest_ = sizes_.empty() ? 0 : std::ranges::max(sizes_);
    Invoices invoices_;
    std::optional<sim::Connection> connection_;
    ChannelHandlerContext* below_ = nullptr;
    std::vector<Ref<Invoice>> fetched_;  // Less those that were seen to be released.
    std::string wanted_;
    std::size_t written_ = 0;
    ByteCount refused_bytes_ = 0;
    bool is_behind_attachment_ = false;
    bool huge_text_was_read_ = false;
};

TEST(Sending, OneInvoiceGoesAtOnce) {
    Service service;
    Client(service, {500}).read_every_invoice();
}

TEST(Sending, ABusyLoopPinsLittleMemory) {
    Service service;
    Client(service, Sizes(invoices_in_a_month, usual_invoice_size)).run_worker_alone();
}

TEST(Sending, APeerThatWasSilentGetsEveryInvoice) {
    Service service;
    Client client(service, Sizes(10, any_between(7000, 9000)));
    client.stay_silent();
    service.trial.let_months_pass("the client reads nothing");
    client.read_every_invoice();
}

TEST(Sending, ALateAttachmentPinsLittleMemory) {
    Service service;
    Client client(service, Sizes(10, usual_invoice_size));
    const auto end_attachment = client.attach_late();
    client.stay_silent();
    end_attachment();
    client.read_every_invoice();
}

TEST(Sending, SmallInvoicesDoNotWaitForEachOther) {
    Service service;
    Client client(service, any_sizes(any_between(12, 20), 30, 70));
    client.run_worker_alone();
    client.expect_room_used();
    client.read_every_invoice();
}

TEST(Sending, TheLastByteOfTheBudgetIsRoomToo) {
    Service service;
    const ByteCount first = any_between(1000, 19'000);
    Client client(service, {first, invoice_budget - first - 1, 1}, roomy_marks);
    client.run_worker_alone();
    client.expect_room_used();
}

TEST(Sending, FailedWritesHoldUpNoOthers) {
    Service service;
    Client client(service, any_sizes(4, 8000, 8999) + any_sizes(4, 9000, 10'000), billing_marks,
                  /*least_accepted=*/9000);
    service.trial.step("the first four writes will fail, and the connection will stay up");
    client.read_every_invoice();
}

TEST(Sending, ALostConnectionEndsTheSending) {
    Service service;
    Client client(service, any_sizes(20, 5000, 10'000));
    client.stay_silent();
    client.reset();
    service.trial.let_months_pass("the connection stays lost");
}

TEST(Sending, AConnectionMayBeLostBeforeTheWorkerStarts) {
    Service service;
    const Client client(service, any_sizes(20, 5000, 10'000));
    service.trial.step("another part of the server closes the channel");
    service.trial.on_loop([&] { client.channel().close(); });
    service.trial.settle();
}

TEST(Sending, AnInvoiceAboveTheBudgetGoesToo) {
    Service service;
    const Sizes large = any_sizes(1, 21'000, 40'000);
    Client(service, large + any_sizes(3, 3000, 6000) + large + Sizes{0, 100}).read_every_invoice();
}

TEST(Sending, EachInvoiceCountsWithItsOwnSize) {
    Service service(Trial::Length::too_long_to_watch);
    const Sizes small = any_sizes(100, 50, 99);
    const Sizes large = any_sizes(30, 1500, 2000);
    Client(service, small + large + large + small + small + small + large, roomy_marks)
        .read_every_invoice();
}

TEST(Sending, AFailureMayComeBeforeEarlierWritesAreDone) {
    Service service;
    const Sizes large = any_sizes(9, 1900, 2000);
    Client client(service, large + any_sizes(9, 50, 99) + large + large, roomy_marks,
                  /*least_accepted=*/100);
    service.trial.step("the writes of the small ones will fail");
    client.read_every_invoice();
}

TEST(Sending, AWriteMayBeDoneBeforeItsListenerIsAdded) {
    Service service;
    Client client(service, any_sizes(40, 900, 1000), roomy_marks);
    service.keep_loop_idle();
    client.read_every_invoice();
}

TEST(Sending, AConnectionMayBeLostBetweenTwoFetches) {
    Service service;
    Client client(service, any_sizes(40, 900, 1000), roomy_marks);
    service.keep_loop_idle();
    client.reset_at_first_bytes();
    service.trial.settle();
}

TEST(Sending, EachClientHasABudgetOfItsOwn) {
    Service service;
    Client silent(service, any_sizes(10, 5000, 6000));
    Client lost(service, any_sizes(10, 5000, 6000));
    silent.stay_silent();
    lost.reset();
    Client idle(service, {});
    idle.read_every_invoice();
    Client quick(service, any_sizes(10, 3000, 4000), roomy_marks);
    quick.read_every_invoice();
    silent.read_every_invoice();
}

TEST(Sending, AnInvoiceMayBeLargerThanAnIntCanSay) {
    for (const ByteCount size : {HugeInvoice::least_size, 2 * HugeInvoice::least_size}) {
        Service service;
        Client(service, Sizes{size + any_between(1, 999)} + any_sizes(5, 11'000, 15'000))
            .run_worker_alone();
    }
}

TEST(Sending, TheBudgetHoldsThousandsOfTinyInvoices) {
    Service service(Trial::Length::too_long_to_watch);
    Client client(service, any_sizes(any_between(5500, 5700), 3, 5), roomy_marks);
    client.run_worker_alone();
    client.expect_room_used();
    client.read_every_invoice();
}

TEST(Sending, AThousandWritesMayFailInARow) {
    Service service(Trial::Length::too_long_to_watch);
    Client client(service, any_sizes(any_between(1100, 1200), 50, 99) + any_sizes(300, 100, 200),
                  roomy_marks, /*least_accepted=*/100);
    client.read_every_invoice();
}

TEST(Sending, ASlowClientGetsEveryInvoice) {
    Service service;
    Client client(service, Sizes(10, usual_invoice_size));
    client.stay_silent();
    client.read_every_invoice();
}

}  // namespace
}  // namespace highwater::lessons
