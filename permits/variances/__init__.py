"""Relief from one standard for one site, granted by the reviewer or by a board."""
