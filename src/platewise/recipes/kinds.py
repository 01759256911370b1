"""The fixed words that describe a dish. The catalogue stores positions in these tuples."""

COURSES = ("main", "side", "appetizer", "dessert", "breakfast", "drink", "other")

PROTEINS = (
    "none",
    "beef",
    "pork",
    "lamb",
    "game",
    "poultry",
    "fish",
    "shellfish",
    "egg",
    "cheese",
    "soy",
    "pulse",
)

CUISINES = (
    "unknown",
    "american",
    "british",
    "caribbean",
    "chinese",
    "east african",
    "eastern european",
    "french",
    "german",
    "greek",
    "indian",
    "italian",
    "japanese",
    "korean",
    "mexican",
    "middle eastern",
    "nordic",
    "north african",
    "south american",
    "southeast asian",
    "spanish",
    "thai",
    "turkish",
    "vietnamese",
    "west african",
)

EQUIPMENT = (
    "hob",
    "oven",
    "grill",
    "barbecue",
    "microwave",
    "blender",
    "food processor",
    "mixer",
    "slow cooker",
    "pressure cooker",
    "air fryer",
    "deep fryer",
    "bread machine",
    "waffle iron",
    "smoker",
)
