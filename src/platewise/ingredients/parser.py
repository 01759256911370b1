"""Read an English ingredient line into its amount, unit and name. No food table is needed."""

import re
from dataclasses import dataclass, field

from platewise.ingredients.amounts import UNIT_WORD, Amount, read_amount
from platewise.ingredients.naming import read_wording
from platewise.ingredients.units import CONTAINERS, INCHES, MEASURES, unit_named
from platewise.ingredients.words import name_key

__all__ = ["LONGEST_LINE", "Amount", "ParsedLine", "name_key", "parse_line"]

#: Characters of a line that are read. Real lines stay under 300.
LONGEST_LINE = 600


@dataclass(slots=True)
class ParsedLine:
    #: The number as written: a range gives its midpoint, and "2 x 400 g" gives 800.
    quantity: float | None = None
    #: A singular full name, or `None` for a count.
    unit: str | None = None
    name: str | None = None
    heading: bool = False
    optional: bool = False
    #: The amounts that grow with the servings, in the order of the text. Pack sizes are not among them.
    amounts: list[Amount] = field(default_factory=list)
    #: The clause that holds the name, and everything else that is said.
    phrase: str = ""
    remarks: str = ""
    #: "large", "heaped" and the like.
    size: str | None = None
    #: What the food comes in, even where the unit is a weight: "400 g tin".
    container: str | None = None
    #: The size of each pack or piece: "2 (14 oz) cans".
    each: Amount | None = None
    #: The same amount in another unit: "1 cup (120 g)".
    same: Amount | None = None
    #: More of the same food: "1 cup plus 2 tbsp".
    extra: Amount | None = None
    #: How wide each piece is: "10-inch tortillas".
    inches: float | None = None


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


# One character for one, so that places in the text stay as they are.
_PLAIN = str.maketrans("\t\n\r\xa0\u2009\u202f\u200b\ufeff–—‑−×（）", "        ----x()")
_ROUGHLY = r"(?:about|approx(?:imately|\.)?|around|roughly|up to|at least|ca\.|~)"
_LEAD = _pattern(
    r"[ *_•·▢□☐◦‣>-]*(?:\[ ?x?\] *)?(?:[0-9]{1,2}[.)] (?=[0-9]))?"
    r"(?:\(?optional\)?[:,]? |(?:for|to) [a-z ]{1,30}: *(?=\S)"
    r"|(?:optional )?(?:garnish|topping|sauce|dressing|marinade|filling|glaze|crust)(?:es|s)?: *(?=\S))?"
    rf"(?:(?:{_ROUGHLY}|plus|another) ?(?=[0-9¼-¾]|an? |one |half ))?"
    r"(?:(?:an? )?(scant|heaped|heaping|generous) (?=[0-9¼-¾]))?"
)
_HEADING = _pattern(
    r"#{1,6} *[^0-9 ].*|(?![0-9¼-¾]).*:[*_]*|for (?!(?:garnish|[a-z]+ing) )[a-z&' -]{1,40}"
    r"|([-=*_~])\1(?![-=*_~ ]*[0-9¼-¾]).*\1\1|\[[^0-9]*\]|[-=*_~. ]*"
    r"|to (?:serve|garnish|finish|decorate|assemble)"
    r"|(?:ingredient|topping|marinade|filling|equipment)s?|garnish"
    r"|(?-i:(?:THE )?(?:[A-Z]+ )?(?:TOPPING|FILLING|MARINADE|INGREDIENTS|LAYER|ASSEMBLY)"
    r"|(?:THE )?(?:SAUCE|DRESSING|CRUST|DOUGH|BATTER|GLAZE|FROSTING|ICING|BASE|CAKE|SALAD))"
)
_PART_OF_FRUIT = _pattern(
    r"(?:the )?(?:(?:finely|freshly|fresh|grated|squeezed|pared) ){0,3}"
    r"((?:juice|zest|rind|peel)(?: (?:and|&) (?:(?:finely|grated) ){0,2}(?:juice|zest|rind))?) (?:of |from )?"
)
_SIZES = (
    "extra[ -]large|small|medium|large|big|little|jumbo|heaped|heaping|rounded|level|scant|generous|good"
    "|thick|thin|lg|lrg|med|sm|whole|packed|full|thumb"
)
_SIZED_UNIT = _pattern(rf" *(?:({_SIZES})(?:[ -]sized?)?\.? )?({UNIT_WORD})(?:\(e?s\))?")
_TIMES = _pattern(r" ?[x*] ?(?=[0-9¼-¾])")
_BEFORE_PACK = _pattern(
    rf"(?: (?:{_SIZES}))?(?: *(\() *{_ROUGHLY}? ?| *- *|,? +)(?=[0-9¼-¾.]|[a-z]+-(?:ounce|pound))"
)
_BEFORE_SECOND = _pattern(rf" *(?:(\(|\[|/|\||or )|(plus |\+|and )|(-|to )|) *{_ROUGHLY}? ?(?=[0-9¼-¾.])")
_CLOSE = _pattern(
    r"(?:[ -](?:thick|long|wide))?(?: ?[/,;] ?[0-9][0-9 ./]{0,6}[a-z. ]{1,7}?)?(?: each)? *[)\]]"
)
_FILLER = _pattern(r"(?:\(e?s\))?[ .,-]*(?:x )?(?:of )?(?:an? |the )?")
_DIGIT = re.compile("[0-9¼-¾⅐-⅞]")
_NUMBER_START = re.compile(r"(?<![\w.,/⁄$£€#<-])[0-9¼-¾⅐-⅞]|(?<=[a-z][/,])[0-9]|(?<= x)[0-9]")
_BEFORE_RESTATED = _pattern(rf"(?:[(\[,;:/=-]|{_ROUGHLY}|weighing|total(?:ing)?) *$")
_AFTER_RESTATED = _pattern(
    r" *(?:(each|per \w+|apiece)|(cans?|tins?|jars?|packs?|packages?|bags?|box(?:es)?|size)\b"
    r"|[)\],;/]|$|or [0-9]"
    r"|large|medium|small|whole|total|in total|drained|chopped|diced|sliced|grated|packed|x ?[0-9])"
)
_MULTIPLIER = _pattern(r" x ?([0-9]{1,2})$")
_NOT_A_UNIT = _pattern(r" *(?:(?:\([^()]*\) *)?(?:$|,)|(?:steaks?|eye|roasts?|loin|tips?|to taste)\b)")


