"""A web page: its schema.org markup, bettered by recipe-scrapers where that knows the site."""

import json
import re
import warnings
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import lxml.html
from lxml.etree import LxmlError

from platewise.formats import fields, limits
from platewise.formats import values as v
from platewise.formats.readers import copy_me_that, schema_org
from platewise.formats.sources import Source
from platewise.recipes.recipe import ImportedRecipe

_ADDRESSES = "//link[@rel='canonical']/@href | //meta[@property='og:url']/@content"
_SAVED_FROM = re.compile(r"saved from url=\(\d+\)(\S+)|^ url: (\S+)", re.M)
_SCRAPED = {
    "title": "title",
    "steps": "instructions_list",
    "servings": "yields",
    "time": "total_time",
    "prep_time": "prep_time",
    "cook_time": "cook_time",
    "description": "description",
    "notes": "notes",
    "category": "category",
    "cuisine": "cuisine",
    "equipment": "equipment",
    "image": "image",
}


def read(source: Source) -> Iterator[ImportedRecipe]:
    is_export = copy_me_that.is_export(source)
    text = source.text(limits.DOCUMENT_BYTES if is_export else limits.RECORD_BYTES)
    try:
        page = lxml.html.document_fromstring(
            text.encode(), lxml.html.HTMLParser(encoding="utf-8", huge_tree=is_export)
        )
    except LxmlError:
        return
    if is_export:
        yield from copy_me_that.read(page, source)
        return
    saved_from = [url for match in _SAVED_FROM.findall(source.head[:2000]) for url in match]
    url = v.url_of([*map(str, page.xpath(_ADDRESSES)), *saved_from, source.url], source.url)
    # A page may claim any address, so a fetched one is believed only about its own site.
    if source.url and v.host_of(url) != v.host_of(source.url):
        url = source.url
    nodes = _distinct(_json_ld(page)) or _distinct(_microdata(page, url))
    if len(nodes) > 1 and not url:
        # Not a site's page, but some program's export of many recipes.
        yield from (schema_org.read(node, source) for node in nodes)
        return
    node = nodes[0] if nodes else {}
    found = schema_org.fields_of(node, url)
    _improve(found, text)
    if found["ingredients"] or (found["title"] and found["steps"] and node):
        others = ("other recipes on the same page",) if len(nodes) > 1 else ()
        yield fields.read(found, replace(source, url=found["url"]), None, schema_org.not_kept(node) + others)


def _json_ld(page: lxml.html.HtmlElement) -> Iterator[dict[str, Any]]:
    for script in page.xpath("//script[contains(@type, 'ld+json')]"):
        text = script.text or ""
        # Sites wrap it in comments and CDATA, and leave raw line breaks in its strings.
        if start := re.search(r'\{|\[\s*[{"n]', text):
            try:
                yield from schema_org.find_recipes(
                    json.JSONDecoder(strict=False).raw_decode(text, start.start())[0]
                )
            except (ValueError, RecursionError):
                continue


def _microdata(page: lxml.html.HtmlElement, url: str | None) -> Iterator[dict[str, Any]]:
    if not page.xpath("//*[contains(@itemtype, 'Recipe')]"):
        return

    from extruct.w3cmicrodata import MicrodataExtractor

    def flat(item: Any) -> Any:
        if isinstance(item, dict):
            return {"@type": item.get("type")} | {
                key: flat(inner) for key, inner in item.get("properties", {}).items()
            }
        return [flat(inner) for inner in item] if isinstance(item, list) else item

    try:
        items = MicrodataExtractor().extract_items(page, url)
    except (ValueError, LxmlError):
        return
    yield from schema_org.find_recipes(flat(items))


def _distinct(nodes: Iterator[dict[str, Any]]) -> list[dict[str, Any]]:
    """Pages describe one recipe twice, in parts, and name related recipes without giving them."""
    merged: dict[str, dict[str, Any]] = {}
    for node in nodes:
        name = v.text_of(node.get("name"))
        merged[name] = node | {key: value for key, value in merged.get(name, {}).items() if value}
    whole = [node for node in merged.values() if node.get("recipeIngredient") or node.get("ingredients")]
    return whole or list(merged.values())[:1]


def _improve(found: dict[str, Any], html: str) -> None:
    from recipe_scrapers import SCRAPERS, scrape_html

    url = found["url"] or "https://unknown.invalid/"
    # Code written for the site knows where its markup is wrong or leaves the amounts out.
    knows_site = v.host_of(url) in SCRAPERS
    # Elsewhere it adds only the sections and notes of two blog plugins, so parsing again would be waste.
    if found["ingredients"] and not (knows_site or "wprm-" in html or "tasty-recipes" in html):
        return
    scraper = _attempt(lambda: scrape_html(html, url, supported_only=False))
    if scraper is None:
        return

    def ask(method: str) -> Any:
        return _attempt(lambda: getattr(scraper, method)())

    for name, method in _SCRAPED.items():
        if (
            not found[name]
            or (name == "image" and not v.url_of(found[name], url))
            or (name == "title" and knows_site)
        ):
            found[name] = ask(method) or found[name]
    if knows_site or not found["ingredients"]:
        found["ingredients"] = tuple(v.lines_of(ask("ingredients"))) or found["ingredients"]
    groups = ask("ingredient_groups") or []
    # Its grouping matches lines loosely, so it is used only if it kept them all.
    if sorted(v.lines_of([group.ingredients for group in groups])) == sorted(found["ingredients"]):
        headed = [
            [group.purpose and v.ingredient_heading(group.purpose), group.ingredients]
            for group in groups
            if group.ingredients
        ]
        found["ingredients"] = tuple(v.lines_of(headed))


def _attempt(call: Any) -> Any:
    # Each site's code fails in its own way when a page lacks a field.
    try:
        with warnings.catch_warnings(action="ignore"):
            return call()
    except Exception:
        return None
