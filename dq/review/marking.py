"""The words of one text that another lacks, marked for the eye. The score never depends on this."""

import re
import unicodedata

DIFFERS, REWORDED = "differs", "reworded"

Piece = tuple[str, str]  # some text, and its mark or ""

# A number or a run of letters, so that M8X20 beside M8X50 marks only the length.
_ATOM = re.compile(r"(\d+(?:[./]\d+)*|[^\d\s!-/:-@\[-`{-~×]+)")
_MOST_MARKED = 4_000


def marked(
    text: str | None, other: str | None, standard: str | None = None, other_standard: str | None = None
) -> list[Piece]:
    """`text` in pieces. With both rows' standard texts, `HX` beside `Hex` is only reworded."""
    if not text or not other:
        return [(text, "")] if text else []
    theirs, their_meaning = _atoms(other), _atoms(other_standard or other)
    unshared = _atoms(standard or text) - their_meaning - theirs
    # The standard text spells words out and converts numbers, so a word is traced by its initial.
    suspects = {_trace(atom) for atom in unshared}
    pieces: list[Piece] = []
    for at, part in enumerate(_ATOM.split(text, _MOST_MARKED)):
        atom = _plain(part)
        if at % 2 == 0 or atom in theirs:
            mark = ""
        else:
            mark = DIFFERS if atom not in their_meaning and _trace(atom) in suspects else REWORDED
        if mark and len(pieces) > 1 and pieces[-1] == (" ", "") and pieces[-2][1] == mark:
            part = pieces.pop()[0] + part  # one mark for a run of words
        if pieces and pieces[-1][1] == mark:
            pieces[-1] = (pieces[-1][0] + part, mark)
        elif part:
            pieces.append((part, mark))
    return pieces


def _atoms(text: str) -> set[str]:
    return set(map(_plain, _ATOM.findall(text)))


def _plain(atom: str) -> str:
    return unicodedata.normalize("NFKC", atom).casefold()


def _trace(atom: str) -> str:
    return "0" if atom[:1].isdigit() else atom[:1]
