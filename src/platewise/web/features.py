"""The modules of this package whose `router` the app serves, in the order in which they are matched."""

FEATURES = ("pages.front",)
