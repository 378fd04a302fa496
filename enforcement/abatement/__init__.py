"""Work that the village does at a party's cost: its account, its bill, and the tax roll."""
