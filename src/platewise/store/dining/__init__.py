"""Storage for restaurants, menus, reviews, claims, sales and searches."""
