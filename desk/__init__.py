"""Pages that span the apps: today's work, the project file, and the lists."""
