"""Bills and their append-only ledger."""
