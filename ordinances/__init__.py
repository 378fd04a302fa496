"""Rule packs and their evaluation. Nothing here imports Django or reads the clock."""
