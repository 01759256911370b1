"""The modules of this package whose `router` the app serves, in the order in which they are matched."""

FEATURES = (
    "pages.front",
    "pages.accounts",
    "pages.settings",
    "pages.installation",
    "api.accounts",
    "api.installation",
    "api.service",
    "pages.reference",
    "pages.recipes",
    "api.pictures",
    "pages.dining",
    "pages.dining_owners",
    "pages.dining_menus",
    "pages.dining_data",
    "api.dining",
    "api.dining_owners",
)
