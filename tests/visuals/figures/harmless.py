"""SVG that does no harm, written in the ways that models and drawing programs write it."""
# ruff: noqa: E501 (one case a line)

import base64

from tests.visuals.figures.examples import CASES, svg

_LEVER = base64.b64encode((CASES / "lever.png").read_bytes()).decode()
_BOX = '<rect x="20" y="20" width="100" height="50"'
_STOPS = '<stop offset="0" stop-color="gold"/><stop offset="1" style="stop-color:navy;stop-opacity:.6"/>'
_BODIES = {
    "classes": f'<style>.a{{fill:teal;stroke:#000}} .a.b{{stroke-width:5px}}</style>{_BOX} class="a b"/>',
    "specificity": f'<style>#x{{fill:red}} rect{{fill:blue}} g>.y{{fill:green}}</style><g>{_BOX} id="x" class="y"/></g>',
    "important": f'<style>rect{{fill:red!important}}</style>{_BOX} style="fill:blue"/>',
    "style-over-attribute": f'<style>rect{{fill:red}}</style>{_BOX} fill="blue"/>',
    "cdata": f"<style><![CDATA[ g > rect {{ fill: hsl(120, 60%, 40%) }} ]]></style><g>{_BOX}/></g>",
    "structure": f'<style>rect:nth-of-type(2){{fill:red}} [y="90"]{{stroke:blue}}</style>{_BOX}/><rect y="90" width="9" height="9"/>',
    "variables": f"<style>:root{{--main:#b04a00}} rect{{fill:var(--main);stroke:var(--no,blue)}}</style>{_BOX}/>",
    "current-colour": f'<g color="purple">{_BOX} fill="currentColor"/></g>',
    "modern-colours": f'{_BOX} fill="rgb(10 100 200 / 50%)" stroke="oklch(0.5 0.2 30)" stroke-width="6"/>',
    "gradient": f'<linearGradient id="g">{_STOPS}</linearGradient>{_BOX} fill="url(#g)"/>',
    "gradient-template": f'<linearGradient id="g">{_STOPS}</linearGradient><radialGradient id="h" href="#g"/>{_BOX} style="fill:url(\'#h\')"/>',
    "marker": '<marker id="m" refX="5" refY="3" markerWidth="8" markerHeight="6" orient="auto"><path d="M0 0L8 3L0 6z"/></marker>'
    '<path d="M20 20L150 80" style="stroke:#333;stroke-width:3;marker-end:url(#m)"/>',
    "pattern": f'<pattern id="p" width="8" height="8" patternUnits="userSpaceOnUse" patternTransform="rotate(30)"><rect width="4" height="8"/></pattern>{_BOX} fill="url(#p)"/>',
    "clip": f'<clipPath id="c"><circle cx="60" cy="45" r="30"/></clipPath>{_BOX} clip-path="url(#c)"/>',
    "mask": f'<mask id="k"><circle cx="60" cy="45" r="40" fill="#aaa"/></mask>{_BOX} mask="url(#k)"/>',
    "filter": f'<filter id="f"><feDropShadow dx="4" dy="4" stdDeviation="2"/></filter>{_BOX} fill="tan" filter="url(#f)"/>',
    "css-filter": f'{_BOX} style="fill:tan;filter:drop-shadow(3px 3px 2px rgba(0,0,0,.5))"/>',
    "css-transform": f'{_BOX} style="transform:rotate(20deg);transform-origin:center;transform-box:fill-box"/>',
    "css-geometry": '<style>circle{r:30px;cx:60px;cy:50px} rect{rx:12px}</style><circle/><rect x="110" width="60" height="60"/>',
    "css-path": "<path style=\"d:path('M10 10L90 80H10z')\"/>",
    "css-rotate": f'{_BOX} style="rotate:10deg;translate:20px 5px;scale:.8"/>',
    "calc": f'{_BOX} style="fill:none;stroke:red;stroke-width:calc(2px + (2 * 3px))"/>',
    "blend": f'{_BOX} fill="cyan"/><circle cx="100" cy="60" r="35" style="fill:yellow;mix-blend-mode:multiply"/>',
    "use": '<symbol id="s" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></symbol><use href="#s" width="50" height="50" fill="red"/>'
    '<use xmlns:xlink="http://www.w3.org/1999/xlink" xlink:href="#s" x="80" width="30" height="30"/>',
    "nested": '<svg x="30" y="10" width="80" height="60" viewBox="0 0 10 10" preserveAspectRatio="xMinYMax slice"><circle cx="5" cy="5" r="6"/></svg>',
    "dashes": '<path d="M10 50H190" stroke="#000" stroke-width="6" stroke-dasharray="1 12" stroke-linecap="round"/>',
    "picture": f'<image width="190" height="90" href="data:image/png;base64,{_LEVER}"/>',
    "font-shorthand": '<text x="10" y="50" style="font:italic bold 22px/1.2 \'DejaVu Serif\', serif">Pivot</text>',
    "spans": '<text x="10" y="40">H<tspan baseline-shift="sub" font-size="70%">2</tspan>O &amp; <tspan x="10" dy="1.2em" fill="red">ice</tspan></text>',
    "decoration": '<text x="10" y="50" style="text-decoration:underline;text-transform:uppercase;letter-spacing:2px">load</text>',
    "spaces": '<text x="10" y="50" xml:space="preserve">a    b</text><text x="10" y="80" style="white-space:pre">c    d</text>',
    "text-path": '<path id="t" d="M10 80Q90 0 190 80" fill="none"/><text><textPath href="#t" startOffset="20%">along a curve</textPath></text>',
    "arabic": '<text x="190" y="50" direction="rtl">دورة الماء (H2O)</text>',
    "inner-link": '<a href="#top" fill="blue"><text x="10" y="50">Up</text></a>',
    "editor-notes": f'<metadata>x</metadata><title>T</title><!-- c --><g xmlns:i="urn:editor" i:label="Layer">{_BOX}/></g>',
    "supports": f"<style>@supports (fill:red){{rect{{fill:red}}}} @media print{{rect{{fill:blue}}}}</style>{_BOX}/>",
    "nested-rules": f"<style>g{{stroke:blue; rect{{fill:red}}}}</style><g>{_BOX}/></g>",
}
_FONT = 'font-family="Arial"'
HARMLESS = {name: svg(body, width=200, height=100, attributes=_FONT) for name, body in _BODIES.items()} | {
    "background": svg(f"{_BOX}/>", width=200, height=100, attributes='style="background:#fde"'),
    "no-view-box": f'<svg xmlns="http://www.w3.org/2000/svg" width="200px" height="75pt">{_BOX}/></svg>',
    "doctype": '<?xml version="1.0"?><!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd">'
    + svg(f"{_BOX}/>", width=200, height=100),
}
