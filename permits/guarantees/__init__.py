"""Financial guarantees: the amount that the village requires, the bonds that provide it, and their ledger."""
