"""The admin as a browser without JavaScript uses it: forms are read from the page and sent back."""

from urllib.parse import urljoin

import lxml.html
from django.test import Client
from django.urls import reverse


def address(name, *arguments, query=""):
    return reverse(f"admin:{name}", args=[str(each) for each in arguments]) + query


def desk_of(aid, query=""):
    return address("visuals_visualaid_change", aid.pk, query=query)


def words(element):
    return " ".join(element.text_content().split())


def visit(user, url):
    client = Client()
    client.force_login(user)
    return Page(client, client.get(url, follow=True))


class Page:
    def __init__(self, client, response):
        self.client, self.status = client, response.status_code
        self.url = response.wsgi_request.get_full_path()
        self.html = lxml.html.fromstring(response.content.decode())
        self.text = words(self.html.find(".//main"))

    @property
    def heading(self):
        return words(self.html.find(".//h1"))

    @property
    def buttons(self):
        return [
            _name(each) for each in self.html.xpath("//main//button | //main//a[contains(@class, 'button')]")
        ]

    def texts(self, xpath):
        return [words(each) for each in self.html.xpath(xpath)]

    def value(self, name):
        (field,) = self.html.xpath("//main//*[@name=$name]", name=name)
        return _value(field)

    def follow(self, name, number=0):
        links = [link for link in self.html.xpath("//main//a") if _name(link) == name]
        return Page(self.client, self.client.get(urljoin(self.url, links[number].get("href")), follow=True))

    def press(self, name, fields=None):
        """Sends the form of the first button so named, with `fields` typed over what it holds."""
        button = next(
            each
            for each in self.html.xpath("//main//button[not(@popovertarget)] | //main//input[@type='submit']")
            if _name(each) == name
        )
        form = (
            self.html.get_element_by_id(button.get("form"))
            if button.get("form")
            else next(button.iterancestors("form"))
        )
        data = _values(form)
        assert set(fields or {}) <= {each.name for each in form.inputs}, "The form has no such field."
        data |= {button.get("name"): button.get("value", "")} if button.get("name") else {}
        target = urljoin(self.url, button.get("formaction") or form.get("action") or "")
        return Page(self.client, self.client.post(target, data | (fields or {}), follow=True))


def _name(control):
    own = control.xpath(".//text()[not(parent::kbd or parent::*[@class='unseen'])]")
    return control.get("aria-label") or " ".join("".join(own).split()) or control.get("value")


def _value(field):
    if field.tag == "textarea":
        return (field.text or "").removeprefix("\n").replace("\n", "\r\n")
    return field.value or ""


def _values(form):
    data = {}
    for field in form.inputs:
        unticked = field.get("type") in ("checkbox", "radio") and not field.checked
        if field.name and not unticked and field.get("type") not in ("file", "submit"):
            data.setdefault(field.name, []).append(_value(field))
    return data
