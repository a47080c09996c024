"""Draws the tables section as bars, with a line for each one's spread."""

import statistics

WIDTH, ROW, BAR = 640, 56, 520


def draw(results):
    scale = BAR / max(max(values) for values in results.values())
    height = 44 + ROW * len(results)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}"'
        ' font-family="sans-serif" font-size="14" fill="#222">',
        f'<rect width="{WIDTH}" height="{height}" fill="#fff"/>',
        '<text x="16" y="26" font-weight="bold">'
        "Server CPU for a move, at 1,000 tables of four players (less is better)</text>",
    ]
    for row, (name, values) in enumerate(results.items()):
        top, median = 52 + ROW * row, statistics.median(values)
        colour = "#2a6fb0" if name.startswith("Dicehall") else "#999"
        least, most = 16 + min(values) * scale, 16 + max(values) * scale
        parts += [
            f'<text x="16" y="{top}">{name.replace("`", "")}</text>',
            f'<path d="M16 {top + 7}h{median * scale:.0f}v22H16z" fill="{colour}"/>',
            f'<path d="M{least:.0f} {top + 18}H{most:.0f}" stroke="#222" stroke-width="2"/>',
            f'<text x="{most + 8:.0f}" y="{top + 23}">{median:,.0f} µs</text>',
        ]
    return "\n".join([*parts, "</svg>", ""])
