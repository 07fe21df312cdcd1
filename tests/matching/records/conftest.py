import random

import pyarrow as pa
import pytest

from dq.resolution.local import resolve_locally

COLUMNS = ["given", "surname", "street", "town", "postcode", "born"]


def _word(rng):
    return "".join(rng.choice("bdfgklmnprstvz") + rng.choice("aeiou") for _ in range(rng.randint(3, 4)))


def _misspelled(text, rng):
    at = rng.randrange(len(text))
    return text[:at] + rng.choice("0123456789" if text[at].isdigit() else "chjwx") + text[at + 1 :]


@pytest.fixture(scope="session")
def population():
    """Generated people, a third of whom live with a relative, and the person that each row is."""

    def generate(people, duplicated=0.4):
        rng = random.Random(7)
        given, surnames, streets = ([_word(rng) for _ in range(count)] for count in (300, 500, 400))
        towns = [(_word(rng), str(rng.randint(10000, 99999))) for _ in range(40)]
        rows, truth, home = [], [], None
        for person in range(people):
            if not home or rng.random() > 0.3:
                home = [rng.choice(surnames), f"{rng.randint(1, 99)} {rng.choice(streets)} road", *rng.choice(towns)]
            born = f"{rng.randint(1930, 2009)}-{rng.randint(1, 12):02d}-{rng.randint(1, 28):02d}"
            copies = [[rng.choice(given), *home, born]]
            while rng.random() < duplicated:
                copies.append(copies[0].copy())
                for field in rng.sample(range(len(COLUMNS)), rng.randint(1, 2)):
                    copies[-1][field] = None if rng.random() < 0.2 else _misspelled(copies[0][field], rng)
            rows += copies
            truth += [person] * len(copies)
        return pa.table(dict(zip(COLUMNS, map(list, zip(*rows, strict=True)), strict=True))), truth

    return generate


@pytest.fixture
def masters_of():
    """How many masters rows of `a|b|c` text make."""

    def count(header, *lines):
        rows = [[value or None for value in line.split("|")] for line in lines]
        columns = [pa.array(values, pa.string()) for values in zip(*rows, strict=True)]
        resolved = resolve_locally(pa.table(columns, header.split("|")))
        assert resolved.matcher.to_plain()["kind"] == "records"
        return len(resolved.rows["master_id"].unique())

    return count
