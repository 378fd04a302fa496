"""Reports, packets and exports that are made from the village's records, and imports into them."""
