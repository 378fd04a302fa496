"""What the village issues as PDF, and the print queue."""
