"""The food table: nutrients, weights, allergens, packs and prices."""
