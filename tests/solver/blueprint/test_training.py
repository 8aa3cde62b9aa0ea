import numpy as np
import pytest

from sidepot import Hand, InvalidSetup, Rules, bots
from sidepot.solver import array_files
from sidepot.solver.blueprint import examples, training
from sidepot.solver.blueprint.stored import FOLDER, Blueprint
from sidepot.solver.blueprint.training import Training


class Killed(Exception):
    pass


def train(folder, workers=1, seed=1, progress=lambda done: None):
    Training(folder, seed, 2 / training.HANDS).run(workers, progress)
    return {path.name: array_files.load(path) for path in (folder / FOLDER).iterdir()}


def test_a_killed_run_goes_on_to_the_same_end(tmp_path, monkeypatch):
    solved = []

    def solve_hand(seed):
        solved.append(seed)
        return examples.solve_hand(seed)

    def dies_half_way(done):
        if done == 0.5:
            raise Killed

    monkeypatch.setattr(training, "spread", lambda job, items, workers: (job(i) for i in items))
    monkeypatch.setattr(training, "solve_hand", solve_hand)
    monkeypatch.setattr(training, "_BATCH", 1)
    monkeypatch.setattr(training, "_STEPS", dict.fromkeys((3, 4, 5), 2000))
    monkeypatch.setattr(examples, "_ITERATIONS", dict.fromkeys((3, 4, 5), 2))
    monkeypatch.setattr(examples, "_NEXT", {3: 1, 4: 1, 5: 0})
    whole = train(tmp_path / "whole")
    assert whole.keys() == {"flop.npz", "turn.npz", "river.npz"}

    with pytest.raises(Killed):
        train(tmp_path / "killed", progress=dies_half_way)
    np.testing.assert_equal(train(tmp_path / "killed"), whole)
    assert solved[2:] == solved[:2], "no hand was solved twice"

    other = train(tmp_path / "other", seed=2)
    assert (other["turn.npz"]["holding0"] != whole["turn.npz"]["holding0"]).any()
    with pytest.raises(InvalidSetup, match="holds a run with --seed 1"):
        train(tmp_path / "whole", seed=2)
    # However little it has learnt, it plays by the rules.
    for seed in range(20):
        experts = [bots.create("expert", seed, strategies=tmp_path / "whole") for _ in range(2)]
        bots.play_hand(Hand(Rules(), [200, 200], seed=seed), experts)


@pytest.mark.slow
def test_the_workers_do_not_change_the_result(tmp_path):
    np.testing.assert_equal(train(tmp_path / "one", 1), train(tmp_path / "two", 2))


@pytest.mark.parametrize("content", [None, b"", b"PK\x03\x04 cut off", b"not an archive"])
def test_a_missing_or_damaged_file_is_named(tmp_path, content):
    if content is not None:
        (tmp_path / "flop.npz").write_bytes(content)
    with pytest.raises(InvalidSetup, match=r"flop\.npz is missing or damaged"):
        Blueprint(tmp_path)


def test_a_newer_format_and_a_pickle_are_refused(tmp_path):
    np.savez(tmp_path / "newer.npz", format=array_files.FORMAT + 1)
    with pytest.raises(InvalidSetup, match="newer Sidepot"):
        array_files.load(tmp_path / "newer.npz")
    np.savez(tmp_path / "pickle.npz", format=array_files.FORMAT, thing=np.array([{}]))
    with pytest.raises(InvalidSetup, match="damaged"):
        array_files.load(tmp_path / "pickle.npz")


def test_a_folder_of_other_strategies_is_not_taken_for_a_finished_run(tmp_path):
    (tmp_path / "no-limit-6.npz").write_bytes(b"junk")
    with pytest.raises(InvalidSetup, match="already holds other strategies"):
        train(tmp_path)
