import json
import re
import runpy

from tests import needs
from tests.visuals.figures.examples import GALLERY, codes, drawn
from visuals.figures import KINDS, Look
from visuals.figures.text.fonts import font_for

DOCS = GALLERY.parent


def test_the_gallery_is_what_the_code_draws_today():
    # Widths come from the machine's fonts for these two scripts.
    if not all((font := font_for(letter)) and "NotoSans" in font.path.name for letter in "水م"):
        needs.skip("fonts", "the Noto fonts are not installed", allowed_in_ci=True)
    made = runpy.run_path(str(DOCS.parent / "scripts" / "gallery.py"))["files"]()
    kept = {
        path.name: path.read_text(encoding="utf-8") for path in GALLERY.iterdir() if path.suffix != ".json"
    }
    stale = sorted(name for name in made | kept if made.get(name) != kept.get(name))
    assert stale == [], "Run `python scripts/gallery.py`."


def test_the_manual_names_every_kind_and_look_and_its_example_draws():
    manual = (DOCS / "figures.md").read_text(encoding="utf-8")
    assert [name for name in (*KINDS, *Look) if f"`{name}`" not in manual] == []
    (example,) = re.findall(r"(?s)```json\n(.*?)```", manual)
    assert not codes(drawn(json.loads(example)))
