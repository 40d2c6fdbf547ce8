#include "lessons/09-high-mark-is-advice/exercise/export.hpp"

namespace highwater::lessons {
namespace {

class Export final : public ChannelHandler {
public:
    explicit Export(Rows& rows) : rows_(rows) {}

    void channel_active(ChannelHandlerContext& context) override {
        send_rows(context);
        context.fire_channel_active();
    }

    void channel_writability_changed(ChannelHandlerContext& context) override {
        if (context.channel().is_writable()) {
            send_rows(context);
        }
        context.fire_channel_writability_changed();
    }

private:
    void send_rows(ChannelHandlerContext& context) {
        while (context.channel().is_writable() && rows_.has_next()) {
            context.write(rows_.next());
        }
        context.flush();  // Unflushed rows never drain, so no event would ever come.
    }

    Rows& rows_;
};

}  // namespace

std::shared_ptr<ChannelHandler> make_export(Rows& rows) { return std::make_shared<Export>(rows); }

}  // namespace highwater::lessons
