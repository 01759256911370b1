"""An evaluation as files: one HTML page, and a CSV file for each table."""
