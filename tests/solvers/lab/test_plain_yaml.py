import random

import pytest
import yaml

from solvers.lab.plain_yaml import MAX_NESTING, parse_yaml


def random_value(chance, made, depth=0):
    """A collection may be used twice, which YAML writes as an alias."""
    kind = chance.randrange(5) if depth < 4 else 0
    if kind == 4 and made:
        return chance.choice(made)
    if kind < 2:
        return chance.choice(["no", "1e3", "", "a: b", "two\nlines", "Zürich", None, 2.5, True])
    items = [random_value(chance, made, depth + 1) for _ in range(chance.randrange(5))]
    made.append(items if kind == 2 else dict(zip("abcd", items, strict=False)))
    return made[-1]


def test_it_reads_what_the_loader_of_pyyaml_reads():
    chance = random.Random(1)
    texts = ["", "# nothing", "a: &x b\nc: *x\n*x : d", "a: 1\na: 2", "--- !!set {a}\n..."]
    for _ in range(200):
        style = chance.choice([None, True, False])
        texts.append(yaml.safe_dump(random_value(chance, []), default_flow_style=style))
    assert sum("*id" in text for text in texts) > 10
    assert list(map(parse_yaml, texts)) == [yaml.load(text, yaml.BaseLoader) for text in texts]


@pytest.mark.parametrize("fault", ["b: *x", "b: &x [*x]", "[b]: c", "---\nb: c", "b: [c"])
def test_it_refuses_what_that_loader_refuses(fault):
    for read in (parse_yaml, lambda text: yaml.load(text, yaml.BaseLoader)):
        with pytest.raises(yaml.YAMLError, match=r"line \d"):
            read(f"a: 1\n{fault}")


def test_neither_nesting_nor_aliases_can_exhaust_it():
    assert parse_yaml("[" * MAX_NESTING + "]" * MAX_NESTING)
    with pytest.raises(RecursionError):
        parse_yaml("[" * (MAX_NESTING + 1))
    doubling = [f"- &a{n + 1} [*a{n}, *a{n}]" for n in range(100)]
    *_, before, last = parse_yaml("\n".join(["- &a0 x", *doubling]))
    assert last[0] is last[1] is before
