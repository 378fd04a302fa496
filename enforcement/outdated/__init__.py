"""Orders, notices and bills that still stand, and state something that has since been corrected."""
