"""One small reader for each application or file format."""
