from surefoot.core.observation import Reaction
from surefoot.tools.browser.wire import decode_reaction


def test_the_words_of_each_reaction_give_that_reaction():
    assert all(decode_reaction(str(reaction)) is reaction for reaction in Reaction)


def test_words_that_a_page_made_up_still_count_as_a_reaction():
    assert decode_reaction("<b>paid</b>") is Reaction.PAGE_CHANGED
