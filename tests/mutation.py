"""Mutation testing: `python tests/mutation.py`. See docs/testing.md.

mutmut makes the mutants, and this runs them. `mutmut run` would skip every property and cached
function, and start pytest again for each mutant. Here pytest starts once, and a forked child gives
one function its mutant's code.
"""

import argparse
import gc
import importlib
import inspect
import math
import os
import re
import resource
import signal
import sys
import time
from collections import Counter, defaultdict
from difflib import unified_diff
from itertools import accumulate, groupby
from pathlib import Path
from random import Random
from typing import NamedTuple

import libcst
import pytest
from hypothesis import Phase, settings
from mutmut.configuration import config
from mutmut.mutation.file_mutation import Mutation, create_mutations, deep_replace
from mutmut.utils.file_utils import walk_mutatable_files

ROOT = Path(__file__).resolve().parents[1]
SURVIVORS = ROOT / ".surviving-mutants"
EXAMPLES = 8  # for each property test
MEMORY = 2 << 30  # a mutant may fill a list for ever


class Mutant(NamedTuple):
    name: str
    path: Path
    function: object
    mutation: Mutation

    def source(self):
        change = self.mutation
        whole = change.contained_by_top_level_function
        return code_of(deep_replace(whole, change.original_node, change.mutated_node))

    def original(self):
        return code_of(self.mutation.contained_by_top_level_function)

    def __str__(self):
        diff = unified_diff(self.original().splitlines(), self.source().splitlines(), n=0)
        lines = [f"  {line[0]} {line[1:].strip()}" for line in list(diff)[2:] if line[0] != "@"]
        place = f"{self.path}:{self.mutation.source_span.start_line}"
        return "\n".join([f"{self.name} {place}", *lines])


def code_of(node):
    return libcst.Module([]).code_for_node(node)


def rewrite(function, source):
    """In place, so that all who have imported the function run the new code."""
    made = {}
    exec(source, function.__globals__, made)
    for part in ("__code__", "__defaults__", "__kwdefaults__"):
        setattr(function, part, getattr(made[function.__name__], part))


def mutants_of(path):
    module = importlib.import_module(".".join(path.with_suffix("").parts))
    # mutmut passes over a decorated function. The real one keeps its decorator.
    bare = re.sub(r"(?m)^ *@\w.*$", "", path.read_text("utf-8"))
    tree, mutations, *_ = create_mutations(str(path), bare)
    owners = dict.fromkeys(tree.body, module)
    for node in tree.body:
        if isinstance(node, libcst.ClassDef):
            owners |= dict.fromkeys(node.body.body, getattr(module, node.name.value))
    for node, changes in groupby(mutations, lambda each: each.contained_by_top_level_function):
        if isinstance(node, libcst.FunctionDef):
            found = vars(owners[node])[node.name.value]
            function = inspect.unwrap(getattr(found, "fget", found))
            for number, change in enumerate(changes, 1):
                name = f"{path.stem}.{function.__qualname__}#{number}"
                yield Mutant(name, path, function, change)


