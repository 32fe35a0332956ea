"""The goals. The model gets the words alone: no `expect`, and nothing of the checks."""

import secrets
import tempfile
from dataclasses import replace
from pathlib import Path

from benchmarks.miniwob import play
from benchmarks.speed.apps import SCENARIOS, free_port
from surefoot.runner.api import execute, load_with
from surefoot.scenarios.loader import parse_step
from surefoot.tools.browser.cdp.launcher import Chromium

APP_GOALS = {
    "django/delete-group": "Delete the group Support, and no other.",
    "django/promote-user": "Give the user editor the email address desk@example.test, make them "
    "an active member of staff, and add them to the group Editors.",
    "jupyterlab/autosave": "In the Document Manager's settings, set the autosave interval to 45 "
    "seconds, and have it ask for confirmation before it closes a document.",
    "jupyterlab/dark-theme": "Choose the theme JupyterLab Dark.",
    "jupyterlab/write-file": 'Save a text file notes.txt with the two lines "first line" and '
    '"second line".',
    "tiddlywiki/settings": 'Set the title of this wiki to "Team notes", and enable automatic '
    "CamelCase linking.",
    "tiddlywiki/write-note": 'Save a new tiddler "Release checklist" with the tag ops and the text '
    '"Back up first."',
    "wagtail/account": "In your account, set the name to Site Owner and the time zone to "
    "Europe/Lisbon, and turn off only the notifications of approvals.",
    "wagtail/publish-page": 'Change the title of the home page to "Spring catalogue", have it show '
    "in menus, and publish it.",
}
TASKS = [*(f"miniwob/{task}" for task in play.SCRIPTS), *APP_GOALS]

_ASK_FOR_CLAIM = "End with a reply that begins with DONE if you did all of it, or else with FAILED."
# A shown reward would tell the model what to claim, and a new episode would be a second try.
_ONE_EPISODE = """() => {
    core.hideDisplay();
    core.startEpisode = () => document.body.replaceChildren("The episode is over.");
}"""


def fresh_variables(folder):
    return {"PORT": str(free_port()), "DATA": f"{folder}/data", "PASSWORD": secrets.token_urlsafe()}


async def run_app_goal(task, settings):
    """On a newly started app. The scenario's own steps sign in, and its own checks judge."""
    with tempfile.TemporaryDirectory() as folder:
        given = {**settings, "vars": fresh_variables(folder)}
        scenario = load_with(SCENARIOS / f"{task}.yaml", given)
        sign_in = [it for it in scenario.steps if Path(it.location.file).stem == "sign-in"]
        return await execute(_with_goal(scenario, APP_GOALS[task], sign_in), settings)


async def run_miniwob_goal(task, seed, settings):
    async with Chromium() as chromium:
        page = await (await chromium.browser()).new_page(viewport=play.VIEWPORT)
        await page.goto((play.task_folder() / f"{task.partition('/')[2]}.html").as_uri())
        await page.evaluate(play.RESET, str(seed))
        await page.evaluate(_ONE_EPISODE)

        async def rewarded():
            return await page.evaluate(play.SOLVED)

        written = {"name": f"{task} {seed}", "verify": [{"function": rewarded, "within": 1}]}
        scenario = load_with(written, settings, page, steps_optional=True)
        goal = (await page.evaluate("core.getUtterance()")).replace("${", "$${")
        return await execute(_with_goal(scenario, goal), settings, page)


def _with_goal(scenario, goal, first=()):
    """With no source, no steps are saved or replayed. The format insists on an `expect`."""
    step = parse_step({"do": f"{goal} {_ASK_FOR_CLAIM}", "expect": {"visible": "-"}}, scenario)
    return replace(scenario, source=None, steps=(*first, replace(step, expect=None)))