def parse_line(text: str) -> ParsedLine:
    """Never raises. What the line does not say is `None`."""
    text = text[:LONGEST_LINE]
    if not (text.isascii() and text.isprintable()):
        text = text.translate(_PLAIN)
    text = text.rstrip()
    line = ParsedLine()
    at = 0
    fruit = None
    if not text[:1].isdigit() or text[1:3] in (". ", ") "):
        if _HEADING.fullmatch(text.lstrip()):
            line.heading = True
            return line
        lead = _LEAD.match(text)
        at, line.size = (lead.end(), lead[1]) if lead else (0, None)
        fruit = _PART_OF_FRUIT.match(text, at)
        if fruit and read_amount(text, fruit.end()):
            at = fruit.end()
        else:
            fruit = None
    at = _read_leading_amount(text, at, line)
    rest = _read_later_amounts(text, at, line)
    name, line.phrase, line.remarks = read_wording(rest)
    if fruit and name:
        part = "juice" if "juice" in fruit[1].lower() else "zest"
        # What followed the fruit is still said: "juice of 1 lime, with tahini".
        line.remarks = ", ".join(filter(None, (line.phrase.rpartition(name)[2].strip(), line.remarks)))
        name = line.phrase = f"{name.removesuffix('s')} {part}"
    line.name = name or None
    lower = text.lower()
    line.optional = "optional" in lower or "if desired" in lower or "if you like" in lower
    return line


def _read_leading_amount(text: str, at: int, line: ParsedLine) -> int:
    """Fill in the amount that starts the line, and return where the wording starts."""
    first = read_amount(text, at)
    if first is None:
        end = _read_unit(text, at, line, bare=True)
        if end > at:
            line.quantity = 1.0
        return _skip(_FILLER, text, end) if end > at else at
    at = first.end
    line.quantity, line.unit = first.quantity, first.unit
    if first.unit and first.unit not in MEASURES and first.unit not in INCHES and _NOT_A_UNIT.match(text, at):
        # In "4 cloves" and "2 strip steaks" the word is the food.
        at, line.unit = first.number_end, None
        line.amounts.append(first._replace(unit=None, end=at))
        return at
    line.amounts.append(first)
    if first.unit is None:
        at = _read_pack(text, at, line)
        if line.unit is None:
            at = _read_unit(text, at, line)
    elif first.unit in INCHES and first.high * INCHES[first.unit] > 4:
        # "9-inch pie crust" is one crust.
        line.quantity, line.unit, line.amounts = 1.0, None, []
    if line.unit:
        at = _read_second_measures(text, at, line)
    if line.unit in CONTAINERS:
        line.container = line.unit
    elif line.unit in MEASURES or line.unit in INCHES:
        at = _read_container(text, at, line)
    return _skip(_FILLER, text, at)


def _skip(pattern: re.Pattern[str], text: str, at: int) -> int:
    match = pattern.match(text, at)
    return match.end() if match else at


def _read_pack(text: str, at: int, line: ParsedLine) -> int:
    """Read the size that follows a count: "2 x 400 g", "1 (14 oz)", "one 14-ounce"."""
    times = _TIMES.match(text, at)
    before = times or _BEFORE_PACK.match(text, at)
    size = read_amount(text, before.end()) if before else None
    if before and size and not size.unit and text.startswith(") ", size.end):
        # The bracket of "1 (3 1/2) pound chicken" closes too early.
        unit = unit_named(text[size.end + 2 :].partition(" ")[0])
        if unit in MEASURES:
            line.each = size._replace(unit=unit)
            return _skip(_SIZED_UNIT, text, size.end + 1)
    if not before or not size or not (size.unit in MEASURES or size.unit in INCHES):
        return at
    end = size.end
    if not times and before[1]:
        end = _skip(_CLOSE, text, end)
        if end == size.end:
            return at
    elif (second := _BEFORE_SECOND.match(text, end)) and (other := read_amount(text, second.end())):
        end = _skip(_CLOSE, text, other.end) if other.unit in MEASURES else end
    if size.unit in INCHES:
        line.inches = size.quantity * INCHES[size.unit]
        return end
    if times or text[line.amounts[0].start : at].lower() in ("a", "an"):
        line.quantity, line.unit = (line.quantity or 1) * size.quantity, size.unit
    else:
        line.each = size
    return end


