#pragma once

#include <functional>
#include <memory>

#include "highwater/handler/chunked_write_handler.hpp"
#include "highwater/handler/message_to_byte_encoder.hpp"
#include "highwater/loop/executor_group.hpp"
#include "highwater/sim/simulation.hpp"
#include "highwater/text/fact.hpp"
#include "lessons/11-what-the-counter-cannot-see/exercise/sender.hpp"
#include "lessons/harness/note.hpp"

namespace highwater::lessons {

inline constexpr WaterMarks billing_marks{.low = 1024, .high = 2048};
inline constexpr int invoices_in_a_month = 100;
inline constexpr ByteCount usual_invoice_size = 10'000;

class InvoiceEncoder final : public MessageToByteEncoder<Invoice> {
    void encode(ChannelHandlerContext& /*context*/, const Invoice& invoice, ByteBuf& out) override {
        out.write_string(invoice.text());
    }
};

/// A stream from another service, which has nothing to give until it ends.
class LateAttachment final : public ChunkedInput {
public:
    void end() { has_ended_ = true; }

    [[nodiscard]] Ref<Message> read_chunk(const ByteBufAllocator& /*allocator*/) override {
        return nullptr;
    }
    [[nodiscard]] bool is_end_of_input() const override { return has_ended_; }
    [[nodiscard]] ByteCount length() const override { return -1; }
    [[nodiscard]] ByteCount progress() const override { return 0; }

private:
    bool has_ended_ = false;
};

/// One client's connection, whose sender runs on a thread called "worker".
class Billing {
public:
    Billing(sim::Simulation& sim, const std::shared_ptr<ChannelHandler>& sender,
            MessageSizeEstimator estimator = default_size_estimate)
        : sim_(sim),
          worker_(sim.add_executor("worker")),
          workers_({&worker_}),
          client_(sim.connect({.socket = {.send_buffer_size = 4096},
                               .channel = {.water_marks = billing_marks, .estimator = estimator},
                               .init = [&](Channel& channel) { add_handlers(channel, sender); }})) {
    }

    [[nodiscard]] const sim::Connection& client() const { return client_; }
    [[nodiscard]] const sim::SteppedLoop& worker() const { return worker_; }

    /// The loop is busy elsewhere meanwhile.
    void run_worker_alone() {
        while (worker_.queued_tasks() > 0) {
            sim_.run_task(worker_.name());
        }
    }

    /// Adds a ChunkedWriteHandler next to the head, and writes the attachment through it.
    std::shared_ptr<ChunkedWriteHandler> attach(const Ref<LateAttachment>& attachment) {
        auto chunked = std::make_shared<ChunkedWriteHandler>();
        sim_.on(sim::Simulation::loop_thread, [&] {
            client_.channel.pipeline().add_first("chunked", chunked);
            encoder_->write_and_flush(attachment);  // Past the worker, so that it is first.
        });
        return chunked;
    }

private:
    void add_handlers(Channel& channel, const std::shared_ptr<ChannelHandler>& sender) {
        encoder_ = &channel.pipeline().add_last("encoder", std::make_shared<InvoiceEncoder>());
        channel.pipeline().add_last("sender", sender, &workers_);
    }

    sim::Simulation& sim_;
    sim::SteppedLoop& worker_;
    EventExecutorGroup workers_;
    ChannelHandlerContext* encoder_ = nullptr;
    sim::Connection client_;
};

/// The worker starts while the loop is busy. The client reads nothing, and later everything.
inline void play_month_end(sim::Simulation& sim,
                           const std::function<std::shared_ptr<ChannelHandler>(Invoices&)>& make) {
    Invoices invoices(invoices_in_a_month, usual_invoice_size);
    Billing billing(sim, make(invoices));
    Note in_flight("in flight, of a budget of " + text::grouped(invoice_budget) + " B");
    const auto note_in_flight = [&](ByteCount fetched) {
        const ByteCount bytes =
            (fetched - billing.client().socket.sent() / usual_invoice_size) * usual_invoice_size;
        in_flight.show(text::grouped(bytes) + " B", bytes > invoice_budget);
    };
    invoices.source = [&](int number) {
        note_in_flight(number + 1);
        return make_ref<Invoice>(invoices.text_of(number));
    };
    billing.client().socket.on_call = [&](const sim::SocketCall&) {
        note_in_flight(invoices.fetched());
    };
    sim.step("the worker sends what it may, while the loop is busy elsewhere");
    billing.run_worker_alone();

    sim.step("the loop runs its tasks, and the client reads nothing");
    sim.run();

    sim.step("the client reads until no more comes");
    while (billing.client().socket.held() > 0) {
        sim.peer_read(billing.client());
        sim.run();
    }
}

}  // namespace highwater::lessons
