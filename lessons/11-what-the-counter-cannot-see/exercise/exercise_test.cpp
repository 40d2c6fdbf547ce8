#include <fmt/core.h>
#include <gtest/gtest.h>

#include <optional>
#include <stdexcept>
#include <string>

#include "lessons/11-what-the-counter-cannot-see/incident/billing.hpp"
#include "lessons/harness/expect.hpp"
#include "lessons/harness/recording.hpp"

namespace highwater::lessons {
namespace {

/// Fails the first writes, as an encoder does that meets a bad invoice.
class Refuser final : public ChannelHandler {
public:
    static constexpr int refusals = 4;

    void write(ChannelHandlerContext& context, Ref<Message> message,
               const Promise& promise) override {
        if (++seen_ <= refusals) {
            throw std::invalid_argument("this invoice cannot be sent");
        }
        context.write(std::move(message), promise);
    }

private:
    int seen_ = 0;
};

class Sending : public testing::Test {
protected:
    void connect(int count, ByteCount size = usual_invoice_size) {
        invoice_count = count;
        allowance = invoice_budget + size;
        invoices.emplace(count, size);
        sim.step(
            fmt::format("a client connects for {} invoices of {} bytes", count, Shown(size).text));
        billing.emplace(sim, make_invoice_sender(*invoices));
    }

    [[nodiscard]] const sim::Connection& client() const { return billing->client(); }

    void start_the_worker() {
        sim.step("the worker runs, while the loop is busy elsewhere");
        billing->run_worker_alone();
    }

    void let_a_second_pass() {
        sim.step("a second passes, and the client reads nothing");
        sim.run();
        sim.run_for(std::chrono::seconds(1));
    }

    void read_to_the_end() {
        sim.step("the client reads until no more comes");
        sim.run();
        while (client().socket.held() > 0) {
            sim.peer_read(client());
            sim.run();
            expect_bounded(
                "The sender stopped in time at first, but not when it went on. Lower "
                "your count by just what you added, once the write's promise is done.");
        }
    }

    void expect_bounded(std::string_view why) const {
        expect_that(client().channel.water_marks() == billing_marks,
                    "The water marks were changed. No marks suit a count that takes every invoice "
                    "for 40 bytes, and some for none. Keep a count of your own.");
        const ByteCount unsent = invoices->fetched_bytes() - client().socket.sent() - refused_bytes;
        expect_that(unsent <= allowance,
                    fmt::format("{} bytes are fetched and not sent, and the limit is {}.\n{}",
                                Shown(unsent).text, Shown(allowance).text, why));
    }

    void expect_all_sent(int first = 0) {
        std::string wanted;
        for (int invoice = first; invoice < invoice_count; ++invoice) {
            wanted += invoices->text_of(invoice);
        }
        const char* why =
            recording.channel().unflushed_entry != 0
                ? "Invoices are written but not flushed, so their promises will never be done."
            : billing->worker().next_deadline()
                ? "The sender is waiting for a timer. A write's promise tells you the moment that "
                  "there is room: go on then."
            : !invoices->has_next()
                ? "Every invoice was fetched, so one was dropped or sent twice. An invoice that "
                  "you have fetched must be written, once."
            : refused_bytes > 0
                ? "The sender stopped after writes that failed. Those invoices have left memory, "
                  "so lower your count for a failure too, and go on."
                : "The sender stopped, and nothing started it again. The channel may never have "
                  "been unwritable, so do not count on that event: go on when a promise is done.";
        expect("Bytes that the kernel has taken", client().socket.sent(), wanted.size(), why);
        expect_that(client().socket.accepted_bytes() == wanted,
                    "The invoices were not sent once each and in order.");
    }

    Recording recording{netty_4_1_48.name};
    sim::Simulation sim{netty_4_1_48, recording.recorder()};
    std::optional<Invoices> invoices;
    std::optional<Billing> billing;
    int invoice_count = 0;
    ByteCount allowance = 0;
    ByteCount refused_bytes = 0;
};

TEST_F(Sending, OneInvoiceGoesAtOnce) {
    connect(1, 500);
    read_to_the_end();
    expect_all_sent();
}

TEST_F(Sending, ABusyLoopPinsLittleMemory) {
    connect(invoices_in_a_month);
    start_the_worker();
    expect_bounded(
        recording.count_in_step(trace::EventKind::write_called) < invoices->fetched()
            ? "Some were never written: they were dropped, or wait in a queue of your own. Ask "
              "whether there is room before you fetch an invoice, not after."
            : "They are in the loop's task queue, where an invoice counts as 40 bytes. Sleeping "
              "only slows the climb. Count their real sizes yourself.");
}

TEST_F(Sending, APeerThatWasSilentGetsEveryInvoice) {
    connect(10);
    let_a_second_pass();
    expect_bounded(
        "They are in the outbound buffer. An invoice is in memory until its promise "
        "is done, however long that takes.");
    read_to_the_end();
    expect_all_sent();
}

TEST_F(Sending, SmallInvoicesDoNotWaitForEachOther) {
    connect(12, 50);
    start_the_worker();
    expect("Invoices fetched", invoices->fetched(), 12,
           "Together they take 600 bytes, yet the sender is waiting for the loop. Count bytes, "
           "and go on until the budget is used.");
    read_to_the_end();
    expect_all_sent();
}

TEST_F(Sending, FailedWritesHoldUpNoOthers) {
    connect(8);
    sim.step("the first four writes will fail, and the connection will stay up");
    sim.on(sim::Simulation::loop_thread,
           [&] { client().channel.pipeline().add_first("refuser", std::make_shared<Refuser>()); });
    refused_bytes = Refuser::refusals * usual_invoice_size;
    read_to_the_end();
    expect_all_sent(Refuser::refusals);
}

TEST_F(Sending, ALostConnectionEndsTheSending) {
    connect(20);
    let_a_second_pass();
    sim.step("the client resets the connection");
    sim.peer_reset(client());
    sim.run();
    expect_bounded(
        "They were fetched for a channel that is closed. Each such write fails, which "
        "makes room for the next. Ask is_active() before you fetch.");
}

TEST_F(Sending, ALateAttachmentPinsLittleMemory) {
    connect(10);
    sim.step("an attachment is written, whose first chunk is late");
    const auto attachment = make_ref<LateAttachment>();
    const auto chunked = billing->attach(attachment);
    let_a_second_pass();
    expect_bounded(
        "They are in the queue of the ChunkedWriteHandler, where even a buffer counts "
        "for nothing. Only a write's promise knows that it is still waiting.");

    sim.step("the attachment ends");
    attachment->end();
    sim.on(sim::Simulation::loop_thread, [&] { chunked->resume_transfer(); });
    read_to_the_end();
    expect_all_sent();
}

}  // namespace
}  // namespace highwater::lessons
