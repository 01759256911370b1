"""One small writer for each format that recipes leave in."""
