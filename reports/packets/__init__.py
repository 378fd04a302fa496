"""One bookmarked, page-numbered PDF of a project, for the board or the attorney."""
