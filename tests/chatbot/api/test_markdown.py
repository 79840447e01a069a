import lxml.html
from hypothesis import example, given, seed, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from chatbot.api.completions import markdown

VIEWER = MarkdownIt("gfm-like")
PIECES = [
    *"材料 \t\n\r\u3000\u2028`\\*_[]()<>#|~$&!-+=:.1a@/",
    *(
        "[点此](https://a.example)",
        "![](//a.example/x.png)",
        "<img src=x>",
        "www.a.com",
        "政府.cn",
        "a@b.org",
    ),
    *("```", "&lt;", "3. ", "---", "    ", "[a]: b", "<!--", "| a | b |\n|-|-|", "mailto:a", "ftp://中"),
]
texts = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


def shown(source):
    page = lxml.html.fragment_fromstring(VIEWER.render(source), create_parent="div")
    return {element.tag for element in page.iterdescendants()}, "".join(page.text_content().split())


@seed(7)
@settings(max_examples=300, deadline=None, database=None)
@given(texts)
@example("\n".join(PIECES))
def test_any_text_comes_out_as_itself_and_nothing_else(text):
    frames = {
        markdown.literal(text): {"p", "br"},
        markdown.heading(text): {"h3"},
        markdown.quoted(text): {"blockquote", "p", "br"},
        markdown.listed([text], numbered=True): {"ol", "li"},
    }
    for source, allowed in frames.items():
        tags, words = shown(source)
        assert tags <= allowed | {"code"}
        assert words == "".join(text.split())


def test_ordinary_text_is_left_alone():
    text = "1.结婚证（原件）；  \n2.户口簿，9:00-17:00，0.5元/份。"
    assert markdown.literal(text) == text
