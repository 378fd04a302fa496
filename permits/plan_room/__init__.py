"""The plan room: commenting on a plan's sheets, measuring and comparing them, and stamping the approved set."""
