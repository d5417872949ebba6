"""Words for speeches, Debates, the Small Circle and the election."""

from boardlab.kit import Question, Wording
from boardlab.language import plural, tr, tr_as

from ..content.card_text import amount_of, priced, sentences
from ..rules.estate import owner_of
from ..rules.state import View
from ..rules.talk import GUESSED_BY, per_debate, speech_seconds
from .cells import highest_roll
from .questions import reply_labels
from .scene import card_of


def ways_to_talk() -> dict[str, str]:
    return {"aloud": tr("Speak aloud"), "quiz": tr("Take the quiz")}


def ask_speech(view: View, question: Question) -> Wording:
    best, seconds = amount_of(view.edition, question.about["resource"], 2), speech_seconds(view)
    notes = {
        "aloud": tr(
            "{seconds} seconds. Any likes bring 1; a majority brings {best}.", seconds=seconds, best=best
        ),
        "quiz": tr("Two questions, and 1 for each right answer."),
    }
    prompt = tr("Give a speech: “{subject}”", subject=tr(question.about["subject"]))
    return Wording(prompt, ways_to_talk(), notes)


def ask_speech_speak(view: View, question: Question) -> Wording:
    labels = {"vote": tr("Finish, and let each listener vote"), "done": tr("Finish, and count raised hands")}
    prompt = tr("The floor is yours: “{subject}”", subject=tr(question.about["subject"]))
    return Wording(prompt, labels, routine=True)


def ask_speech_vote(view: View, question: Question) -> Wording:
    prompt = tr("Did you like the speech by {speaker}?", speaker=question.about["speaker"])
    return Wording(prompt, {"no": tr("No"), "yes": tr("Yes")}, routine=True)


def ask_speech_likes(view: View, question: Question) -> Wording:
    speaker = question.about["speaker"]
    prompt = tr("Hands up if you liked the speech by {speaker}. How many hands are up?", speaker=speaker)
    return Wording(prompt, routine=True)


def ask_quiz(view: View, question: Question) -> Wording:
    about, glossary = question.about, view.edition.glossary()
    prompt = sentences(
        plural("Quiz, {count} to go.", "Quiz, {count} to go.", about["left"]),
        tr("Win or lose 1 Vote.") if question.reason == "debate" else tr("Win 1 resource."),
        tr("Which term is this? “{meaning}”", meaning=tr(about["meaning"])),
    )
    choices = {letter: glossary[term] for letter, term in about["choices"].items()}
    return Wording(prompt, choices | {"stop": tr("Stop here")})


def ask_debate(view: View, question: Question) -> Wording:
    aloud = tr(
        "{seconds} seconds, with the screen turned to you alone. An exact guess, or an agreed translation, "
        "brings 1 Vote to you and 1 to the guesser.",
        seconds=view.house_rules.debate_seconds,
    )
    notes = {
        "aloud": sentences(
            aloud, tr("Word order does not matter.") if view.house_rules.tough_debates else ""
        ),
        "quiz": plural(
            "Match meanings to terms: {count} question, for 1 Vote each.",
            "Match meanings to terms: {count} questions, for 1 Vote each.",
            per_debate(view, view.edition.talk.quiz_a_minute),
        ),
    }
    prompt = tr("A Debate! Explain terms for the others to guess, or take a quiz.")
    return Wording(prompt, ways_to_talk(), notes)


def ask_debate_term(view: View, question: Question) -> Wording:
    guessers = [key for key in question.options if key.startswith(GUESSED_BY)]
    labels = {
        **{key: tr("{player} got it", player=key.removeprefix(GUESSED_BY)) for key in guessers},
        "tie": tr("Several at once"),
        "foul": tr("Foul"),
        "skip": tr_as("a term", "Skip"),
        "time": tr_as("a Debate", "Stop"),
        "drop": tr("Drop it"),
    }
    notes = {"foul": tr("Costs 1 Vote."), "skip": tr("Costs 1 Vote."), "drop": tr("Free.")}
    prompt = tr("Explain the term. Saying any part of it, showing it or pointing is a foul.")
    if question.topic == "debate.last":
        prompt = tr("Time is up. Finish this term, or drop it.")
    term = question.about["term"]
    return Wording(
        prompt,
        labels,
        {key: note for key, note in notes.items() if key in question.options},
        secret=f"{term.word}\n{tr(term.meaning)}",
        on_request=(tr("Translations"), " · ".join(term.translations)) if term.translations else None,
    )


