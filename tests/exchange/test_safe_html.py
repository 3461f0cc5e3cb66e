"""Markdown becomes HTML that runs nothing and loads nothing."""

from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apocrypha_tui.markdown.safe_html import markdown_html

TAGS = {
    *("p", "em", "strong", "s", "code", "pre", "blockquote", "br", "hr", "ul", "ol", "li", "a"),
    *("table", "thead", "tbody", "tr", "th", "td", "h1", "h2", "h3", "h4", "h5", "h6"),
}
PIECES = [
    *("<script>alert(1)</script>", "<img src=x onerror=y>", "<!--", "-->", "&#106;", "&lt;"),
    *("[", "]", "![", "](", ")", "<", ">", '"', "`", "```", "*", "#", " ", "\t", "\n", "\n\n"),
    *("javascript:x", "JaVa\tScript:x", "data:image/png;x", "//far", "https://far", "[a]: ", "a"),
    "|a|\n|-:|\n",
]


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_no_text_gives_a_tag_attribute_or_link_that_is_not_on_the_list(source):
    for tag, attributes in Tags(markdown_html(source)).found:
        assert tag in TAGS
        assert set(attributes) <= {"href", "title", "rel", "target", "class", "start"}
        assert attributes.get("href", "https://").startswith("https://")


@pytest.mark.parametrize(
    ("source", "html"),
    [
        ("<script>x</script>", "&lt;script&gt;x&lt;/script&gt;"),
        ("![a *map*](https://far/map.png)", "a map"),
        ("![![inner](https://far/a)](https://far/b)", "inner"),
        ("![](https://far/map.png)", ""),
        ("[the inn](places/inn.md)", "the inn"),
        ("[go](javascript:alert(1))", "[go](javascript:alert(1))"),
        ("[go](data:image/png;base64,AA)", "go"),
        ("**bold** ~~gone~~", "<strong>bold</strong> <s>gone</s>"),
    ],
)
def test_what_cannot_be_shown_safely_is_shown_as_words(source, html):
    assert markdown_html(source) == f"<p>{html}</p>\n"


def test_a_link_to_the_web_does_not_say_where_it_was_followed_from():
    [_, (_, link)] = Tags(markdown_html("[map](https://example.org/map)")).found
    assert link["href"] == "https://example.org/map"
    assert "noreferrer" in link["rel"]


def test_a_cell_is_aligned_by_a_class():
    assert '<th class="align-right">' in markdown_html("|a|\n|-:|")


def test_headings_move_below_the_pages_own_and_skip_no_level():
    html = markdown_html("# a\n### b", top_heading=4)
    assert [tag for tag, _ in Tags(html).found] == ["h4", "h5"]


def test_the_end_of_a_line_is_kept():
    assert "<br" in markdown_html("a\nb")
