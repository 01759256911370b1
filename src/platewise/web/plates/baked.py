"""How pastry, cakes, puddings and drinks are served."""

from platewise.web.plates import layers, table
from platewise.web.plates.canvas import Area, Canvas, Look, darker, disc, lighter, mix, outline, polar
from platewise.web.plates.dish import Dish
from platewise.web.plates.savoury import CRUST, cuts

CREAM = Look("dollop", "#fffaf0")
MINT = Look("leaf", "#4c9c44")


def pie(canvas: Canvas, dish: Dish) -> None:
    if dish.sweet and not dish.pieces:
        tart(canvas, dish)
        return
    inside = _pastry_case(canvas, dish)
    layers.sauce(canvas, dish.pieces[0].colour if dish.pieces else dish.colour, inside, level=True)
    canvas.heap(dish.pieces, inside.scaled(0.85), 1.1, 1.1)
    for turn in (30, 120):
        canvas.add(f'<g transform="rotate({turn})">')
        for y in range(-80, 81, 40):
            half = (110**2 - y**2) ** 0.5
            canvas.fill(outline(Area(0, y, half, 11, True), 4), "#ebbc6a", lift=3)
            canvas.stroke(f"M{12 - half:.0f} {y}H{half - 12:.0f}", "#d6903a", 9, 0.45)
        canvas.add("</g>")
    _crimp(canvas)


def tart(canvas: Canvas, dish: Dish) -> None:
    inside = _pastry_case(canvas, dish)
    colour = dish.colour if dish.sweet else "#f7d672"
    canvas.fill(outline(inside.scaled(1.06)), canvas.glow(lighter(colour, 0.2), darker(colour, 0.1), 0.7))
    layers.browned(canvas, inside, colour)
    canvas.heap(dish.pieces, inside.scaled(0.8), 0.9 if dish.sweet else 0.45, 1.1)
    if dish.sweet or dish.names("quiche", "tart", "flan"):
        _crimp(canvas)
    cuts(canvas, inside.rx, 3)
    if not dish.sweet:
        layers.garnish(canvas, dish, inside)


def cake(canvas: Canvas, dish: Dish) -> None:
    table.cutlery(canvas, dish)
    table.plate(canvas)
    start = canvas.random.uniform(10, 60)
    (x1, y1), (x2, y2) = polar(108, start), polar(108, start + 48)
    icing = dish.colour if dish.colour < "#a0" else lighter(dish.colour, 0.55)
    whole = f"M0 0L{x2:.0f} {y2:.0f}A108 108 0 1 1 {x1:.0f} {y1:.0f}z"
    canvas.specks(disc(20, *polar(76, start + 24)), 9, darker(dish.colour), 3)
    canvas.fill(whole, canvas.glow(lighter(icing, 0.12), icing), lift=12)
    canvas.stroke(whole, darker(dish.colour, 0.15), 5)
    toppings = dish.pieces or ((dish.citrus,) if dish.citrus else (Look("flecks", darker(dish.colour, 0.4)),))
    for n in range(9):
        at = polar(82, start + 68 + n * 34)
        canvas.put(CREAM._replace(colour=lighter(icing, 0.6)), at, 1.05)
        canvas.put(toppings[n % len(toppings)], at, 0.85)
    canvas.heap(toppings, disc(30, *polar(-20, start + 24)), 1.2)


def batch(canvas: Canvas, dish: Dish) -> None:
    """Cookies, muffins or squares."""
    look = Look(dish.kind.removesuffix("s"), mix(dish.colour, CRUST, 0.25))
    if dish.kind == "cookies":
        table.plate(canvas)
        places = [*(polar(76, angle) for angle in range(10, 370, 60)), (0, 0)]
    else:
        table.board(canvas, square=True)
        places = [(x, y) for y in (-50, 50) for x in (-100, 0, 100)]
    for at in places:
        canvas.put(look, at, 1.1 if dish.kind == "cookies" else 1.3, canvas.random.uniform(-10, 10))
        canvas.heap(dish.pieces, disc(22, *at), 0.55, 0.85)
        canvas.specks(disc(25, *at), 12, "#fffaf0", 1.5, opacity=0.7)


