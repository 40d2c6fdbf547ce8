#include "lessons/11-what-the-counter-cannot-see/incident/billing.hpp"
#include "lessons/harness/program.hpp"

// The exercise's solution itself, under a name of its own.
#define make_invoice_sender make_counting_sender
#include "lessons/11-what-the-counter-cannot-see/exercise/solution.cpp"  // NOLINT(bugprone-suspicious-include)

namespace highwater::lessons {

void counting_sender(Program& program) { play_month_end(program.start(), make_invoice_sender); }

}  // namespace highwater::lessons
