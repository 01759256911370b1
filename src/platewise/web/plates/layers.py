"""The layers that dishes are built from: beds, sauces, whole things and what is sprinkled on top."""

from platewise.web.plates import table
from platewise.web.plates.canvas import (
    SHADOW,
    Area,
    Canvas,
    Look,
    darker,
    disc,
    lighter,
    mix,
    outline,
    polar,
    size_of,
)
from platewise.web.plates.dish import Dish

PARSLEY = Look("herb", "#3f9138")
LETTUCE = Look("frill", "#7dba48")


def bed(canvas: Canvas, look: Look, area: Area) -> None:
    colour, room = look.colour, area.rx * area.ry
    if look.piece == "noodles":
        _noodles(canvas, colour, area)
    elif look.piece == "mash":
        canvas.fill(canvas.blob(area), canvas.glow(lighter(colour), darker(colour, 0.06)), lift=4)
        swirl(canvas, area.scaled(0.75), darker(colour, 0.12), 3, 0.6)
        canvas.put(Look("cube", "#f9d658"), (area.x, area.y), 0.9)
    elif look.piece in ("rice", "grain"):
        length, width = (5.5, 3.3) if look.piece == "rice" else (0.6, 3.6)
        ground = mix(colour, "#a8803c", 0.24)
        canvas.fill(canvas.blob(area, 0.04, 16), canvas.glow(mix(colour, ground, 0.45), ground), lift=4)
        canvas.specks(area.scaled(0.95), int(room / 60), darker(ground, 0.08), width, length)
        canvas.specks(area.scaled(0.97), int(room / 26), colour, width, length)
        canvas.specks(area.scaled(0.85), int(room / 55), mix(colour, "#ffffff", 0.45), width, length)
    else:
        canvas.fill(canvas.blob(area.scaled(0.9)), darker(colour, 0.22))
        canvas.heap([look], area.scaled(0.9), 1.7, 1.1)


def _noodles(canvas: Canvas, colour: str, area: Area) -> None:
    shake = canvas.random.uniform
    canvas.fill(canvas.blob(area.scaled(0.93)), darker(colour, 0.2), lift=4)
    coils = "".join(
        canvas.blob(area.scaled(1 - inset / area.rx), 0.05) for inset in range(7, int(area.rx), 5)
    )
    canvas.stroke(coils, darker(colour, 0.2), 5.6)
    canvas.stroke(coils, darker(colour, 0.03), 3.6)
    for x, y in canvas.spots(area.scaled(0.56), int(area.rx * area.ry / 380) + 4):
        start, reach = shake(0, 360), min(area.rx, area.ry) * shake(0.36, 0.5)
        strands = ""
        for radius in (reach, reach - 5, reach - 10):
            (x1, y1), (x2, y2) = polar(radius, start + shake(-15, 15)), polar(radius, start + shake(195, 240))
            strands += f"M{x + x1:.0f} {y + y1:.0f}A{radius:.0f} {radius:.0f} 0 1 1 {x + x2:.0f} {y + y2:.0f}"
        canvas.stroke(strands, darker(colour, 0.2), 5.6)
        canvas.stroke(strands, lighter(colour, shake(0, 0.3)), 3.8)


def sauce(canvas: Canvas, colour: str, area: Area, level: bool = False) -> None:
    """A `level` sauce fills its bowl, and any other lies in a pool."""
    shape = outline(area) if level else canvas.blob(area, 0.09, 14)
    canvas.fill(shape, canvas.glow(lighter(colour, 0.08), darker(colour, 0.13), 0.6), lift=0 if level else 2)
    if level:
        canvas.stroke(shape, lighter(colour), 3, 0.6)
    count = int(area.rx * area.ry / 420) + 1
    canvas.specks(area.scaled(0.85), count, darker(colour), 7, 4, 0.3)
    canvas.specks(area.scaled(0.88), count, lighter(colour, 0.5), 3.4, 1, 0.5)


def swirl(canvas: Canvas, area: Area, colour: str, width: float, opacity: float) -> None:
    start = canvas.random.uniform(0, 360)
    turns = (polar(0.12 + step / 55, start + 16 * step) for step in range(48))
    points = " ".join(f"{area.x + x * area.rx:.1f} {area.y + y * area.ry:.1f}" for x, y in turns)
    canvas.stroke(f"M{points}", colour, width, opacity)


def coated(looks: tuple[Look, ...], colour: str, share: float) -> list[Look]:
    """Greens stay bright, since a sauce's colour would turn them to mud."""
    return [
        look._replace(colour=mix(look.colour, colour, share * (look.colour[1:3] > look.colour[3:5])))
        for look in looks
    ]


def browned(canvas: Canvas, area: Area, colour: str) -> None:
    paint = canvas.glow(darker(colour, 0.3), darker(colour, 0.2), 0.15, (0.75, 0))
    for x, y in canvas.spots(area.scaled(0.84), int(area.rx * area.ry / 430) + 1):
        size = canvas.random.uniform(6, 17)
        canvas.fill(outline(Area(x, y, size * 1.25, size)), paint)


def wholes(canvas: Canvas, look: Look, area: Area, turn: float) -> None:
    """As many as make a serving: one steak, or three skewers side by side."""
    size = size_of(look)
    if look.piece in ("meatball", "patty", "triangle"):
        count = 7 if look.piece == "meatball" else 3
        for at in canvas.spots(area.scaled(0.66), count):
            canvas.put(look, at, 1.3)
        return
    count = 1 if size > 40 or look.piece == "fried-egg" else 2 if size > 30 else 3
    for n in range(count):
        x, y = polar((n - (count - 1) / 2) * size * 1.6, turn + 90)
        canvas.put(
            look, (area.x + x, area.y + y), 1.3 if count == 1 else 1.15, turn + canvas.random.uniform(-5, 5)
        )


def garnish(canvas: Canvas, dish: Dish, area: Area) -> None:
    herb = next((look for look in dish.sprinkles if look.piece == "herb"), PARSLEY)
    canvas.heap([herb._replace(piece="flecks")], area.scaled(0.85), 0.05, 0.9)
    canvas.heap(dish.sprinkles, area.scaled(0.7), 0.06, 0.95)
    canvas.specks(area.scaled(0.8), 16, SHADOW, 1.3, opacity=0.55)


def beside(canvas: Canvas, dish: Dish, bread: bool = True) -> None:
    """Fill the table's corners with what the dish is served with."""
    if bread and dish.bread:
        canvas.put(dish.bread, (-166, -96), 1.25)
        canvas.put(dish.bread, (-178, -48), 1.15)
    elif dish.dollop:
        inside = table.bowl(canvas, disc(40, -166, -104))
        canvas.put(dish.dollop, inside[:2], 1.9)
        canvas.put(PARSLEY, inside[:2])
    elif dish.sprinkles:
        inside = table.bowl(canvas, disc(36, -166, -106))
        canvas.heap(dish.sprinkles[:1], inside.scaled(0.7), 2.4)
    if dish.citrus:
        canvas.put(dish.citrus, (-166, 92), 1.05)
        canvas.put(dish.citrus, (-140, 126), 0.95)
    else:
        canvas.heap(dish.sprinkles[:1], Area(-166, 104, 20, 28), 0.28, 1.15)
