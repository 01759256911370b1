"""The REST API, one module for each feature. Each has a `router`."""
