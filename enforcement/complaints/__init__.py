"""What the public reports."""
