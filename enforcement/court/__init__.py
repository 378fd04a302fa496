"""What a court does. The village only records it."""
