"""Playing the log: the game, its state, and the row that changes it."""
