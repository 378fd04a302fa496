"""One module for each `siltline COMMAND`."""
