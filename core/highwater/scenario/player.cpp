#include "highwater/scenario/player.hpp"

#include <fmt/core.h>

#include <memory>
#include <utility>

#include "highwater/channel/write_task.hpp"
#include "highwater/handler/flush_consolidation_handler.hpp"
#include "highwater/scenario/messages.hpp"
#include "highwater/scenario/state_line.hpp"
#include "highwater/trace/emit.hpp"
#include "highwater/trace/input_error.hpp"

namespace highwater::scenario {
namespace {

void add_handlers(ChannelPipeline& pipeline, const std::vector<HandlerSpec>& handlers) {
    std::map<HandlerSpec::Kind, int> counts;
    for (const HandlerSpec& handler : handlers) {
        const int count = ++counts[handler.kind];
        const std::string suffix = count > 1 ? std::to_string(count) : "";
        if (handler.kind == HandlerSpec::Kind::encoder) {
            pipeline.add_last("encoder" + suffix, std::make_shared<Encoder>());
        } else {
            pipeline.add_last("consolidate" + suffix,
                              std::make_shared<FlushConsolidationHandler>(handler.threshold,
                                                                          /*outside_reads=*/true));
        }
    }
}

}  // namespace

/// The application's handler, at the end of the pipeline.
class Player::Observer final : public ChannelHandler {
public:
    explicit Observer(Player& player) : player_(player) {}