class Runner:
    """A pytest plugin."""

    def __init__(self, mutants, patience):
        self.mutants, self.patience = mutants, patience
        self.files = {each.function.__code__.co_filename for each in mutants}
        self.survivors = []
        self.timeouts = 0
        self.reaching = defaultdict(set)  # the tests that run a (file, line), or enter a function
        self.seconds = {}
        self.on_failure = None
        self.caches = [
            each
            for path in walk_mutatable_files()
            for each in vars(sys.modules[".".join(path.with_suffix("").parts)]).values()
            if hasattr(each, "cache_clear")
        ]

    def pytest_collection_modifyitems(self, items):
        items[:] = [each for each in items if not {"shared", "chromium"} & {*each.fixturenames}]
        for item in items:
            # Some ask for more examples than the profile does, and nothing public overrules them.
            if own := getattr(item.obj, "_hypothesis_internal_use_settings", None):
                item.obj._hypothesis_internal_use_settings = settings(
                    own, max_examples=EXAMPLES, phases=[Phase.explicit, Phase.generate]
                )

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, call):
        if call.excinfo and self.on_failure:
            self.on_failure()

    def pytest_runtestloop(self, session):
        for item in session.items:
            start = time.process_time()
            self.run(item)
            self.seconds[item] = time.process_time() - start
            if session.testsfailed:
                raise session.Failed("the tests fail without any mutant")
        quick = [item for item in session.items if self.seconds[item] < self.patience]
        for item in quick:
            self.trace(item)
        gc.freeze()
        # Rewriting a function as itself must kill nothing, or a death would prove nothing.
        unchanged = {each.function: each for each in self.mutants}
        unchanged = {function: each.original() for function, each in unchanged.items()}
        if failed := self.first_to_fail(quick, unchanged):
            raise session.Failed(f"{failed.nodeid} fails without any mutant")
        killers = []  # the latest first: a mutant often dies as its neighbour did
        for count, mutant in enumerate(self.mutants, 1):
            tests = self.in_order(self.tests_for(mutant), killers)
            if killer := self.first_to_fail(tests, {mutant.function: mutant.source()}):
                killers = [killer, *(each for each in killers if each is not killer)]
            else:
                self.survivors.append(mutant)
                print(f"\n[{count}/{len(self.mutants)}] {mutant}", flush=True)
        return True

    def in_order(self, tests, killers):
        """The likeliest and quickest first, and as many as there is patience for."""
        recency = {item: at for at, item in enumerate(killers)}

        def cost(item):
            return self.seconds[item] * min(recency.get(item, math.inf) + 1, 50)

        ordered = sorted(tests, key=cost)
        ends = accumulate(self.seconds[item] for item in ordered)
        return [item for item, end in zip(ordered, ends, strict=True) if end < self.patience]

    def run(self, item):
        for cache in self.caches:
            cache.cache_clear()
        item.ihook.pytest_runtest_protocol(item=item, nextitem=None)

    def trace(self, item):
        reached = set()

        def on_line(frame, *_):
            reached.add((frame.f_code.co_filename, frame.f_lineno))
            return on_line

        def on_call(frame, *_):
            if frame.f_code.co_filename in self.files:
                reached.add(frame.f_code)
                return on_line
            return None

        sys.settrace(on_call)
        self.run(item)
        sys.settrace(None)
        for place in reached:
            self.reaching[place].add(item)

    def tests_for(self, mutant):
        """Those that run its lines, or for a default argument, those that call the function."""
        code, span = mutant.function.__code__, mutant.mutation.source_span
        lines = range(span.start_line, span.end_line + 1)
        running = set().union(*(self.reaching[code.co_filename, line] for line in lines))
        return running or self.reaching[code]

    def first_to_fail(self, tests, sources):
        """Or to run out of time. The child writes a byte as it begins each."""
        reading, writing = os.pipe()
        if not (child := os.fork()):
            status = 2
            try:
                self.on_failure = lambda: os._exit(1)
                os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
                resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
                for function, source in sources.items():
                    rewrite(function, source)
                for item in tests:
                    os.write(writing, b".")
                    signal.setitimer(signal.ITIMER_PROF, 0.5 + 5 * self.seconds[item])
                    self.run(item)
                status = 0
            finally:
                os._exit(status)
        os.close(writing)
        with open(reading, "rb") as pipe:
            begun = len(pipe.read())
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if status == 2 and not begun:
            raise RuntimeError(f"could not compile {[*sources.values()]}")
        self.timeouts += status == -signal.SIGPROF
        return tests[begun - 1] if status else None


def main():
    parser = argparse.ArgumentParser(description="Print the mutants that no test kills.")
    parser.add_argument("names", nargs="*", help="only those so named, as `owning` or `split#3`")
    parser.add_argument("--survivors", action="store_true", help="only those that lived last time")
    parser.add_argument(
        "--patience",
        type=float,
        default=2,
        metavar="SECONDS",
        help="a mutant lives once it has passed so many seconds of tests (2; `inf` for all)",
    )
    parser.add_argument("--sample", type=int, metavar="N", help="only so many, picked at random")
    parser.add_argument("--seed", type=int, default=1, help="which sample (1)")
    options = parser.parse_args()
    os.chdir(ROOT)
    sys.path.insert(0, str(ROOT))
    mutants = [each for path in sorted(walk_mutatable_files()) for each in mutants_of(path)]
    if options.names:
        mutants = [each for each in mutants if any(name in each.name for name in options.names)]
    lived = set(SURVIVORS.read_text().split()) if SURVIVORS.exists() else set()
    if options.survivors:
        mutants = [each for each in mutants if each.name in lived]
    if options.sample:
        size = min(options.sample, len(mutants))
        picked = set(Random(options.seed).sample(range(len(mutants)), size))
        print(f"{len(picked)} of {len(mutants)} mutants")
        mutants = [each for at, each in enumerate(mutants) if at in picked]
    if not mutants:
        parser.error("there is no such mutant")
    runner = Runner(mutants, options.patience)
    quick = ["-qq", "-s", "--assert=plain", "-p", "no:cacheprovider", "-p", "no:xdist"]
    if status := pytest.main([*quick, *config().pytest_add_cli_args_test_selection], [runner]):
        return status
    lived -= {each.name for each in mutants}
    SURVIVORS.write_text("\n".join(sorted(lived | {each.name for each in runner.survivors})))
    alive = Counter(each.path.parent.name for each in runner.survivors)
    for package, count in Counter(each.path.parent.name for each in mutants).items():
        dead = count - alive[package]
        print(f"{package}: {dead} of {count} die ({dead / count:.1%})")
    print(f"{runner.timeouts} of the dead ran out of time")
    return 0


if __name__ == "__main__":
    sys.exit(main())
