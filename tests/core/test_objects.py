import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gazeplug as gp
from gazeplug.core.objects import REMEMBERED_REMOVALS

IDS = st.sampled_from([1, 2, 3, 2**32 - 1])
TAGS = st.frozensets(st.sampled_from("ab"))
PROPERTIES = st.dictionaries(st.sampled_from("xy"), st.integers(0, 9))
STEPS = st.one_of(
    st.tuples(st.just("add"), IDS, TAGS, st.booleans(), PROPERTIES),
    st.tuples(st.just("update"), IDS, st.none() | TAGS, st.none() | st.booleans(), PROPERTIES),
    st.tuples(st.just("update_many"), st.lists(IDS, unique=True), PROPERTIES),
    st.tuples(st.just("remove"), IDS),
    st.tuples(st.just("table")),
)


def contents(table):
    return {
        id: (
            table.kinds[table.kind[row]],
            bool(table.background[row]),
            {name: column[row] for name, column in table.properties.items() if not math.isnan(column[row])},
        )
        for row, id in enumerate(table.ids.tolist())
    }


@settings(max_examples=300)
@given(st.lists(STEPS, max_size=12))
def test_it_behaves_like_a_dict_and_old_tables_never_change(steps):
    objects, model, removed, handed_out = gp.Objects(), {}, set(), []

    def update(id, tags, background, properties):
        if id not in removed:
            old = model.get(id, (frozenset(), False, {}))
            model[id] = (
                old[0] if tags is None else tags,
                old[1] if background is None else background,
                old[2] | properties,
            )

    for name, *arguments in [*steps, ("table",)]:
        result = getattr(objects, name)(*arguments)
        if name == "add":
            removed.discard(arguments[0])
            model[arguments[0]] = tuple(arguments[1:])
        elif name == "update":
            update(*arguments)
        elif name == "update_many":
            for id in arguments[0]:
                update(id, None, None, arguments[1])
        elif name == "remove":
            model.pop(arguments[0], None)
            removed.add(arguments[0])
        else:
            handed_out.append((result, dict(model), sorted(removed)))
    for table, expected, gone in handed_out:
        assert contents(table) == expected and table.removed.tolist() == gone
        assert table.focusable(np.uint32([0, 1, 2, 3, 5])).tolist() == [
            table.can_focus(id) for id in (0, 1, 2, 3, 5)
        ]
        assert table.can_focus(5) and not any(map(table.can_focus, gone))


def test_objects_that_come_and_go_take_bounded_memory():
    objects = gp.Objects()
    for id in range(1, 2 * REMEMBERED_REMOVALS):
        objects.add(id, [f"name{id}"])
        if id > 10:
            objects.remove(id - 10)
        table = objects.table() if id % 50 == 0 else None
    table = objects.table()
    assert len(objects) == 10 and len(table.kinds) < 300 and len(table.removed) <= REMEMBERED_REMOVALS + 50
    assert table.kinds[table.kind[table.row(id)]] == {f"name{id}"}


@pytest.mark.parametrize(
    ("message", "call"),
    [
        ("Id 0 means nothing", lambda objects: objects.add(0)),
        ("id is 4294967296", lambda objects: objects.add(2**32)),
        ("id is 1.5", lambda objects: objects.remove(1.5)),
        ("must be a string", lambda objects: objects.add(1, [3])),
        ("must be a number", lambda objects: objects.add(1, properties={"colour": "red"})),
        ("2 numbers", lambda objects: objects.update_many([1, 2], {"speed": [1, 2, 3]})),
        ("2 numbers", lambda objects: objects.update_many([1, 2], {"speed": [1, [2, 3]]})),
        ("list of integers", lambda objects: objects.update_many([1, [2, 3]], speed=1)),
        ("must be a dict", lambda objects: objects.update_many([1, 2], [3, 4])),
        ("Set background with add", lambda objects: objects.update_many([1], background=[True])),
        ("id is -1", lambda objects: objects.update_many([-1], speed=[1])),
    ],
)
def test_bad_objects_are_refused_and_change_nothing(message, call):
    objects = gp.Objects()
    with pytest.raises(gp.InputError, match=message):
        call(objects)
    assert len(objects) == 0


def test_the_same_ids_find_their_rows_after_others_come_and_go():
    objects, ids = gp.Objects(), np.array([9, 5])
    for change in (lambda: None, lambda: None, lambda: objects.add(1), lambda: objects.remove(1)):
        change()
        ids[:] = ids[::-1].copy() if len(objects) == 3 else ids
        objects.update_many(ids, own=ids)
        table = objects.table()
        assert table.properties["own"][table.rows(ids.astype(np.uint32))].tolist() == ids.tolist()
