"""A small made-up town, so that every page can be tried."""
