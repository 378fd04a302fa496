"""What is recorded against the land: a maintenance agreement, or an affidavit."""
