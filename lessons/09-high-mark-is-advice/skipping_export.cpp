#include "lessons/09-high-mark-is-advice/incident/silent_peer.hpp"
#include "lessons/harness/program.hpp"

namespace highwater::lessons {
namespace {

class SkippingExport final : public ChannelHandler {
public:
    explicit SkippingExport(Rows& rows) : rows_(rows) {}

    void channel_active(ChannelHandlerContext& context) override {
        while (rows_.has_next()) {
            Ref<ByteBuf> row = rows_.next();
            if (context.channel().is_writable()) {
                context.write_and_flush(std::move(row));
            }
        }
    }

private:
    Rows& rows_;
};

}  // namespace

void skipping_export(Program& program) {
    play_silent_peer(program.start(),
                     [](Rows& rows) { return std::make_shared<SkippingExport>(rows); });
}

}  // namespace highwater::lessons
