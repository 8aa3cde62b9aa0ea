"""`sidepot train`: make the expert's blueprints and the charts again."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from sidepot.cli.console import Progress, announce_compiling, printable
from sidepot.errors import N_, InvalidSetup, quote
from sidepot.text import Language

_PARTS = ("blueprints", "charts")


def command(lang: Language) -> Callable[..., None]:
    _ = lang.gettext
    about = {
        "out": _("The folder for the strategies and the checkpoints."),
        "seed": _("The shipped strategies were made from seed 1."),
        "effort": _("How long to train, against the shipped strategies: 2 is twice as long."),
        "only": _("Make only the blueprints, or only the charts."),
        "workers": _("How many cores to use; by default all."),
    }

    def train(
        out: Annotated[str, typer.Option(metavar=_("FOLDER"), help=about["out"])] = "strategies",
        seed: Annotated[int, typer.Option(metavar="N", help=about["seed"])] = 1,
        effort: Annotated[float, typer.Option(metavar="X", help=about["effort"])] = 1.0,
        workers: Annotated[
            int | None, typer.Option(min=1, metavar="N", help=about["workers"])
        ] = None,
        only: Annotated[
            str | None, typer.Option(metavar="blueprints|charts", help=about["only"])
        ] = None,
    ) -> None:
        if only not in (None, *_PARTS):
            template = N_("{name} takes one of {choices}, not {value}")
            choices = ", ".join(_PARTS)
            raise InvalidSetup(
                "options", template, name="--only", choices=choices, value=quote(only)
            )
        if not 0 < effort <= 10_000:
            raise InvalidSetup("effort", N_("--effort is a number above 0, up to 10,000"))
        # Imported here, so that `sidepot --help` does not wait for Numba.
        from sidepot.odds.workers import thread_count
        from sidepot.solver.blueprint.training import Training
        from sidepot.solver.preflop.training import train_charts

        announce_compiling(lang)
        print(_("Training. If it is stopped, the same command carries on."), flush=True)
        progress = Progress()

        def describe(done: float) -> str:
            if done < 1:
                return _("Solving hands for the blueprint: {share}", share=lang.percent(done, 0))
            return _("Teaching the blueprint what was solved…")

        def tick_charts(done: float) -> None:
            progress.tick(lambda: _("Charts: {share}", share=lang.percent(done, 0)))

        try:
            training, cores = Training(Path(out), seed, effort), thread_count(workers)
            training.claim_folder()
            if only != "charts":
                training.run(cores, lambda done: progress.tick(lambda: describe(done)))
            if only != "blueprints":
                train_charts(Path(out) / "charts", seed, effort, cores, tick_charts)
        finally:
            progress.erase()
        print(_("The strategies are in {folder}.", folder=printable(out)))

    train.__doc__ = _("Make the expert's strategies and the pre-flop charts again, from a seed.")
    return train
