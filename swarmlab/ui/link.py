"""A page's settings, kept as the text of its URL. Widgets read from here and write back to here."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

from swarmlab.settings import Spec, as_text
from swarmlab.ui.frame import plain

T = TypeVar("T")


@dataclass
class Link:
    opening: Mapping[str, str]  # what the page shows to a visitor who comes with no settings
    values: dict[str, str] = field(default_factory=dict)
    _edited: bool = False  # by a widget, since the last run
    _unread: set[str] = field(default_factory=set)
    _foreign: bool = False  # the values came from outside, so those that go unused deserve a note
    _ignored: list[str] = field(default_factory=list)

    def read(self, name: str, parse: Callable[[str], T], default: T) -> T:
        """A value that `parse` refuses is dropped, with a note."""
        self._unread.discard(name)
        try:
            return parse(self.values[name]) if name in self.values else default
        except ValueError as error:
            self._ignored.append(f"{name}={self.values.pop(name):.40} ({str(error).splitlines()[0].rstrip('.')})")
            return default

    def get(self, name: str, spec: Spec, default: Any) -> Any:
        return self.read(name, lambda text: spec.parse(name, text), default)

    def set(self, **values: Any) -> None:
        """None takes a setting out of the link."""
        merged = self.values | {name: None if value is None else as_text(value) for name, value in values.items()}
        self.values = {name: text for name, text in merged.items() if text is not None}
        self._edited = True

    def drop(self, names: Iterable[str]) -> None:
        self.set(**dict.fromkeys(names))

    def widget(self, name: str, shown: Any, store: Callable[[Any], None] | None = None) -> dict[str, Any]:
        """The arguments that make a widget show `shown`, and store what the visitor changes it to."""
        st.session_state[name] = shown
        store = store or (lambda value: self.set(**{name: value}))
        return {"key": name, "on_change": lambda: store(st.session_state[name])}


@contextmanager
def linked(page: str, opening: Mapping[str, Any]) -> Iterator[Link]:
    """The page's link. Every setting is to be read inside this block, at whose end the URL is brought up to date."""
    texts = {name: as_text(value) for name, value in opening.items()}
    link: Link = st.session_state.setdefault(f"link to {page}", Link(texts, dict(texts)))
    query = st.query_params.to_dict()
    link._foreign = bool(query) and query != link.values and not link._edited
    if link._foreign:
        link.values = dict(query)
    link._unread, link._ignored = set(link.values), []
    notice = st.empty()
    yield link
    for name in sorted(link._unread):
        if link.values.pop(name, None) is not None and link._foreign:
            link._ignored.append(f"{name:.40} (not a setting here)")
    if link._ignored:
        notice.warning(plain("Ignored in this link: " + "; ".join(link._ignored[:12]) + "."))
    if query != link.values:
        st.query_params.from_dict(link.values)
    link._edited = False
