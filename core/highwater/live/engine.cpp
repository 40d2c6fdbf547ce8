#include "highwater/live/engine.hpp"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "highwater/channel/transport.hpp"
#include "highwater/live/producer.hpp"
#include "highwater/live/slow_reader.hpp"
#include "highwater/net/tcp.hpp"
#include "highwater/text/live_settings_words.hpp"
#include "highwater/trace/thread_scope.hpp"

namespace highwater::live {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr Nanoseconds tick = 20ms;

/// Small buffers on the reader's side, so that its pace soon shows on the producer's.
net::ListenOptions reader_options(const std::shared_ptr<SlowReader>& reader) {
    return {.child = {.channel = {.auto_read = false, .max_bytes_per_read = 4096},
                      .receive_buffer_size = 8192,
                      // Only the first to connect is the producer.
                      .init = [reader, is_taken = false](Channel& channel) mutable {
                          if (std::exchange(is_taken, true)) {
                              channel.close();
                          } else {
                              channel.pipeline().add_last("reader", reader);
                          }
                      }}};
}

}  // namespace

/// Three threads: "app" keeps the time, "loop" serves the producer's channel, and the peer has an
/// untraced loop of its own.
class Engine::Run final : private trace::Sink {
public:
    Run(const Settings& settings, const EngineOptions& options)
        : ring_(options.ring_capacity),
          further_sink_(options.sink),
          settings_(settings),
          applied_(settings),
          producer_(options.memory_cap) {
        set(settings);
        channel_ = net::connect(loop_, server_.address(), producer_options(settings)).sync();
        app_ = std::thread([this] { keep_time(); });
    }
    ~Run() override { stop(); }

    [[nodiscard]] Settings settings() const {
        const std::scoped_lock lock(mutex_);
        return settings_;
    }

    void set(const Settings& settings) {
        settings.check();
        const std::scoped_lock lock(mutex_);
        settings_ = settings;
        reader_->set_rate(settings.reader_stalled ? 0 : settings.read_rate);
    }

    [[nodiscard]] Status status() const {
        return {.pending = channel_->pending_bytes(),
                .writable = channel_->is_writable(),
                .held = held_,
                .written = producer_.total_written(),
                .read = reader_->total_read(),
                .times_unwritable = times_unwritable_,
                .at_memory_cap = producer_.is_at_memory_cap()};
    }

    [[nodiscard]] std::string error() const {
        const std::scoped_lock lock(mutex_);
        return error_;
    }

    [[nodiscard]] const EventRing& ring() const { return ring_; }

    void stop() {
        std::call_once(stopped_, [this] {
            change([this] { stopping_ = true; });
            app_.join();
            loop_.shutdown();
            loop_.await_termination();
            peer_loop_.shutdown();
        });
    }

private:
    class Watcher final : public ChannelHandler {
    public:
        explicit Watcher(Run& run) : run_(run) {}

        void channel_writability_changed(ChannelHandlerContext& context) override {
            if (context.channel().is_writable()) {
                run_.change([this] { run_.has_news_ = true; });
            }
        }
        void exception_caught(ChannelHandlerContext& /*context*/, const Cause& cause) override {
            run_.fail(describe(cause));
        }
        void channel_inactive(ChannelHandlerContext& /*context*/) override {
            run_.fail(words::connection_closed);
        }

    private:
        Run& run_;
    };

    net::TcpOptions producer_options(const Settings& settings) {
        return {.channel = {.water_marks = settings.water_marks},
                .send_buffer_size = settings.send_buffer_size,
                .init = [this](Channel& channel) {
                    channel.pipeline().add_last("producer", std::make_shared<Watcher>(*this));
                }};
    }

    void accept(const trace::Event& event, const trace::Tables& tables) override {
        if (const auto call = as<trace::EventKind::socket_sent>(event); call && call->taken > 0) {
            held_ += call->taken;
            total_sent_ += call->taken;
        } else if (const auto word = as<trace::EventKind::unwritable_changed>(event);
                   word && word->new_value != 0) {
            ++times_unwritable_;
        }
        ring_.accept(event, tables);
        if (further_sink_ != nullptr) {
            further_sink_->accept(event, tables);
        }
    }

    void change(const std::function<void()>& step) {
        const std::scoped_lock lock(mutex_);
        step();
        changed_.notify_one();
    }

    void fail(const std::string& why) {
        const std::scoped_lock lock(mutex_);
        if (error_.empty() && !stopping_) {
            error_ = why;
        }
    }

    void keep_time() {
        const trace::ThreadScope traced(&recorder_, ThreadContext::current().name());
        std::unique_lock lock(mutex_);
        while (!stopping_) {
            const Settings settings = settings_;
            has_news_ = false;
            lock.unlock();
            trace_readers_buffer();
            const bool has_more = take_turn(settings);
            lock.lock();
            changed_.wait_for(lock, has_more ? 1ms : tick,
                              [this] { return stopping_ || has_news_; });
        }
    }

