"""What happened, when, and by whom. It only grows."""
