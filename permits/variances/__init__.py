"""Relief from one standard or other provision for one site, granted by the reviewer or by a board."""
