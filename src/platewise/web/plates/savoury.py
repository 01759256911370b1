"""How each kind of savoury dish is served."""

from platewise.web.plates import layers, table
from platewise.web.plates.canvas import (
    Area,
    Canvas,
    Look,
    darker,
    disc,
    lighter,
    mix,
    outline,
    polar,
    stained,
)
from platewise.web.plates.dish import Dish
from platewise.web.plates.layers import LETTUCE, coated, garnish

CHEESE = "#f6d06a"
CRUST = "#e2aa58"
TOMATO = "#d2432a"
_LEAVES = ("frill", "leaf")


def soup(canvas: Canvas, dish: Dish) -> None:
    layers.beside(canvas, dish)
    table.cutlery(canvas, dish, spoon=True)
    inside = table.bowl(canvas)
    layers.sauce(canvas, dish.colour, inside, level=True)
    if dish.bed and dish.bed.piece == "noodles":
        layers.bed(canvas, dish.bed, disc(74, -14, -10))
        _in_sectors(canvas, dish.pieces[:4], 58, 36, 66)
    else:
        canvas.heap(coated(dish.pieces, dish.colour, 0.6), inside.scaled(0.82), 0.3, 0.9)
        canvas.fill(outline(inside), dish.colour, 0.5)
        layers.swirl(canvas, inside.scaled(0.72), "#fff8e6", 4.5, 0.7 if dish.dollop else 0.25)
        canvas.heap(coated(dish.pieces, dish.colour, 0.1), inside.scaled(0.62), 0.6, 1.05)
    garnish(canvas, dish, inside.scaled(0.9))


def stew(canvas: Canvas, dish: Dish) -> None:
    layers.beside(canvas, dish)
    table.cutlery(canvas, dish, spoon=True)
    pool = table.bowl(canvas, disc(136))
    layers.sauce(canvas, dish.colour, pool, level=True)
    if dish.bed:
        angle = canvas.random.uniform(170, 290)
        canvas.add(f'<g transform="rotate({angle:.0f})">')
        layers.bed(canvas, dish.bed, Area(52, 0, 60, 88))
        canvas.add("</g>")
        pool = disc(80, *polar(-32, angle))
    canvas.heap(coated(dish.pieces, dish.colour, 0.5), pool.scaled(0.84), 0.4, 1.1)
    canvas.heap(coated(dish.pieces, dish.colour, 0.18), pool.scaled(0.76), 0.72, 1.2)
    if dish.whole and dish.whole.piece == "meatball":
        layers.wholes(canvas, dish.whole, pool, 0)
    if dish.dollop:
        canvas.put(dish.dollop, pool[:2], 1.15)
    garnish(canvas, dish, pool)


def skillet(canvas: Canvas, dish: Dish) -> None:
    layers.beside(canvas, dish)
    inside = table.skillet(canvas)
    layers.sauce(canvas, dish.colour, inside, level=True)
    if dish.bed:
        layers.bed(canvas, dish.bed._replace(colour=stained(dish.bed.colour, dish.colour, 0.7)), inside)
    canvas.heap(dish.pieces, inside.scaled(0.84), 0.62 if dish.bed else 0.9, 1.2)
    if dish.whole and dish.whole.piece == "fried-egg":
        for angle in (20, 110, 200, 290):
            canvas.put(dish.whole, polar(58, angle + canvas.random.uniform(-12, 12)), 1.05)
    garnish(canvas, dish, inside)


