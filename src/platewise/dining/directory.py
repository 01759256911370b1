"""Telling which known restaurant a file means."""

from collections import defaultdict

from platewise.dining.geography import distance
from platewise.dining.places import Place, name_key

#: Two sources put one restaurant up to this far apart.
SAME_SPOT_KM = 0.06
_NO_BAND = 10**6


class Directory:
    def __init__(self) -> None:
        self.places: dict[int, Place] = {}
        self._by_ref: defaultdict[str, dict[int, None]] = defaultdict(dict)
        self._by_name: defaultdict[str, dict[int, None]] = defaultdict(dict)
        self._by_spot: defaultdict[tuple[str, int], dict[int, None]] = defaultdict(dict)

    def put(self, key: int, place: Place) -> None:
        self.places[key] = place
        self._by_ref[place.ref][key] = None
        self._by_name[name_key(place.name)][key] = None
        self._by_spot[name_key(place.name), _band(place)][key] = None

    def matches(self, place: Place) -> list[int]:
        """Several matches mean that the file says too little, as when it names only a chain."""
        name = name_key(place.name)
        # Files number their rows alike, so an identifier counts only if the name or the spot agrees.
        if place.ref and (
            found := [
                key
                for key in self._by_ref[place.ref]
                if name in ("", name_key(self.places[key].name)) or _together(place, self.places[key])
            ]
        ):
            return found
        # A chain has thousands of branches, of which only those at this latitude, or at none, can match.
        bands = (_band(place) - 1, _band(place), _band(place) + 1, _NO_BAND)
        named = (
            (key for band in bands for key in self._by_spot[name, band])
            if place.point
            else self._by_name[name]
        )
        found = [key for key in dict.fromkeys(named) if _may_be(place, self.places[key])]
        return [key for key in found if self.places[key].point == place.point] or found


def _band(place: Place) -> int:
    return _NO_BAND if place.latitude is None else round(place.latitude * 1000)


def _together(one: Place, other: Place) -> bool:
    return bool(one.point and other.point and distance(one.point, other.point) <= SAME_SPOT_KM)


def _may_be(new: Place, known: Place) -> bool:
    if new.point and known.point:
        return _together(new, known)
    pairs = (new.address, known.address), (new.city, known.city), (new.ref, known.ref)
    agreeing = [name_key(one) == name_key(other) for one, other in pairs if one and other]
    if new.timezone and known.timezone and new.timezone != known.timezone:
        return False
    # A name alone does not place a restaurant that is known in detail: it may be a branch in another town.
    if new.point and not agreeing and (known.cuisines or known.hours or known.website):
        return False
    return all(agreeing)