    // At most once a tick. Like a simulated peer's, these events belong to no thread of ours.
    void trace_readers_buffer() {
        const ByteCount held = reader_->held();
        if (held < 0 || held == shown_readers_held_ || Clock::now() - shown_reader_at_ < tick) {
            return;
        }
        shown_readers_held_ = held;
        shown_reader_at_ = Clock::now();
        const trace::ThreadScope nobody(&recorder_, "");
        const trace::Frame frame("peer", channel_->trace_about());
        trace::emit(trace::EventKind::peer_holds, 0, held, reader_->capacity());
    }

    // It leaves an idle loop alone, or those tasks would push all else out of the ring.
    bool take_turn(const Settings& settings) {
        if (loop_has_turn_) {
            return true;
        }
        const bool has_work = producer_.has_work(*channel_, settings);
        if (has_work && !settings.on_loop) {
            producer_.produce(*channel_, settings);
        }
        const bool produces = has_work && settings.on_loop;
        if (send_buffer_may_have_drained() || produces || settings != applied_) {
            loop_has_turn_ = true;
            loop_.post(produces ? "produce" : "measure", Submit::waking,
                       [this, settings, produces] {
                           if (channel_->is_open()) {
                               take_turn_on_loop(settings, produces);
                           }
                           loop_has_turn_ = false;
                       });
        }
        return has_work;
    }

    // The kernel frees its buffer when bytes are acknowledged, up to 200 ms after they moved.
    bool send_buffer_may_have_drained() {
        const Clock::time_point now = Clock::now();
        const ByteCount moved = total_sent_ + reader_->total_read();
        if (std::exchange(last_moved_, moved) != moved) {
            last_moved_at_ = now;
        }
        if (held_ == 0 || now - last_moved_at_ > 300ms || now - last_measured_at_ < tick) {
            return false;
        }
        last_measured_at_ = now;
        return true;
    }

    void take_turn_on_loop(const Settings& settings, bool produces) {
        if (settings.water_marks != applied_.water_marks) {
            channel_->set_water_marks(settings.water_marks);
        }
        if (settings.send_buffer_size != applied_.send_buffer_size) {
            channel_->set_send_buffer_size(settings.send_buffer_size);
        }
        applied_ = settings;

        const ByteCount held = channel_->transport().socket().held();
        if (const ByteCount before = held_.exchange(held); held < before) {
            const trace::Frame frame("peer", channel_->trace_about());
            trace::emit(trace::EventKind::peer_read, 0, before - held, held);
        }
        if (produces) {
            producer_.produce(*channel_, settings);
        }
    }

    EventRing ring_;
    trace::Sink* const further_sink_;
    trace::Recorder recorder_{this};
    std::atomic<ByteCount> held_{0};
    std::atomic<ByteCount> total_sent_{0};
    std::atomic<std::int64_t> times_unwritable_{0};

    mutable std::mutex mutex_;  // Guards this group.
    std::condition_variable changed_;
    Settings settings_;
    std::string error_;
    bool has_news_ = false;
    bool stopping_ = false;

    std::atomic<bool> loop_has_turn_{false};  // Says which thread may use this group.
    Settings applied_;
    Producer producer_;
    ByteCount last_moved_ = 0;
    Clock::time_point last_moved_at_;
    Clock::time_point last_measured_at_;

    ByteCount shown_readers_held_ = -1;  // Only "app" uses these two.
    Clock::time_point shown_reader_at_;

    const std::shared_ptr<SlowReader> reader_ = std::make_shared<SlowReader>();
    net::EventLoop peer_loop_{{.name = "peer"}};
    net::EventLoop loop_{{.name = "loop", .recorder = &recorder_}};
    const net::Server server_ = net::listen(peer_loop_, {}, reader_options(reader_));
    Ref<Channel> channel_;
    std::thread app_;
    std::once_flag stopped_;
};

Engine::Engine(const Settings& settings, const EngineOptions& options)
    : run_(std::make_unique<Run>(settings, options)) {}

Engine::~Engine() = default;

Settings Engine::settings() const { return run_->settings(); }

void Engine::set(const Settings& settings) { run_->set(settings); }

Status Engine::status() const { return run_->status(); }

std::string Engine::error() const { return run_->error(); }

Recent Engine::recent() const { return run_->ring().recent(trace_header()); }

void Engine::stop() { run_->stop(); }

trace::Header Engine::trace_header() {
    return {.title = "A live connection",
            .netty = std::string(ChannelOptions().release->name),
            .time = trace::TimeKind::real,
            .recorded = trace::Aspects{trace::Aspect::waits}.others()};
}

}  // namespace highwater::live
