"""Tells the pages and sections of a manual that answer nobody: licences, citations and navigation."""

import re
from pathlib import PurePath

LEGAL = "a licence, citation or list of credits"
NAVIGATION = "navigation"
_LEGAL_TITLE = re.compile(
    r"(?:(?:model |software |code )?licen[sc](?:es?|ing)(?: (?:agreement|information|and \w+))?"
    r"|copying|copyright|notice|third.party (?:notices|licen[sc]es)"
    r"|citations?|citing(?: [\w -]{1,30})?|(?:how to )?cite(?: [\w -]{1,30})?|bibtex|bibliography|code of conduct"
    r"|acknowledge?ments?|credits|authors|contributors|sponsors?|(?:special )?thanks(?: to)?|star history|stargazers.*"
    r"|(?:开源|模型)?(?:许可证?|协议|许可协议|许可证书)(?:[与和及]\w{1,6})?|版权(?:声明)?|引用|致谢|鸣谢|贡献者|参考文献)"
)
_NAVIGATION_TITLE = re.compile(
    r"(?:table of )?contents|toc|indices and tables|on this page|in this (?:article|section)|sidebar|navbar|footer"
    r"|(?:文档)?目录|导航"
)
_NAVIGATION_PAGES = ("SUMMARY", "404", "genindex", "py-modindex", "search")
_LINK = re.compile(r"\[([^\[\]]{0,300})\]\(([^()\s]{0,1000})[^()]{0,200}\)")


def page_boilerplate(path: PurePath) -> str:
    """Return why a page is no answer, going by its file's name, or nothing."""
    if path.stem in _NAVIGATION_PAGES and (path.stem != "search" or path.suffix == ".html"):
        return NAVIGATION
    return title_boilerplate(re.sub(r"[-_.](?:zh|cn|en|zh.cn)$", "", path.stem, flags=re.IGNORECASE))


def title_boilerplate(title: str) -> str:
    """Return why what stands under a heading is no answer, or nothing."""
    words = re.sub(r"^[\W\d]+|\W+$", "", title[:200].replace("_", " ").lower())
    return LEGAL if _LEGAL_TITLE.fullmatch(words) else NAVIGATION if _NAVIGATION_TITLE.fullmatch(words) else ""


def is_navigation(text: str) -> bool:
    """Whether a text is little but links to the manual's other parts."""
    inner_links = [link for link in _LINK.finditer(text) if not link[2].startswith("http")]
    linked = sum(len(re.sub(r"\W", "", link[1])) for link in inner_links)
    other = len(re.sub(r"[\W\d]", "", _LINK.sub("", text)))
    return len(inner_links) > 1 and other * 4 < linked
