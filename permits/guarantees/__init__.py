"""Financial guarantees: what the village requires, the instruments that it holds, and their ledger."""
