"""The inventory of ponds and other permanent practices, and who answers for each."""
