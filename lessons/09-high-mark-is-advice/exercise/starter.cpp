#include "lessons/09-high-mark-is-advice/exercise/export.hpp"

namespace highwater::lessons {
namespace {

// Sends a table to the client that has just connected. All of it runs on the event loop.
//
//  1. However long the peer is silent, no more than the high mark plus two rows is in memory.
//  2. Every row goes out, once and in order.
//  3. When the peer reads again, the export goes on at once, and not when a timer says so.
//  4. Once the connection is lost, no more rows are fetched.
//
// You have:
//
//     rows_.has_next()    rows_.next()
//     context.channel().is_writable()    context.write(row)    context.flush()
//
// and any method of ChannelHandler to override, such as:
//
//     void channel_writability_changed(ChannelHandlerContext& context) override
class Export final : public ChannelHandler {
public:
    explicit Export(Rows& rows) : rows_(rows) {}

    // TODO: this is the export that ran out of memory.
    void channel_active(ChannelHandlerContext& context) override {
        while (context.channel().is_active() && rows_.has_next()) {
            context.write_and_flush(rows_.next());
        }
        context.fire_channel_active();
    }

private:
    Rows& rows_;
};

}  // namespace

std::shared_ptr<ChannelHandler> make_export(Rows& rows) { return std::make_shared<Export>(rows); }

}  // namespace highwater::lessons
