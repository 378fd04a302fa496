"""Template filters. Settings make them built in, so no template has to load them."""
