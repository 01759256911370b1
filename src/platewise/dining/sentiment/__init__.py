"""What a review thinks of a restaurant, overall and of its food, service, price and ambience."""