    void channel_writability_changed(ChannelHandlerContext& context) override {
        const Channel& channel = context.channel();
        player_.report(fmt::format("writability writable={} pending={}",
                                   yes_no(channel.is_writable()), pending_text(channel)));
        player_.react({.writable = channel.is_writable()});
    }
    void channel_inactive(ChannelHandlerContext& /*context*/) override {
        player_.report("inactive");
    }
    void exception_caught(ChannelHandlerContext& /*context*/, const Cause& cause) override {
        player_.report(fmt::format("exception {}", name_of(kind_of(cause))));
    }

private:
    Player& player_;
};

Player::Player(const Scenario& scenario, trace::Recorder* recorder, Log log)
    : file_name_(scenario.file_name),
      log_(std::move(log)),
      budget_(recorder),
      simulation_(*scenario.release, recorder),
      connection_(connect(scenario)),
      idle_steps_(scenario, connection_.channel, promises_) {
    watch_loop_and_socket(scenario.show_pool);
}

// What the simulation frees at its end is no part of the scenario.
Player::~Player() { log_ = nullptr; }

sim::Connection Player::connect(const Scenario& scenario) {
    return simulation_.connect({
        .socket = {.send_buffer_size = scenario.send_buffer_size, .keep_bytes = false},
        .channel = {.water_marks = scenario.water_marks,
                    .write_spin_count = scenario.write_spin_count,
                    .auto_close = scenario.auto_close},
        .init =
            [&](Channel& channel) {
                add_handlers(channel.pipeline(), scenario.handlers);
                channel.pipeline().add_last("observer", std::make_shared<Observer>(*this));
            },
    });
}

void Player::watch_loop_and_socket(bool show_pool) {
    simulation_.loop().on_wakeup = [this] { report("wakeup"); };
    if (show_pool) {
        simulation_.loop().on_queued = [this](const Task& task) {
            if (const auto* write = dynamic_cast<const WriteTask*>(&task)) {
                report(write->was_used_before() ? "task reused" : "task new");
            }
        };
    }
    connection_.socket.on_call = [this](const sim::SocketCall& call) {
        report(fmt::format("{} bytes={} -> {}",
                           call.is_file ? "sendfile" : fmt::format("send buffers={}", call.slices),
                           call.offered, call.taken < 0 ? "error" : std::to_string(call.taken)));
        budget_.count_system_call(connection_.channel, call);
        if (budget_.is_spent()) {
            // The port would take an exception for an I/O error. A full socket ends its loop.
            connection_.socket.set_limit_per_call(0);
        }
    };
}

void Player::play(const Step& step) {
    simulation_.step(step.text);
    current_step_ = &step;
    idle_steps_.before_step(step);
    std::visit([this](const auto& what) { this->perform(what); }, step.what);
    if (log_) {
        budget_.count_state_line(connection_.channel);
        report(state_line(connection_, simulation_.loop()));
    }
    if (budget_.is_spent()) {
        throw InputError(file_name_, step.line, *budget_.overrun());
    }
}

void Player::perform(const ThreadActs& step) {
    simulation_.on(step.thread, [&] { act(*current_step_); });
}

void Player::perform(const Reaction& step) { reactions_[step.trigger].push_back(current_step_); }

void Player::perform(const PeerReads& step) { simulation_.peer_read(connection_, step.bytes); }

void Player::perform(const PeerResets& /*step*/) { simulation_.peer_reset(connection_); }

void Player::perform(const SocketLimit& step) const {
    connection_.socket.set_limit_per_call(step.bytes);
}

void Player::perform(const Wait& step) {
    simulation_.wait(std::chrono::milliseconds(step.milliseconds));
}

void Player::act(const Step& step) {
    const Action& action = *step.action();
    for (std::int64_t round = 0; round < action.times && !budget_.is_spent(); ++round) {
        idle_steps_.before_action(step);
        std::visit([this](const auto& what) { this->perform(what); }, action.what);
    }
}

void Player::perform(Call call) {
    Channel& channel = connection_.channel;
    switch (call) {
        case Call::flush: channel.flush(); break;
        case Call::close: channel.close(); break;
        case Call::shutdown_output: channel.shutdown_output(); break;
        case Call::task: simulation_.run_task(); break;
        case Call::select: simulation_.select(); break;
        case Call::run: simulation_.run(); break;
        case Call::ask: ask(); break;
    }
}

void Player::ask() const {
    const Channel& channel = connection_.channel;
    const ByteCount before_unwritable = channel.bytes_before_unwritable();
    const ByteCount before_writable = channel.bytes_before_writable();
    report(fmt::format("answer before_unwritable={} before_writable={}", before_unwritable,
                       before_writable));
    const trace::Frame frame("ask", channel.trace_about());
    trace::emit(trace::EventKind::distances_asked, 0, before_unwritable,
                channel.outbound_buffer() != nullptr ? before_writable : -1);
}

void Player::perform(const Write& write) {
    Channel& channel = connection_.channel;
    const std::int64_t number = std::ssize(promises_) + 1;
    Ref<Message> message =
        make_message(write, number, [this, number] { report(fmt::format("release m{}", number)); });
    const Promise promise = write.void_promise ? channel.void_promise() : channel.new_promise();
    promises_.push_back(write.void_promise ? Promise() : promise);
    if (!write.void_promise) {
        promise.add_listener([this, number](const Promise& done) {
            report(fmt::format("done m{} {}", number,
                               done.is_success() ? "ok" : name_of(kind_of(done.cause()))));
            react({.done_message = number});
        });
    }
    if (write.flush) {
        channel.write_and_flush(std::move(message), promise);
    } else {
        channel.write(std::move(message), promise);
    }
}

void Player::perform(const Cancel& cancel) {
    const auto index = static_cast<std::size_t>(cancel.message - 1);
    const Promise promise = index < promises_.size() ? promises_[index] : Promise();
    const bool cancelled = promise && promise.cancel();
    report(fmt::format("cancel m{} -> {}", cancel.message, yes_no(cancelled)));
    if (promise && !cancelled) {
        const trace::Frame frame(
            "cancel", {connection_.channel.trace_id(), static_cast<trace::Id>(cancel.message)});
        trace::emit(trace::EventKind::cancel_refused, 0, promise.is_done());
    }
}

void Player::perform(const UserBit& bit) const {
    connection_.channel.set_user_defined_writability(bit.index, !bit.set);
}

void Player::perform(const WaterMarks& marks) const { connection_.channel.set_water_marks(marks); }

void Player::react(const Trigger& trigger) {
    // Taken out first: each fires once, even if its own action brings the trigger about again.
    if (const auto armed = reactions_.extract(trigger)) {
        for (const Step* step : armed.mapped()) {
            act(*step);
        }
    }
}

void Player::report(const std::string& event) const {
    if (log_ && !budget_.is_spent()) {
        log_(event);
    }
}

}  // namespace highwater::scenario
