"""What is made from the whole record, for people outside the office."""
