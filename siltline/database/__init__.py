"""Django's own database backends, with a compiler that does not repeat its work."""
