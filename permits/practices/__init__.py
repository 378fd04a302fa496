"""The inventory of ponds and other permanent stormwater practices, and who is responsible for maintaining each."""
