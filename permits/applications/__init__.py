"""Asking for a permit, online or on paper."""