def loaf(canvas: Canvas, dish: Dish) -> None:
    table.board(canvas, square=True)
    crumb = lighter(dish.colour, 0.3)
    crust, body = darker(crumb, 0.36), Area(-58, 0, 92, 62, True)
    canvas.fill(outline(body, 30), canvas.glow(darker(crumb, 0.18), crust, 0.3), lift=10)
    canvas.stroke("M-128 2q30-12 60-2t78-2", crumb, 12, 0.85)
    canvas.heap(dish.sprinkles, body.scaled(0.7), 0.15)
    for x, y in ((66, -10), (92, 4), (114, 20)):
        cut = Area(x, y, 40, 58, True)
        canvas.fill(outline(cut), crust, lift=5)
        canvas.fill(outline(cut.scaled(0.9), 17), crumb)
        canvas.specks(cut.scaled(0.72), 24, darker(crumb), 2.6, 1.5, 0.6)
        canvas.heap(dish.pieces[:2], cut.scaled(0.6), 0.12, 0.55)


def pancakes(canvas: Canvas, dish: Dish) -> None:
    table.cutlery(canvas, dish)
    table.plate(canvas)
    paint = canvas.glow("#d9923c", "#f4d48c", 0.72)
    for x, y in ((12, 14), (-10, 6), (0, -8)):
        canvas.fill(canvas.blob(disc(88, x, y), 0.025), paint, lift=5)
    canvas.fill(canvas.blob(disc(50, 4, 0), 0.25), "#a85a14", 0.6)
    canvas.put(Look("cube", "#fbe07c"), (0, -6), 1.6)
    canvas.heap(dish.pieces, disc(72), 0.3, 1.1)


def pudding(canvas: Canvas, dish: Dish) -> None:
    table.cutlery(canvas, dish, spoon=True)
    inside = table.bowl(canvas, disc(122))
    layers.sauce(canvas, dish.colour, inside, level=True)
    layers.swirl(canvas, inside.scaled(0.82), lighter(dish.colour), 7, 0.6)
    canvas.put(CREAM, (-14, -10), 2.1)
    canvas.heap(dish.pieces, disc(44, 26, 24), 1.3, 1.15)
    canvas.put(MINT, (-18, -16), 0.85)


def drink(canvas: Canvas, dish: Dish) -> None:
    """Seen from the side."""
    canvas.fill(outline(Area(8, 112, 74, 15)), "#2c1404", 0.16)
    canvas.stroke("M6 80L34-112L62-128", "#fffaf0", 8)
    canvas.fill("M-66-92H66L54 104Q53 116 40 116H-40Q-53 116-54 104z", "#ffffff", 0.45)
    canvas.fill("M-59-66H59L49 96Q48 104 39 104H-39Q-48 104-49 96z", dish.colour, 0.94)
    canvas.fill(outline(Area(0, -66, 59, 8)), lighter(dish.colour))
    canvas.heap([Look("ice", lighter(dish.colour, 0.4))], Area(0, -18, 30, 34), 1.2)
    canvas.specks(Area(0, 52, 36, 42), 14, "#ffffff", 3.4, opacity=0.45)
    canvas.stroke(outline(Area(0, -92, 66, 9)), "#ffffff", 2.5, 0.85)
    canvas.stroke("M-52-52L-43 86", "#ffffff", 5, 0.4)
    canvas.put(dish.citrus or next(iter(dish.pieces), MINT), (-62, -92), 1.6, 150)
    canvas.heap(dish.pieces, Area(112, 104, 34, 16), 1.3, 1.3)


def _pastry_case(canvas: Canvas, dish: Dish) -> Area:
    if not dish.sweet:
        layers.beside(canvas, dish, bread=False)
    table.cutlery(canvas, dish)
    inside = table.plate(canvas)
    canvas.fill(outline(inside), darker(CRUST, 0.1), lift=6)
    return inside.scaled(0.93)


def _crimp(canvas: Canvas) -> None:
    for angle in range(0, 360, 10):
        canvas.put(Look("pillow", CRUST), polar(112, angle), 0.85, angle + 55)