ask_debate_last = ask_debate_term


def ask_debate_tie(view: View, question: Question) -> Wording:
    names = {key: key.removeprefix(GUESSED_BY) for key in question.limits}
    term = question.about["term"].word
    return Wording(tr("Who called out “{term}” together? They roll for its Vote.", term=term), names)


def ask_auction(view: View, question: Question) -> Wording:
    labels, notes = {"decline": tr_as("of the properties", "None")}, {}
    for key in question.options[1:]:
        estate, owner = view.edition.properties[key], owner_of(view, key).name
        labels[key] = estate.title
        notes[key] = tr("{owner} gets {price}.", owner=owner, price=priced(view.edition, estate.crisis_price))
    prompt = tr("You may force another player to sell a property at its crisis price. Which?")
    return Wording(prompt, labels, notes)


def lot(view: View, question: Question) -> dict[str, str]:
    """For the blanks of a sentence."""
    estate = view.edition.properties[question.about["key"]]
    return {"title": estate.title, "price": priced(view.edition, estate.crisis_price)}


def ask_auction_buyer(view: View, question: Question) -> Wording:
    prompt = tr("Who buys the {title} for {price}? Another player may refuse.", **lot(view, question))
    return Wording(prompt, {question.default: tr("The Treasury")})


def ask_auction_reply(view: View, question: Question) -> Wording:
    prompt = tr("A forced auction: will you buy the {title} for {price}?", **lot(view, question))
    return Wording(prompt, reply_labels(), card=card_of(view, question.about["key"]))


def standings(view: View, question: Question) -> dict[str, str]:
    notes = {}
    for player in view.players:
        if player.name in question.options:
            votes = view.box.amount("votes", player.votes)
            if player.candidate:
                notes[player.name] = tr("Candidate, {votes}.", votes=votes)
            else:
                notes[player.name] = tr("Oligarch, {votes}.", votes=votes) if player.oligarch else f"{votes}."
    return notes


def ask_pr(view: View, question: Question) -> Wording:
    labels = {name: tr("Discredit {player}", player=name) for name in question.options}
    prompt = tr(
        "PR. You will roll for 1 to {most} Votes: gain them, or make another player lose them.",
        most=highest_roll(view),
    )
    return Wording(prompt, labels | {view.me.name: tr("Gain the Votes")}, standings(view, question))


def ask_litigation(view: View, question: Question) -> Wording:
    labels = {name: tr("Sue {player}", player=name) for name in question.options}
    labels[view.me.name] = tr("Gain 1 Vote")
    return Wording(view.box.rule("litigation").text, labels, standings(view, question))


def ask_protest(view: View, question: Question) -> Wording:
    most = highest_roll(view)
    prompt = tr("A protest! From whom do you take the 1 to {most} Votes that you roll?", most=most)
    return Wording(prompt, {question.default: tr("Nobody")}, standings(view, question))


def ask_ballot(view: View, question: Question) -> Wording:
    prompt = tr("The election. Your secret ballot adds 1 Vote. Who gets it?")
    return Wording(prompt, {question.default: tr("Nobody")}, standings(view, question))


def ask_runoff(view: View, question: Question) -> Wording:
    prompt = plural(
        "The runoff. You are not in it. Who gets your {count} Vote?",
        "The runoff. You are not in it. Who gets your {count} Votes?",
        view.me.votes,
    )
    return Wording(prompt, notes=standings(view, question))


def ask_appoint(view: View, question: Question) -> Wording:
    notes = standings(view, question)
    for other in view.others(view.me):
        if (given := view.me.favours.get(other.name, 0)) > 0:
            notes[other.name] += " " + tr("Gave you {given} more in deals than you gave back.", given=given)
        if other.oligarch:
            notes[other.name] += " " + tr("Would share first place with you.")
    prompt = tr("You are President! Who is your Prime Minister, and takes second place?")
    return Wording(prompt, notes=notes, routine=True)
