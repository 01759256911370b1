"""The papers' protocols and metrics, and their report."""
