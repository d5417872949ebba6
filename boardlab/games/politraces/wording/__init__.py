"""Every question in words. Nobody at the table has read the rules, so each must be enough to play by."""

from boardlab.games.politraces.state import View
from boardlab.games.politraces.wording import business, cells, politics
from boardlab.kit import Question, Wording

WORDINGS = business.WORDINGS | cells.WORDINGS | politics.WORDINGS


def word(view: View, question: Question) -> Wording:
    # Any rule can ask which resources to pay or take, so those two go by what follows the dot.
    wording = WORDINGS.get(question.topic) or WORDINGS["." + question.topic.partition(".")[2]]
    return wording(view, question)
