"""The pages, one module for each feature. Each has a `router`."""
