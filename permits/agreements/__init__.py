"""What is recorded against the land with the Register of Deeds: a maintenance agreement or an affidavit."""
