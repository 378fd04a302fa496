"""The backend for production."""
