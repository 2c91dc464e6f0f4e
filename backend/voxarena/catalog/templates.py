"""Templates, from documents and by id."""

from dataclasses import dataclass
from pathlib import Path

from voxarena.catalog.document import Document, Node
from voxarena.catalog.folders import index, locate
from voxarena.catalog.parsing import read_document
from voxarena.catalog.scripts import check_id
from voxarena.catalog.shaping import build, refuse_unknown_keys, text_of, without
from voxarena.catalog.tools import check_tools
from voxarena.core.bundled import bundled
from voxarena.core.errors import FileError
from voxarena.core.template import Template
from voxarena.core.workdir import Workdir

_TURN_KEYS = ("utterances", "script")


@dataclass(frozen=True)
class TemplateFile:
    template: Template
    document: Document

    def turns(self) -> Document | None:
        """The template's own script, whether it is written inline or named."""
        entries = self.document.root.entries
        if (inline := entries.get("utterances")) and inline.items:
            return self.document.part(inline)
        if (named := entries.get("script")) is None or named.is_empty:
            return None
        if self.document.path is None:
            raise self.document.error(named, "only a template on disk may name a script file")
        name = text_of(self.document, named, "script").replace("\\", "/")
        try:
            path = self.document.path.parent / name
            document = read_document(path)
        except FileError as error:
            if error.line:
                raise
            raise self.document.error(named, f"script: {error}") from error
        return Document(document.root, path.resolve())


def list_templates(workdir: Workdir) -> dict[str, Path]:
    """By id. The workdir's take the place of built-in ones."""
    return index([workdir.templates, bundled("templates")], "id")


def load_template(ref: str, workdir: Workdir) -> TemplateFile:
    """By id or by path."""
    path = locate(ref, [workdir.templates, bundled("templates")], "id", "template")
    return template_from(read_document(path))


def template_from(document: Document, read_handlers: bool = True) -> TemplateFile:
    """Raises `FileError`. Runs no handler, and leaves the turns to `script_from`."""
    root = document.root
    if not isinstance(root.value, dict):
        raise document.error(root, "a template is a mapping, with 'system_prompt' and 'tools'")
    known = [key for key in Template.model_fields if key != "source"]
    refuse_unknown_keys(document, root, [*known, *_TURN_KEYS])
    if all(key in root.value and root.value[key].items for key in _TURN_KEYS):
        raise document.error(root.at("script"), "give either 'utterances' or 'script', not both")
    fields = without(root, _TURN_KEYS)
    if document.path and "id" not in root.value:
        fields = Node(fields.entries | {"id": Node(document.path.stem, root.line)}, root.line)
    template = build(Template, document.part(fields), hidden=["source"])
    if "id" in root.value:
        check_id(document, root.at("id"), template.id)
    template = template.model_copy(update={"source": document.path})
    check_tools(document, template, read_handlers)
    return TemplateFile(template, document)
