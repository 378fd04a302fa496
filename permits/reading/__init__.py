"""Reading an engineer's report into a plan, and having a person confirm it."""