def _read_unit(text: str, at: int, line: ParsedLine, *, bare: bool = False) -> int:
    """Read a unit that does not directly follow its number: "2 heaped tbsp", "Pinch of"."""
    match = _SIZED_UNIT.match(text, at)
    if not match:
        return at
    unit = unit_named(match[2])
    if not unit or _NOT_A_UNIT.match(text, match.end()) or (bare and len(match[2].rstrip(".")) < 3):
        return at
    if (
        bare
        and unit in ("rib", "leaf", "clove", "pound", "pot", "gram")
        and not text.startswith(" of ", match.end())
    ):
        return at
    line.unit, line.size = unit, match[1].lower() if match[1] else line.size
    if unit in MEASURES and line.amounts and not line.each:
        line.amounts[0] = line.amounts[0]._replace(unit=unit, end=match.end())
    return match.end()


def _read_second_measures(text: str, at: int, line: ParsedLine) -> int:
    """Read measures that follow the first: "225g/8oz", "1 lb 2 oz", "1 can (400 g)", "200g-250g"."""
    while (before := _BEFORE_SECOND.match(text, at)) and (other := read_amount(text, before.end())):
        if other.unit not in MEASURES and other.unit != "stick":
            break
        end = other.end
        if before[1] in ("(", "["):
            end = _skip(_CLOSE, text, end)
            if end == other.end:
                break
        if line.unit in CONTAINERS or "each" in text[other.end : end]:
            line.each = line.each or other
        elif before[3] and other.unit == line.unit and len(line.amounts) == 1:
            first = line.amounts[0]
            line.amounts[0] = first._replace(high=other.high, number_end=other.number_end, end=other.end)
            line.quantity = line.amounts[0].quantity
        else:
            line.amounts.append(other)
            if before[1] or before[3] or line.unit not in MEASURES:
                line.same = line.same or other
            elif not line.same:
                line.extra = other
            _read_third_measure(text, other.end, end, line)
        at = end
    return at


def _read_third_measure(text: str, at: int, end: int, line: ParsedLine) -> None:
    """In "1 cup (4 oz/115 g)" the grams scale too."""
    start = _NUMBER_START.search(text, at, end)
    if start and (third := read_amount(text, start.start())) and third.unit:
        line.amounts.append(third)


def _read_container(text: str, at: int, line: ParsedLine) -> int:
    match = _SIZED_UNIT.match(text, at)
    unit = unit_named(match[2]) if match else None
    if match and (unit in CONTAINERS or unit in ("piece", "block", "knob", "bar")):
        if unit == "pot" or _NOT_A_UNIT.match(text, match.end()):
            return match.end() if "yog" in text.lower() else at
        line.container = unit
        return match.end()
    return at


def _read_later_amounts(text: str, at: int, line: ParsedLine) -> str:
    """Read amounts after the name: "rice, 300 g", "Couscous (60g) x2". Return the wording."""
    starts = _DIGIT.search(text, at) and [match.start() for match in _NUMBER_START.finditer(text, at)]
    if not starts:
        return text[at:]
    times = _MULTIPLIER.search(text, at) if line.quantity is None else None
    end = times.start() if times else len(text)
    reached = 0
    for start in starts:
        amount = read_amount(text, start) if reached <= start < end else None
        if amount is None:
            continue
        reached = amount.end
        after = _AFTER_RESTATED.match(text, amount.end)
        stands_alone = after or (amount.unit in MEASURES and text[amount.number_end] != "-")
        if line.quantity is None and stands_alone and start > at and amount.unit not in INCHES:
            line.quantity, line.unit = amount.quantity, None if amount.unit == "piece" else amount.unit
            line.amounts.append(amount)
            end = start if amount.end == end and "(" not in text[at:start] else end
        elif amount.unit in MEASURES or amount.unit == "stick":
            _place_later_measure(text, amount, after, line)
    if times:
        count = float(times[1])
        line.quantity = (line.quantity or 1) * count
        line.amounts = [Amount(count, count, None, times.start(1), times.end(), times.end())]
    return text[at:end]


def _place_later_measure(text: str, amount: Amount, after: re.Match[str] | None, line: ParsedLine) -> None:
    if text[amount.number_end] == "-" and not after:
        return
    if after and _BEFORE_RESTATED.search(text, max(0, amount.start - 16), amount.start):
        if after[1] or after[2] or line.unit in CONTAINERS:
            line.each = line.each or amount
            return
        line.same = line.same or amount
    elif after and (after[1] or after[2]):
        return
    line.amounts.append(amount)
