"""Makes docs/ludo.svg and docs/trictrac.svg: `python -m tests.cli.pictures`.

It plays the real screen against bots on a private service, so each run gives another position.
"""

import asyncio
from html import escape

from rich.style import Style

import dicehall
from dicehall_cli.connection.private_service import connect_to_private_service
from dicehall_cli.session.fullscreen.play import PlayApp
from tests.cli.sitter import sitting_at
from tests.harness import CHECKOUT

DARK = "#d8dee4", "#14181d"
WIDTH, HEIGHT, MARGIN = 9, 18, 14
FONTS = "ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace"
# Drawn as shapes, since a font's would leave gaps: left, top, width and height within a cell.
BLOCKS = {
    "█": [(0, 0, 9, 18)],
    "▀": [(0, 0, 9, 9)],
    "▄": [(0, 9, 9, 9)],
    "▌": [(0, 0, 4.5, 18)],
    "▐": [(4.5, 0, 4.5, 18)],
    "▁": [(0, 16, 9, 2)],
    "▟": [(4.5, 0, 4.5, 9), (0, 9, 9, 9)],
    "▙": [(0, 0, 4.5, 9), (0, 9, 9, 9)],
    "▜": [(0, 0, 9, 9), (4.5, 9, 4.5, 9)],
    "▛": [(0, 0, 9, 9), (0, 9, 4.5, 9)],
    "▗": [(4.5, 9, 4.5, 9)],
    "▖": [(0, 9, 4.5, 9)],
    "▝": [(4.5, 0, 4.5, 9)],
    "▘": [(0, 0, 4.5, 9)],
    "─": [(0, 9, 9, 1)],
    "│": [(4, 0, 1, 18)],
    "╭": [(4, 9, 5, 1), (4, 9, 1, 9)],
    "╮": [(0, 9, 5, 1), (4, 9, 1, 9)],
    "╰": [(4, 9, 5, 1), (4, 0, 1, 9)],
    "╯": [(0, 9, 5, 1), (4, 0, 1, 9)],
    "┬": [(0, 9, 9, 1), (4, 9, 1, 9)],
    "┴": [(0, 9, 9, 1), (4, 0, 1, 9)],
}


def svg(strips, colours=DARK):
    """Textual's own export loads a font from the web, which a README's image may not."""
    width, height = strips[0].cell_length * WIDTH + 2 * MARGIN, len(strips) * HEIGHT + 2 * MARGIN
    papers, inks, texts = {}, {}, []
    for row, strip in enumerate(strips):
        x, y = MARGIN, MARGIN + row * HEIGHT
        for text, style, _ in strip.simplify():
            ink, paper = _colours(style or Style(), colours)
            if paper != colours[1]:
                papers.setdefault(paper, []).append(_rectangle(x, y, len(text) * WIDTH, HEIGHT))
            letters = {}
            for character in text:
                for left, top, *size in BLOCKS.get(character, ()):
                    inks.setdefault(ink, []).append(_rectangle(x + left, y + top, *size))
                if character not in BLOCKS and character != " ":
                    letters[x] = character
                x += WIDTH
            if letters:
                texts.append(_text(letters, y, ink, style or Style()))
    shapes = [
        f'<path fill="{colour}" shape-rendering="crispEdges" d="{"".join(boxes)}"/>'
        for colour, boxes in [*papers.items(), *inks.items()]
    ]
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"'
            f' width="{width}" height="{height}" font-family="{FONTS}" font-size="15">',
            f'<rect width="{width}" height="{height}" rx="8" fill="{colours[1]}"/>',
            *shapes,
            *texts,
            "</svg>\n",
        ]
    )


def _colours(style, defaults):
    ink, paper = (
        default if colour is None or colour.is_default else colour.get_truecolor().hex
        for colour, default in zip((style.color, style.bgcolor), defaults, strict=True)
    )
    return (paper, ink) if style.reverse else (ink, paper)


def _rectangle(x, y, width, height):
    return f"M{x} {y}h{width}v{height}h-{width}z"


def _text(letters, y, ink, style):
    """Each letter is placed, so the columns line up in any font."""
    looks = {
        ' font-weight="bold"': style.bold,
        ' font-style="italic"': style.italic,
        ' opacity=".6"': style.dim,
    }
    spans = "".join(f'<tspan x="{x}">{escape(letter)}</tspan>' for x, letter in letters.items())
    look = "".join(attribute for attribute, on in looks.items() if on)
    return f'<text y="{y + 14}" fill="{ink}"{look}>{spans}</text>'


async def play_into_the_middle(sitter, version):
    """Follow the hints until a later roll offers three moves. False if the game ends first."""
    app = sitter.app
    while await sitter.has_the_move():
        if app.game.version > version and len({c.route.effect for c in app.draft.choices}) > 2:
            await sitter.looks_up()
            return True
        if app.draft.choices and not app.draft.hints:
            await sitter.press("h")
        await sitter.press("enter")
    return False


async def picture(client, create, players, version, size):
    seats = [dicehall.v1.Seat(display_name="you"), *[dicehall.bot("expert")] * (players - 1)]
    while True:
        game = create(seats=seats, bot_delay=0, game_id="friday")
        async with sitting_at(PlayApp(client, game), size) as sitter:
            found = await play_into_the_middle(sitter, version)
            drawn = svg(sitter.strips)
        game.cancel().delete()
        if found:
            return drawn


def main():
    with connect_to_private_service() as client:
        for name, *table in [
            ("ludo", client.create_ludo, 4, 240, (112, 38)),
            ("trictrac", client.create_trictrac, 2, 70, (118, 34)),
        ]:
            drawn = asyncio.run(picture(client, *table))
            (CHECKOUT / "docs" / f"{name}.svg").write_text(drawn, encoding="utf-8")


if __name__ == "__main__":
    main()
