from collections import defaultdict
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from chatbot import commands
from chatbot.guides.drafts import lifecycle, releasing
from chatbot.guides.drafts.content import Content
from chatbot.guides.drafts.look_alikes import repeats
from chatbot.guides.drafts.uploading import draft_from_file
from chatbot.guides.errors import RefusedError
from chatbot.guides.models import Draft
from chatbot.guides.stored import live_guides
from chatbot.prose.models import is_prose
from kg.readers import MAX_BYTES, GuideError, Notice

EXAMPLES = 3


class Command(commands.Command):
    help = (
        "Read a guide file into a draft, or with --publish make it live in place of the guide of that name."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--publish", action="store_true", help="make it live; without this, leave a draft"
        )
        parser.add_argument(
            "--overwrite-edits", action="store_true", help="publish even over rows edited in the browser"
        )

    def handle(self, *args: Any, file: Path, publish: bool, overwrite_edits: bool, **options: Any) -> None:
        name = commands.storable_name(file)
        try:
            draft = draft_from_file(commands.read_file(file, MAX_BYTES), name.name, name.stem[:200])
        except (GuideError, RefusedError) as error:
            raise CommandError(f"{name}: {error}") from error
        content = Content.of(draft)
        self._report(content)
        self._summarise(draft, everything=options["verbosity"] > 1)
        if is_prose(draft):
            found = (
                f"Check the {len(content.rows)} rows found in its prose at /admin/guides/drafts/{draft.pk}/"
            )
            if publish:
                raise CommandError(f"{name}: nothing was published, since no one has reviewed it. {found}")
            self.stdout.write(found)
            return
        if not publish:
            self.stdout.write(
                f"Read {len(content.rows)} rows. Preview them at /admin/guides/drafts/{draft.pk}/"
            )
            return
        try:
            if content.overwrites and not overwrite_edits:
                titles = ", ".join(change.row.title for change in content.overwrites[:EXAMPLES])
                raise RefusedError(
                    f"it would overwrite {len(content.overwrites)} rows edited in the browser ({titles}). "
                    "Leave out --publish to preview them, or add --overwrite-edits."
                )
            snapshot = releasing.publish(draft, seen=content.live_id, author=None)
        except RefusedError as error:
            lifecycle.discard(draft, None)
            raise CommandError(f"{name}: {error}") from error
        self.stdout.write(f"Published {len(content.rows)} rows as release {snapshot.release}.")

    def _report(self, content: Content) -> None:
        draft = content.draft
        if draft.recognised:
            self._warn(f"Its row ids are those of the guide “{draft.guide}”, which it therefore replaces.")
        if choices := [*draft.mapping.items(), *draft.units.items()]:
            self.stdout.write("Remembered columns: " + ", ".join(f"{key} → {to}" for key, to in choices))
        for other in live_guides().filter(sample=False).exclude(name=draft.guide):
            if count := len(list(repeats(list(content.rows.values()), other.rows))):
                self._warn(
                    f"{count} rows have the same names as rows of the guide “{other.name}”, which stays."
                )
        counts = ", ".join(f"{count} {kind}" for kind, count in content.counts.items())
        self.stdout.write(f"{draft.guide}: {counts or 'no changes'}.")

    def _summarise(self, draft: Draft, *, everything: bool) -> None:
        by_code = defaultdict(list)
        for stored in draft.notices:
            by_code[stored["code"]].append(Notice(**stored))
        for code, notices in by_code.items():
            shown = notices if everything else notices[:EXAMPLES]
            more = "; -v 2 lists all" if len(shown) < len(notices) else ""
            self._warn("\n  ".join([f"{code} ({len(notices)}{more})", *map(str, shown)]))

    def _warn(self, text: str) -> None:
        self.stderr.write(text, self.style.WARNING)