def heap(canvas: Canvas, dish: Dish) -> None:
    """Pasta, noodles, rice dishes and stir-fries: a bed with everything else on top."""
    layers.beside(canvas, dish)
    table.cutlery(canvas, dish)
    inside = table.bowl(canvas, disc(136)) if canvas.random.random() < 0.35 else table.plate(canvas)
    top = inside.scaled(0.8)
    ladled = dish.kind == "pasta" and dish.wetness > 70
    plain = dish.kind != "pasta" and dish.names(
        "stir", "pao", "sour", "saltado", "teriyaki", "sichuan", "dry", "basil"
    )
    if dish.bed:
        tint = 0 if ladled or plain or not dish.pieces else 0.32
        layers.bed(
            canvas, dish.bed._replace(colour=stained(dish.bed.colour, dish.colour, tint)), inside.scaled(0.95)
        )
    if dish.bed and (ladled or plain):
        top = inside.scaled(0.54 if ladled else 0.62)
        layers.sauce(canvas, dish.colour, top.scaled(1.12))
    cover = 1.9 if not dish.bed else 1.4 if plain else 1 if ladled else 0.7
    canvas.heap(coated(dish.pieces, dish.colour, 0.12), top, cover, 1.15)
    if dish.whole and dish.whole.piece in ("meatball", "fried-egg"):
        layers.wholes(canvas, dish.whole, disc(64), 0)
    garnish(canvas, dish, top.scaled(1.1))


def salad(canvas: Canvas, dish: Dish) -> None:
    layers.beside(canvas, dish)
    table.cutlery(canvas, dish)
    inside = table.bowl(canvas, disc(136))
    leaves = [look for look in dish.pieces if look.piece in _LEAVES]
    rest = [look for look in dish.pieces if look not in leaves]
    if leaves:
        canvas.fill(canvas.blob(inside.scaled(0.9)), darker(leaves[0].colour, 0.3))
        canvas.heap(leaves, inside.scaled(0.8), 1.7, 1.5)
    if dish.bed:
        layers.bed(canvas, dish.bed, inside.scaled(0.7 if leaves else 0.95))
    if dish.bread:
        rest.append(Look("cube", CRUST, 5))
    canvas.heap(rest, inside.scaled(0.8), 0.8 if leaves or dish.bed else 2.1, 1.2)
    garnish(canvas, dish, inside)


def bowl(canvas: Canvas, dish: Dish) -> None:
    layers.beside(canvas, dish)
    table.cutlery(canvas, dish)
    inside = table.bowl(canvas, disc(136))
    layers.bed(canvas, dish.bed or Look("rice", "#fffaee"), inside)
    heaps = dish.pieces if len(dish.pieces) > 3 else dish.pieces * 2
    _in_sectors(canvas, heaps, 68, 40, 360 / max(len(heaps), 1))
    if dish.whole and dish.whole.piece == "fried-egg":
        canvas.put(dish.whole, (0, 0), 1.2)
    garnish(canvas, dish, inside.scaled(0.7))


def plate(canvas: Canvas, dish: Dish) -> None:
    """Something whole, with its sides in heaps around it."""
    layers.beside(canvas, dish)
    table.cutlery(canvas, dish)
    table.plate(canvas)
    facing = canvas.random.choice((50, 75, 105, 130))
    sides = [
        *([dish.bed] if dish.bed else []),
        *(look for look in dish.pieces if look.piece not in ("ring", "nut", "onion")),
    ][:3] or [LETTUCE]
    spread = (0, 0, 88, 68)[len(sides)]
    for n, side in enumerate(sides):
        area = disc(
            (0, 68, 58, 47)[len(sides)], *polar(62, facing + 180 + (n - (len(sides) - 1) / 2) * spread)
        )
        if side is dish.bed:
            layers.bed(canvas, side, area.scaled(1.1))
        else:
            canvas.heap([side], area.scaled(0.78), 2.1, 1.15)
    middle = disc(70, *polar(38, facing))
    if dish.wetness > 25:
        layers.sauce(canvas, dish.colour, middle)
    if dish.whole:
        layers.wholes(canvas, dish.whole, middle, facing - 90)
    if dish.citrus:
        canvas.put(dish.citrus, polar(96, facing + 48), 0.95)
    garnish(canvas, dish, middle.scaled(0.8))


