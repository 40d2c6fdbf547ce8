package lesson10;

/** The user event that tells the pump of new orders in its outbox. */
record OutboxFilled() {}
