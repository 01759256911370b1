"""The table and what stands on it. Each vessel returns the area that is left for food."""

from platewise.web.plates.canvas import SHADOW, Area, Canvas, darker, disc, lighter, mix, outline, polar
from platewise.web.plates.dish import Dish

_CLOTHS = (
    "#e9b9a0",
    "#a9c4b0",
    "#ecd08c",
    "#9fbcc8",
    "#d99a80",
    "#c5cf9c",
    "#e6cfb2",
    "#7fa69c",
    "#d8b0ac",
    "#8ea3bc",
)
_GLAZES = ("#2f5f7a", "#3c6b58", "#b8553a", "#33414f", "#c9953c", "#fbf7ee")
_CHINA = "#fdfaf3"
_CHOPSTICK_CUISINES = ("chinese", "japanese", "korean", "vietnamese", "thai")


def lay_table(canvas: Canvas) -> None:
    cloth = canvas.random.choice(_CLOTHS)
    canvas.fill("M-200-150h400v300h-400z", cloth)
    canvas.fill(outline(disc(290, -50, -50)), canvas.glow("#ffffff", "#ffffff", 0, (0.3, 0)))
    side = canvas.random.choice((-1, 1))
    canvas.add(f'<g transform="translate({side * 128} 92)rotate({canvas.random.randint(12, 34) * side})">')
    canvas.fill(outline(Area(0, 0, 82, 120, True), 3), mix(cloth, "#fffaf0", 0.78), lift=3)
    stripe = darker(cloth, 0.2)
    if canvas.random.random() < 0.5:
        canvas.stroke("M-66-119v240M66-119v240", stripe, 4, 0.6)
        canvas.stroke("M-58-119v240M58-119v240", stripe, 1.4, 0.6)
    else:
        down = "".join(f"M{x}-120h10v240h-10z" for x in range(-75, 80, 20))
        canvas.fill(down, stripe, 0.2)
        canvas.fill("".join(f"M-82 {y}h164v10h-164z" for y in range(-115, 120, 20)), stripe, 0.2)
    canvas.add("</g>")


def cutlery(canvas: Canvas, dish: Dish, spoon: bool = False) -> None:
    canvas.add(f'<g transform="translate(166 14)rotate({canvas.random.randint(-3, 7)})">')
    if dish.cuisine in _CHOPSTICK_CUISINES and not dish.sweet:
        canvas.fill("M-7-112h2.5L-2 118h-6.5zM3-112h2.5L12 118H5.5z", "#5a3320", lift=3)
        canvas.fill("M-8 78h6v40h-6.5zM5 78h6l1 40H5.5z", "#c2452d")
    else:
        head = (
            "M-3-42Q-16-50-15-68Q-13-92 0-92T15-68Q16-50 3-42"
            if spoon
            else "M-3-40Q-12-46-12-58L-11-92h3L-7-64h2.5L-4.5-92h3V-64h3V-92h3V-64H7L8-92h3L12-58Q12-46 3-40"
        )
        canvas.fill(head + "L6 88Q0 99-6 88z", "#e8e4dc", lift=4)
        canvas.stroke("M-1-30L-2 84", "#ffffff", 1.6, 0.9)
        if spoon:
            canvas.fill(outline(Area(0, -68, 11, 19)), canvas.glow("#c4bfb6", "#e8e4dc", 0.1))
    canvas.add("</g>")


def plate(canvas: Canvas) -> Area:
    china = canvas.random.choice((_CHINA, _CHINA, _CHINA, "#eef2ee", "#f6ecdc"))
    _round_shadow(canvas, disc(138))
    canvas.fill(outline(disc(138)), china)
    canvas.fill(outline(disc(112)), canvas.glow(china, mix(china, "#8a7658", 0.16), 0.86))
    glaze, pattern = canvas.random.choice(_GLAZES[:-1]), canvas.random.random()
    if pattern < 0.4:
        canvas.stroke(outline(disc(136.5)), glaze, 3)
    elif pattern < 0.7:
        canvas.stroke(outline(disc(131)) + outline(disc(127)), glaze, 1.1, 0.7)
    else:
        dots = "".join("M{:.1f} {:.1f}h.1".format(*polar(128, angle)) for angle in range(0, 360, 6))
        canvas.stroke(dots, glaze, 2.8, 0.55)
    return disc(112)


def bowl(canvas: Canvas, area: Area = disc(132)) -> Area:  # noqa: B008
    glaze = canvas.random.choice(_GLAZES)
    _round_shadow(canvas, area, 1.7)
    canvas.fill(outline(area), glaze)
    canvas.stroke(outline(area.scaled(0.985)), lighter(glaze), area.rx / 90, 0.7)
    canvas.fill(outline(area.scaled(0.93)), canvas.glow(_CHINA, "#ddd2bf", 0.78))
    return area.scaled(0.83)


def skillet(canvas: Canvas) -> Area:
    canvas.add(f'<g transform="rotate({canvas.random.choice((-30, -22, 22, 30))})">')
    canvas.fill("M120-19Q150-10 230-15V15Q150 10 120 19zM-124-28q-28 2-28 28t28 28z", "#34312f", lift=6)
    canvas.add("</g>")
    _round_shadow(canvas, disc(134), 1.7)
    canvas.fill(outline(disc(134)), "#3d3936")
    canvas.stroke(outline(disc(131)), "#6a645e", 1.6)
    canvas.fill(outline(disc(126)), "#262321")
    return disc(117)


def baking_dish(canvas: Canvas) -> Area:
    glaze, area = canvas.random.choice(_GLAZES), Area(0, 0, 152, 112, True)
    canvas.fill(outline(Area(0, 0, 172, 42, True), 16), darker(glaze, 0.08), lift=7)
    canvas.fill(outline(area, 34), glaze, lift=12)
    canvas.fill(outline(Area(0, 0, 144, 104, True), 28), "#f6eddc")
    return Area(0, 0, 136, 96, True)


def tray(canvas: Canvas) -> Area:
    canvas.fill(outline(Area(0, 0, 170, 122, True)), "#55524f", lift=9)
    canvas.stroke(outline(Area(0, 0, 166, 118, True), 17), "#86817b", 1.6)
    canvas.fill(outline(Area(0, 0, 160, 112, True), 14), "#3f3c3a")
    canvas.fill("M-154-103L150-109L155 104L-150 109z", "#efdfc0")
    return Area(0, 0, 148, 100, True)


def board(canvas: Canvas, square: bool = False) -> Area:
    area = Area(0, 0, 168, 116, True) if square else disc(141)
    wood = canvas.random.choice(("#b98450", "#a8703f", "#c79a64"))
    if not square:
        canvas.fill("M100 62L190 112q10 22-14 28L84 90z", wood, lift=6)
    canvas.fill(outline(area), wood, lift=9)
    grain = "".join(f"M-100 {y}q60 {canvas.random.randint(-6, 6)} 200 0" for y in range(-90, 100, 18))
    canvas.stroke(grain, darker(wood), 1.2, 0.35)
    canvas.stroke(outline(area.scaled(0.955), 16), darker(wood), 2, 0.5)
    return area.scaled(0.9)


def _round_shadow(canvas: Canvas, area: Area, depth: float = 1) -> None:
    drop = area.rx / 28 * depth
    shadow = area.scaled(1.07)._replace(x=area.x + drop * 0.7, y=area.y + drop)
    canvas.fill(outline(shadow), canvas.glow(SHADOW, SHADOW, 0.84, (0.34, 0)))
