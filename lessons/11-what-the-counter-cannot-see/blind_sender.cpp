#include "lessons/11-what-the-counter-cannot-see/incident/billing.hpp"
#include "lessons/harness/program.hpp"

// The exercise's starter itself, under a name of its own.
#define make_invoice_sender make_blind_sender
#include "lessons/11-what-the-counter-cannot-see/exercise/starter.cpp"  // NOLINT(bugprone-suspicious-include)

namespace highwater::lessons {

void blind_sender(Program& program) { play_month_end(program.start(), make_invoice_sender); }

}  // namespace highwater::lessons
