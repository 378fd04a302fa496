"""How forms, dates and amounts look. It knows nothing of permits."""