def tray(canvas: Canvas, dish: Dish) -> None:
    inside = table.tray(canvas)
    layers.browned(canvas, inside, "#e8c080")
    canvas.heap(dish.pieces, inside.scaled(0.87), 1, 1.3)
    if dish.whole:
        for x in (-84, 0, 84):
            canvas.put(dish.whole, (x, canvas.random.uniform(-22, 22)), 1, canvas.random.uniform(60, 80))
    if dish.citrus:
        canvas.heap([dish.citrus], inside.scaled(0.9), 0.08)
    garnish(canvas, dish, inside)


def bake(canvas: Canvas, dish: Dish) -> None:
    inside = table.baking_dish(canvas)
    filling = dish.pieces[0].colour if dish.sweet and dish.pieces else dish.colour
    layers.sauce(canvas, filling, inside, level=True)
    top = inside._replace(rx=inside.rx - 9, ry=inside.ry - 9)
    potato = next((look for look in dish.pieces if look.piece == "potato"), None)
    if dish.whole and dish.whole.piece in ("roll", "sausage"):
        if dish.whole.piece == "sausage":
            _melted(canvas, top, "#eebc62")
        for x in range(-100, 101, 50):
            canvas.put(dish.whole, (x, 0), 1.3, 90 + canvas.random.uniform(-4, 4))
        if dish.whole.piece == "roll":
            layers.sauce(canvas, dish.colour, Area(0, 0, 126, 36))
            canvas.heap([Look("shred", CHEESE)], Area(0, 0, 110, 28), 1)
    elif dish.sweet:
        canvas.heap(dish.pieces, top.scaled(0.92), 0.8, 1.2)
        canvas.heap([Look("crumb", CRUST), Look("crumb", "#f0cc88")], top.scaled(0.84), 1.5, 1.5)
    elif dish.bed and dish.bed.piece in ("elbow", "tube", "twist"):
        _melted(canvas, top, CHEESE)
        canvas.heap([dish.bed._replace(weight=30), *dish.pieces[:2]], top.scaled(0.92), 1.1, 1.2)
        layers.browned(canvas, top.scaled(0.9), CHEESE)
    elif potato and dish.names("hotpot", "gratin", "dauphinoise"):
        for y in range(-68, 70, 34):
            for x in range(-106, 110, 21):
                canvas.put(potato, (x, y + canvas.random.uniform(-2, 2)), 1.4, canvas.random.uniform(75, 105))
    else:
        _melted(canvas, top, "#f7dc94" if dish.names("pie") else CHEESE)
        if dish.names("pie"):
            ridges = "".join(f"M-114 {y}" + "q14-8 28.5 0t28.5 0" * 4 for y in range(-72, 80, 12))
            canvas.stroke(ridges, "#cf8c38", 2.4, 0.6)
        else:
            canvas.heap(
                [look for look in dish.pieces if look.piece in ("tomato", "leaf")], top.scaled(0.7), 0.2, 1.4
            )
        # A spoonful has been taken, which shows what is underneath.
        gap = Area(88, 52, 44, 40)
        layers.sauce(canvas, darker(filling, 0.08), gap)
        canvas.heap([look for look in dish.pieces if look is not potato], gap.scaled(0.72), 1.5)
    if not dish.sweet:
        garnish(canvas, dish, top)


