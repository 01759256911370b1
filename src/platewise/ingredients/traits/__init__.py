"""What kind of dish a recipe makes, and what cooking it takes."""
