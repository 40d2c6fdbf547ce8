// Each slip gets the sentence that names its repair, and no advice comes without its evidence.
#include <gmock/gmock.h>

#include <ostream>

#include "lessons/support/course_under_test.hpp"
#include "visualizer/base/storage.hpp"
#include "visualizer/desktop/checker/check.hpp"
#include "visualizer/desktop/system/disk.hpp"

namespace highwater::course {
namespace {

struct Slipped {
    const char* name;
    const char* lesson;
    std::vector<std::pair<std::string, std::string>> edits;  ///< To the solution.
    const char* says;
    const char* does_not_say = "\n\n\n";
};

std::ostream& operator<<(std::ostream& out, const Slipped& slipped) { return out << slipped.name; }

using EverySlip = testing::TestWithParam<Slipped>;

TEST_P(EverySlip, GetsItsAdvice) {
    const Lesson& lesson = *find_lesson(all_lessons(), GetParam().lesson);
    std::string text = read_file(lesson.exercise.solution);
    for (const auto& [right, wrong] : GetParam().edits) {
        ASSERT_THAT(text, testing::HasSubstr(right));
        text.replace(text.find(right), right.size(), wrong);
    }
    const desktop::TemporaryFolder folder;
    write_atomically(folder.path() / "answer.cpp", text);
    const CheckResult result = desktop::check_file(
        built_installation(), lesson, folder.path() / "answer.cpp", {}, {.only_verdict = true});
    EXPECT_NE(result.verdict, Verdict::passed);
    EXPECT_THAT(result.message, testing::HasSubstr(GetParam().says)) << result.details;
    EXPECT_THAT(result.message, testing::Not(testing::HasSubstr(GetParam().does_not_say)));
}

const std::pair<std::string, std::string> with_deque{"#include", "#include <deque>\n#include"};

// clang-format off
const std::vector<Slipped> that_do_not_compile{
    {"lambda", "1", {{"[&channel, report](const Promise& done) {", "done -> {"}}, "lambda has no arrow"},
    {"lambda-without-parameters", "13", {{"[this, &context] {", "() -> {"}}, "lambda has no arrow"},
    {"null", "1", {{"Promise last;", "Promise last = null;"}}, "write `nullptr`"},
    {"boolean", "10", {{"bool pumping_", "boolean pumping_"}}, "write `bool` here.\nLook at line"},
    {"var", "1", {{"Promise last;", "var last = Promise();"}}, "write `auto` here"},
    {"final", "11", {{"const ByteCount size", "final ByteCount size"}}, "write `const` here"},
    {"annotation", "9", {{"void channel_active(", "@Override void channel_active("}}, "remove `@Override`"},
    {"override-first", "0", {{"void write(", "override void write("}}, "`override` comes after the parameters"},
    {"accept", "0", {{"report_(total_)", "report_.accept(total_)"}}, "leave out `.accept`"},
    {"arrow-to-get", "0", {{"message.get()", "message->get()"}}, "write `message.get()`"},
    {"ref-as-pointer", "0", {{"message.get()", "message"}}, "`.get()` gives its pointer"},
    {"pointer-as-object", "0", {{"const ByteBuf* buffer", "ByteBuf buffer"}, {"nullptr", "null"}}, "declare it as `ByteBuf*`"},
    {"extends", "9", {{"Export final : public", "Export extends"}}, "`class Export : public ChannelHandler`"},
    {"access", "9", {{"void send_rows(", "private void send_rows("}}, "`private:` is a label"},
    {"instanceof", "15", {{"other_.write_and_flush(std::move(message));", "if (message instanceof ByteBuf) {}"}}, "dynamic_cast<ByteBuf*>"},
    {"throws", "9", {{"context) override {", "context) throws Exception {"}}, "remove `throws`"},
    {"super", "9", {{"context.fire_channel_active();", "super.channel_active(context);"}}, "`ChannelHandler::channel_active(...)`"},
    {"import", "1", {{"namespace highwater::lessons {", "import java.util.List;\nnamespace highwater::lessons {"}}, "no such `import`"},
    {"synchronized", "12", {{"const sim::Lock lock(mutex_);", "synchronized (this) {}"}}, "no `synchronized`"},
    {"math", "8", {{"= attempted / 2;", "= Math.max(attempted / 2, 1);"}}, "Write `std::max`"},
    {"max-of-two-types", "8", {{"= attempted / 2;", "= std::max(attempted / 2, 1);"}}, "`std::max<ByteCount>(a, b)`"},
    {"println", "1", {{"Promise last;", "Promise last; System.out.println(1);"}}, "std::cout << value << '\\n'"},
    {"java-exception", "4", {{"throw std::length_error", "throw new IllegalArgumentException"}}, "no IllegalArgumentException"},
    {"dot-on-a-traced-pointer", "2", {{"tail_entry_->next", "tail_entry_.next"}}, "write `->next` for `.next`"},
    {"dot-on-a-pointer", "2", {{"entry->pending_size", "entry.pending_size"}}, "write `->pending_size`"},
    {"dot-on-a-ref", "11", {{"invoice->size()", "invoice.size()"}}, "write `->size` for `.size`"},
    {"dot-on-this", "10", {{"pumping_ = true", "this.pumping_ = true"}}, "write `->pumping_`"},
    {"arrow-on-an-object", "1", {{"channel.flush()", "channel->flush()"}}, "A Channel is an object"},
    {"new-handler", "4", {{"std::make_shared<FrameEncoder<Request, request_type>>()", "new FrameEncoder<Request, request_type>()"}}, "`std::make_shared<FrameEncoder<Request, request_type>>(...)`"},
    {"new-returned", "9", {{"std::make_shared<Export>(rows)", "new Export(rows)"}}, "`std::make_shared<Export>(...)`"},
    {"new-unique", "12", {{"std::make_unique<QueueingClient>", "new QueueingClient"}}, "`std::make_unique<QueueingClient>(...)`"},
    {"new-variable", "1", {{"Promise last;", "Promise last = new Promise();"}}, "leave `new` out"},
    {"value-not-captured", "11", {{"&context, size]", "&context]"}}, "add `size` to them"},
    {"context-not-captured", "13", {{"[this, &context]", "[this]"}}, "add `&context` to them"},
    {"this-not-captured", "13", {{"[this, &context]", "[&context]"}}, "add `this`"},
    {"context-copied", "13", {{"[this, &context]", "[this, context]"}}, "put `&` before its name", "after the type"},
    {"channel-copied", "1", {{"Promise last;", "Promise last; auto same = channel;"}}, "write `&` after the type"},
    {"field-that-copies", "15", {{"Channel& other_;", "Channel other_;"}}, "declare `Channel& other_;`", "explicit"},
    {"dot-on-a-type", "5", {{"Notify::posted", "Notify.posted"}}, "write `Notify::` for `Notify.`"},
    {"length", "8", {{"gathered.slices.empty()", "gathered.slices.length == 0"}}, "write `.size()`"},
    {"is-empty", "1", {{"Promise last;", "Promise last; parts.isEmpty();"}}, "write `.empty()`"},
    {"get", "14", {{"restart_timer(context);", "parts_.get(0);"}}, "write `[index]`"},
    {"add", "14", {{"restart_timer(context);", "parts_.add(nullptr);"}}, "write `.push_back(value)`"},
    {"offer", "14", {with_deque, {"restart_timer(context);", "std::deque<int> sizes; sizes.offer(1);"}}, "write `.push_back(value)`"},
    {"peek", "14", {with_deque, {"restart_timer(context);", "std::deque<int> sizes; sizes.peek();"}}, "write `.front()`."},
    {"poll", "14", {with_deque, {"restart_timer(context);", "std::deque<int> sizes; sizes.poll();"}}, "and then `.pop_front()`"},
    {"variable-without-its-header", "14", {{"restart_timer(context);", "std::list<int> sizes;"}}, "add `#include <list>`"},
    {"field-without-its-header", "14", {{"private:", "private: std::list<int> sizes_;"}}, "add `#include <list>`"},
    {"object-against-null", "14", {{"context.executor().cancel(timer_);", "if (timer_ != nullptr) {}"}}, "A Timer is an object and no pointer"},
    {"time-without-a-unit", "14", {{"schedule(patience,", "schedule(30,"}}, "`std::chrono::seconds(30)`"},
    {"wait-without-the-lock", "16", {{"wait(lock)", "wait()"}}, "write `wait(lock)`"},
    {"traced-increment", "2", {{"flushed_ += 1", "++flushed_"}}, "write += 1"},
    {"traced-auto", "2", {{"Entry* entry = unflushed_entry_", "auto entry = unflushed_entry_"}}, "for `auto`"},
    {"traced-choice", "2", {{"flushed_entry_ = entry;", "flushed_entry_ = flushed_ > 0 ? flushed_entry_ : nullptr;"}}, "write an `if`"},
    {"camel-case", "15", {{"other_.write_and_flush(std", "other_.writeAndFlush(std"}}, "write `write_and_flush` for `writeAndFlush`"},
    {"java-name-with-override", "15", {{"void channel_inactive(", "void channelInactive("}}, "`void channel_inactive(ChannelHandlerContext& context) override`"},
    {"encode-of-another-signature", "4", {{"const T& message, ByteBuf& out) override", "T message, ByteBuf& out)"}}, "Your encode overrides nothing"},
    {"first-dot", "0", {{"buffer->readable", "buffer.readable"}}, "write `->readable_bytes`"},
    {"first-null", "0", {{"nullptr", "null"}}, "write `nullptr`"},
    {"first-capture", "0", {{"[this, size]", "[size]"}}, "add `this`"},
    {"first-override", "0", {{"Ref<Message> message", "Message& message"}}, "Ref<Message> message, const Promise& promise) override`"},
    {"private-base", "9", {{": public ChannelHandler", ": ChannelHandler"}}, "write `public` before ChannelHandler"},
    {"private-constructor", "9", {{"public:", ""}}, "above the constructor of Export"},

    {"typo-is-no-lambda", "2", {{"(entry->pending_size", "(entyr->pending_size"}}, "'entyr' was not declared", "lambda"},
    {"comment-is-no-evidence", "1", {{"Promise last;", "Promise last; oops(); // (done -> { }) @Override"}}, "'oops' was not declared", "C++"},
};

const std::vector<Slipped> that_compile{
    {"throw-new", "4", {{"throw std::", "throw new std::"}}, "write `throw std::length_error(...)`"},
    {"field-without-value", "11", {{"in_flight_ = 0;", "in_flight_;"}}, "declare `in_flight_` with a value", "leep"},
    {"flag-without-value", "10", {{"bool pumping_ = false;", "bool pumping_;"}}, "declare `pumping_` with a value"},
    {"local-without-value", "7", {{"ByteCount bytes = 0;", "ByteCount bytes;"}}, "declare `bytes` with a value"},
    {"second-field-without-value", "11", {{"in_flight_ = 0;", "spare_ = 0, in_flight_;"}}, "declare `in_flight_` with a value"},
    {"local-read-at-once", "1", {{"Promise last;", "Promise last; int skip; if (skip != 0) { return; }"}}, "`skip` is read before it has a value"},
    {"java-name", "15", {{"channel_writability_changed(ChannelHandlerContext& context) override", "channelWritabilityChanged(ChannelHandlerContext& context)"}}, "`void channel_writability_changed(ChannelHandlerContext& context) override`"},
    {"misspelt-name", "9", {{"channel_writability_changed(ChannelHandlerContext& context) override", "channel_writeability_changed(ChannelHandlerContext& context)"}}, "Your channel_writeability_changed overrides nothing"},
    {"other-parameters", "15", {{"Ref<Message> message) override", "Ref<ByteBuf> message)"}}, "`void channel_read(ChannelHandlerContext& context, Ref<Message> message) override`"},
    {"narrowed", "3", {{"const ByteCount pending", "const int pending"}}, "narrowed to `int`"},
    {"used-after-its-move", "11", {{"const Ref<Invoice> invoice = invoices_.next();", "Ref<Invoice> invoice = invoices_.next(); const auto taken = std::move(invoice);"}}, "`std::move(invoice)` leaves `invoice` null"},
    {"asked-after-its-move", "0", {{"const ByteBuf* buffer =", "context.write(std::move(message), promise);\n        const ByteBuf* buffer ="}, {"}\n        context.write(std::move(message), promise);", "}"}}, "`std::move(message)` leaves `message` null"},
    {"borrowed-local", "11", {{"&context, size]", "&context, &size]"}}, "borrows with `&`"},
    {"all-borrowed", "12", {{"[this, command]", "[&]"}}, "borrows with `&`"},

    {"null-that-was-not-moved", "2", {{"if (tail_entry_ != nullptr)", "if (true)"}}, "followed a null pointer", "std::move"},
    {"moved-and-given-back", "0", {{"const ByteBuf* buffer =", "auto mine = std::move(message);\n        message = mine;\n        const ByteBuf* buffer ="}}, "wanted", "leaves `message` null"},
    {"moved-in-the-other-branch", "17", {{"{ held_.emplace(context); }", "{}"}, {"context.fire_channel_active();", "held_.emplace(context);"}}, "held_->add", "leaves `message` null"},
    {"crash-below-a-lambda", "12", {{"[this, command]", "[&, command]"}, {"return ++last_ticket_;", "return *reinterpret_cast<volatile int*>(1L << 40);"}}, "crashed", "borrows"},
    {"field-that-is-set-in-time", "9", {{"Rows& rows_;", "Rows& rows_; int count_;"}, {"context.flush();", "count_ = 0;"}}, "wanted", "garbage"},
    {"helper-with-a-hooks-name", "9", {{"context.flush();", "flush(context, 0);"}, {"Rows& rows_;", "Rows& rows_; void flush(ChannelHandlerContext&, int) {}"}}, "wanted", "overrides nothing"},
    {"override-without-the-word", "9", {{"context) override {", "context) {"}, {"context.flush();", ""}}, "wanted", "overrides nothing"},
    {"narrowing-that-does-no-harm", "3", {{"const ByteCount high = water_marks().high", "const int high = water_marks().high + 1"}}, "wanted", "narrowed"},
};
// clang-format on

INSTANTIATE_TEST_SUITE_P(DoesNotCompile, EverySlip, testing::ValuesIn(that_do_not_compile));
INSTANTIATE_TEST_SUITE_P(Compiles, EverySlip, testing::ValuesIn(that_compile));

}  // namespace
}  // namespace highwater::course