def pizza(canvas: Canvas, dish: Dish) -> None:
    layers.beside(canvas, dish, bread=False)
    inside = table.board(canvas)
    canvas.fill(canvas.blob(inside, 0.015, 18), canvas.glow("#f4d391", "#d29040", 0.84), lift=4)
    canvas.specks(inside.scaled(0.98), 70, "#8a4a1c", 4, 3, 0.3)
    canvas.fill(canvas.blob(inside.scaled(0.86), 0.03, 18), dish.colour)
    cheeses = [look for look in dish.pieces if look.piece == "shred" or look.colour == "#fffaee"]
    melt = canvas.glow("#fff6dc", "#f8d684", 0.6)
    for x, y in canvas.spots(inside.scaled(0.68), 13 if cheeses else 0):
        canvas.fill(canvas.blob(disc(canvas.random.uniform(16, 24), x, y), 0.2, 8), melt)
    canvas.heap(
        [look for look in dish.pieces if look not in cheeses],
        inside.scaled(0.7),
        0.26 if cheeses else 0.7,
        1.1,
    )
    cuts(canvas, inside.rx * 0.98, 3)
    garnish(canvas, dish, inside.scaled(0.85))


def tacos(canvas: Canvas, dish: Dish) -> None:
    table.board(canvas, square=True)
    shell = LETTUCE.colour if dish.names("lettuce") else "#f0cf84"
    for x in (-102, 0, 102):
        y, turn = canvas.random.randint(-8, 8), canvas.random.randint(6, 14)
        canvas.add(f'<g transform="translate({x} {y})rotate({turn})">')
        canvas.fill(outline(Area(0, 0, 52, 94)), canvas.glow(darker(shell), shell, 0.4), lift=6)
        canvas.heap([LETTUCE], Area(0, 0, 14, 66), 1.6, 0.9)
        canvas.heap(dish.pieces, Area(0, 0, 23, 72), 1.9, 0.95)
        if dish.whole and dish.whole.piece == "meatball":
            for y in (-42, 0, 42):
                canvas.put(dish.whole, (0, y), 1.1)
        for side in (-1, 1):
            flap = f"M0-94A52 94 0 0 {int(side > 0)} 0 94Q{side * 62} 0 0-94z"
            canvas.fill(flap, lighter(shell, 0.2 - side * 0.15), lift=2)
            canvas.specks(Area(side * 41, 0, 5, 40), 7, darker(shell, 0.35), 3, 1.5, 0.45)
        if dish.dollop:
            canvas.stroke("M-8-52" + "q26 9 0 17t0 17" * 3, dish.dollop.colour, 3.2)
        canvas.heap(dish.sprinkles, Area(0, 0, 16, 60), 0.2)
        canvas.add("</g>")
    if dish.citrus:
        canvas.put(dish.citrus, (-150, 100))
        canvas.put(dish.citrus, (152, -98))


def burger(canvas: Canvas, dish: Dish) -> None:
    """Seen from the side, since from above it is only a bun."""
    table.plate(canvas)
    sides = [look for look in dish.pieces if look.piece in ("wedge", "baton")]
    canvas.heap(sides, Area(62, 30, 44, 58), 2, 1.3)
    long = not dish.names("burger", "cheeseburger", "hamburger", "slider")
    scale = "1.25 .85" if long else "1.05"
    filling = darker(dish.pieces[0].colour, 0.1) if dish.pieces else "#6e3a22"
    canvas.add(f'<g transform="translate({-22 if sides else 0} 4)rotate(-6)scale({scale})">')
    canvas.fill("M-74 38H74Q78 68 50 68H-50Q-78 68-74 38z", "#dd9c4a", lift=8)
    canvas.fill(
        outline(Area(0, 27, 80, 17, True), 16), mix(filling, "#7a4222", 0.15 if long else 0.55), lift=3
    )
    canvas.specks(Area(0, 29, 68, 9, True), 26, darker(filling, 0.4), 3, 3, 0.6)
    if any(look.piece == "shred" and look.colour > "#f5" for look in dish.pieces) or dish.names(
        "cheeseburger"
    ):
        canvas.fill("M-78 8H78L66 20L44 17L20 38L-14 18L-50 30L-64 17z", "#f9c231", lift=2)
    canvas.fill(outline(Area(-34, 3, 40, 7, True), 7) + outline(Area(36, 3, 40, 7, True), 7), TOMATO, lift=2)
    canvas.fill("M-82-16H82q8 12-4 16" + "q-8-7-13 0t-13 0" * 6 + "q-12-4-4-16z", LETTUCE.colour, lift=2)
    canvas.fill(
        "M-78-20Q-78-80 0-80T78-20Q78-11 66-11H-66Q-78-11-78-20z",
        canvas.glow("#f2bd68", "#d68e3a", 0.25),
        lift=3,
    )
    canvas.specks(Area(0, -50, 50, 19), 20, "#fff3d2", 2.8, 3.5)
    canvas.add("</g>")


