"""Reading and drawing people's PDFs and pictures. This runs in a side process, and imports no Django."""
