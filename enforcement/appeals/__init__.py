"""Appeals to the board, their hearings, and what follows from the decision."""
