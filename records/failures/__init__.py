"""Background work that failed. It is logged, shown to the administrator, and tried again."""
