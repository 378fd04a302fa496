"""The backend for the embedded mode."""
