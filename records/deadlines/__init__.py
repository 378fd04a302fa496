"""Every running clock is a row, and one sweep fires those that fall due."""
