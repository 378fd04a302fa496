"""Files that people send in, stored unchanged."""
