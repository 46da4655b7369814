from graphlib import TopologicalSorter

import grimp
import pytest

from game.catalog.books import BOOKS


@pytest.fixture(scope="module")
def imports():
    graph = grimp.build_graph("components", "systems", "game", cache_dir=None)
    return {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}


def test_no_imports_go_in_a_circle_even_for_types(imports):
    assert len([*TopologicalSorter(imports).static_order()]) == len(imports)


def test_every_rules_file_that_only_one_book_uses_says_which(imports):
    def used_by(book):
        found, waiting = set(), [f"systems.rulebooks.{book}"]
        while waiting:
            found.add(module := waiting.pop())
            waiting += imports[module] - found
        return found

    used = {book: used_by(book) for book in BOOKS}
    for module in imports:
        users = [book for book in BOOKS if module in used[book]]
        assert len(users) != 1 or {users[0], "core"} & {*module.split(".")}, module
