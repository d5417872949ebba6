"""A home and a job in full, for the printed reference. The words are made from the numbers."""

from collections.abc import Mapping

from boardlab import kit
from boardlab.language import tr, tr_as

from .cards import Apartment, Job
from .constants import JOY, MONEY


def home_in_full(edition: kit.Edition, home: Apartment) -> str:
    rent, joy = edition.in_words(MONEY, home.rent), edition.in_words(JOY, abs(home.joy))
    if home.joy > 0:
        return tr("Every turn, pay {rent} in rent, and gain {joy}.", rent=rent, joy=joy)
    if home.joy < 0:
        return tr("Every turn, pay {rent} in rent, and lose {joy}.", rent=rent, joy=joy)
    return tr("Every turn, pay {rent} in rent.", rent=rent)


def job_in_full(edition: kit.Edition, job: Job, steps: Mapping[str, str | None]) -> str:
    """`steps` has the next "better" and "worse" job, to which a card can move a player."""
    labels = {cell.key: cell.label for track in edition.tracks.values() for cell in track.cells}
    lines = [_work(edition, job)]
    for face, tip in enumerate(job.tips, 1):
        lines.append(tr("Roll a {face}: {money}.", face=face, money=edition.in_words(MONEY, job.pay + tip)))
    if job.fare:
        lines[-1] += " " + tr(
            "If your home is {home}, you walk to work and keep {fare} more.",
            home=labels[job.near],
            fare=job.fare,
        )
    moves = {way: labels[key] if key else tr_as("job", "none") for way, key in steps.items()}
    lines.append(tr("Next better-paid job: {better}. Next worse-paid job: {worse}.", **moves))
    return "\n".join(lines)


def _work(edition: kit.Edition, job: Job) -> str:
    pay = tr("the pay for your roll of one die") if job.tips else edition.in_words(MONEY, job.pay)
    joy = edition.in_words(JOY, abs(job.joy))
    if job.joy > 0:
        return tr("Each time you work, collect {pay}, and gain {joy}.", pay=pay, joy=joy)
    if job.joy < 0:
        return tr("Each time you work, collect {pay}, and lose {joy}.", pay=pay, joy=joy)
    return tr("Each time you work, collect {pay}.", pay=pay)
