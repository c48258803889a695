"""What a reader does on the page."""

from urllib.parse import urlencode

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
# Resolves once the page's own listener, which was added earlier, has drawn the view.
FOLLOW = """link => new Promise(done => {
  if (link === location.hash) return done();
  addEventListener("hashchange", () => done(), { once: true });
  location.hash = link;
})"""


def link(section=None, **fields):
    return "#" + urlencode(fields | ({"in": section} if section else {}))


def follow(page, section=None, **fields):
    page.evaluate(FOLLOW, link(section, **fields))


def shows(page, name):
    """Wait until the panel shows a name."""
    page.locator("#panel-name").get_by_text(name, exact=True).wait_for()
    return page.locator("#panel")


def look_up(page, text):
    page.keyboard.press("/")
    page.keyboard.type(text)
    page.keyboard.press("Enter")


def lines(locator):
    """The lines of text, or the cells, of each element found."""
    return [text.replace("\t", "\n").split("\n") for text in locator.all_inner_texts()]
