"""Django looks here for Siltline's commands."""
