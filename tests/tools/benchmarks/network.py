"""Battles over the loopback address, with lines cut and hosts killed, and changed messages.

Run `python -m tests.tools.benchmarks.network [BATTLES [FUZZED_ORDERS]]`.
"""

import multiprocessing
import os
import statistics
import sys
import tempfile
import time
from random import Random

from game.ai.bot import decide
from game.ai.by_name import make_bot
from game.arena.bot_battle import play_out, tune_garbage_collector
from game.battle.battle import Battle
from game.catalog.books import BOOKS
from game.catalog.deployment import deploy
from game.catalog.library import load_scenario
from game.match.match import Match
from game.network import guest as guests
from game.network.host import Host
from game.network.hosting_file import LOOPBACK, hosting_for
from game.network.unattended import serve
from tests.support.fuzzing import fuzz_guest, fuzz_host, transcript
from tests.tools.benchmarks.tally import on_all_cores, row

FIRST_SEED = 300_000
CUT, KILL = 0.02, 0.015  # the chance of each at an order
STARTER = multiprocessing.get_context("forkserver")


def run_host(identity, seed, path, pipe):
    tune_garbage_collector()
    contents = deploy(load_scenario(identity, seed))
    match = Match.resume(path) if path else Match.begin(contents, ("remote",) * 2, seed)
    host = Host(match, hosting_for(match.autosave.path, LOOPBACK, None if path else 0, None))
    pipe.send((match.autosave.path, [host.invitation(side) for side in (0, 1)]))
    serve(host, lambda _: None)
    host.close()


def start_host(identity, seed, path=None):
    ours, theirs = STARTER.Pipe()
    process = STARTER.Process(target=run_host, args=(identity, seed, path, theirs))
    process.start()
    return process, *ours.recv()


def play(identity, seed, troubled):
    """Whether it had the same orders as it does locally, the cuts, the kills, and the waits."""
    chaos, waits, cuts, kills = Random(seed), [], 0, 0
    process, path, invitations = start_host(identity, seed)
    seated = [guests.Guest(it, "Soak") for it in invitations]
    bots = [make_bot("officer", seed, side) for side in (0, 1)]
    for guest in seated:  # a first call that fails is reported, and not tried again
        while not (guest.seated or guest.failure):
            guest.attend(0.05)
    while not all(it.outcome for it in seated):
        for side, guest in enumerate(seated):
            guest.attend(0.001)
            assert not guest.failure, guest.failure
            if not guest.seated or guest.acting_side is None or guest.own_port.waiting:
                continue
            order, began = decide(bots[side], guest.own_port.view, side), time.perf_counter()
            guest.own_port.give(order)
            if troubled and (luck := chaos.random()) < CUT + KILL:
                time.sleep(chaos.random() * 0.008)
                if luck < KILL:
                    process.kill()
                    process.join()
                    process, kills = start_host(identity, seed, path)[0], kills + 1
                elif line := chaos.choice(seated)._line:
                    line._in_its_thread(line._connection.transport.abort)
                    cuts += 1
            while guest.own_port.waiting and not guest.failure:
                guest.attend(0.05)
            waits.append(time.perf_counter() - began)
    local = Battle.begin(deploy(load_scenario(identity, seed)), seed)
    play_out(local, [make_bot("officer", seed, side) for side in (0, 1)])
    same = all(
        [it.order for it in each.record().journal] == [it.order for it in local.journal]
        and each.outcome == local.outcome
        for each in seated
    )
    for guest in seated:
        guest.close()
    process.kill()
    process.join()
    return same, cuts, kills, waits


def play_troubled(job):
    return play(*job, troubled=True)


def main(battles="200", orders="150"):
    guests.RETRY_SECONDS = 0.02
    STARTER.set_forkserver_preload(["tests.support.fuzzing", "game.network.unattended"])
    kinds = [f"{book}/{kind}" for kind in ("duel", "duel", "duel", "random") for book in BOOKS]
    played = on_all_cores(
        play_troubled, [(kinds[n % len(kinds)], FIRST_SEED + n) for n in range(int(battles))]
    )
    same, cuts, kills = (sum(it[n] for it in played) for n in range(3))
    row(f"{same} of {battles} went as they do locally", f"{cuts} cuts", f"{kills} kills")
    for book in BOOKS:
        waits = sorted(
            wait for n in range(2) for wait in play(f"{book}/fleet", FIRST_SEED + n, False)[3]
        )
        figures = statistics.median(waits), waits[len(waits) * 99 // 100]
        row(
            f"{book}/fleet",
            "order to report: median, 99th",
            *(f"{1000 * it:.1f} ms" for it in figures),
        )
    sent = sum(fuzz_host(book, FIRST_SEED, int(orders)) for book in BOOKS)
    heard, chaos = [transcript(book, FIRST_SEED) for book in BOOKS], Random(FIRST_SEED)
    refused = [fuzz_guest(it, chaos) for it in heard for _ in range(3 * int(orders))]
    row(
        f"{sent} changed messages to a host",
        f"{len(refused)} to a guest, which refused {sum(refused)}",
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["VOIDHELM_HOME"] = folder
        main(*sys.argv[1:])