def toasts(canvas: Canvas, dish: Dish) -> None:
    layers.beside(canvas, dish, bread=False)
    table.cutlery(canvas, dish)
    table.plate(canvas)
    for angle in (-90, 30, 150):
        at = polar(58, angle)
        canvas.put(Look("toast", "#c98c48"), at, 1.35, angle + 90)
        layers.browned(canvas, disc(34, *at), CHEESE)
        canvas.heap(dish.pieces, disc(27, *at), 1.5)
        garnish(canvas, dish, disc(36, *at))


def stuffed(canvas: Canvas, dish: Dish) -> None:
    layers.beside(canvas, dish)
    table.cutlery(canvas, dish)
    table.plate(canvas)
    skin = "#4e2a54" if dish.names("aubergine", "imam") else TOMATO if dish.names("pepper") else "#b27a3c"
    filling = [look for look in dish.pieces if look.piece not in ("potato", "skinned", "strip")]
    for x, y in ((-50, -10), (50, 10)):
        area = Area(x, y, 48, 76)
        canvas.fill(canvas.blob(area, 0.04), canvas.glow(lighter(skin), skin, 0.7), lift=7)
        layers.bed(canvas, dish.bed or Look("grain", "#fbe7ae"), area.scaled(0.8))
        layers.sauce(canvas, dish.colour, area.scaled(0.56))
        canvas.heap(filling, area.scaled(0.52), 1.3)
        garnish(canvas, dish, area.scaled(0.7))


def dip(canvas: Canvas, dish: Dish) -> None:
    layers.beside(canvas, dish)
    table.cutlery(canvas, dish, spoon=True)
    inside = table.bowl(canvas, disc(124))
    colour = mix(dish.colour, dish.pieces[0].colour, 0.4) if dish.pieces else dish.colour
    layers.sauce(canvas, colour, inside, level=True)
    layers.swirl(canvas, inside.scaled(0.82), darker(colour, 0.14), 9, 0.6)
    canvas.heap(dish.pieces, inside.scaled(0.42), 1.2)
    if not dish.sweet:
        garnish(canvas, dish, inside)


def cuts(canvas: Canvas, radius: float, count: int) -> None:
    start = canvas.random.uniform(0, 60)
    ends = (polar(radius, start + 180 * n / count) for n in range(count))
    canvas.stroke("".join(f"M{x:.0f} {y:.0f}L{-x:.0f} {-y:.0f}" for x, y in ends), "#5a2c10", 1.6, 0.4)


def _melted(canvas: Canvas, area: Area, colour: str) -> None:
    edge = "".join(canvas.blob(disc(26, x, y), 0.15, 7) for x, y in canvas.spots(area.scaled(0.82), 46))
    canvas.stroke(edge, darker(colour, 0.25), 4, 0.8)
    canvas.fill(edge + outline(area.scaled(0.86)), colour)
    canvas.specks(area.scaled(0.85), 26, lighter(colour, 0.5), 13, 9, 0.5)
    layers.browned(canvas, area, colour)


def _in_sectors(canvas: Canvas, looks: tuple[Look, ...], reach: float, radius: float, step: float) -> None:
    start = canvas.random.uniform(-40, 20)
    for n, look in enumerate(looks):
        canvas.heap([look], disc(radius * 0.85, *polar(reach, start + n * step)), 2.2, 1.1)
