import surefoot
from tests.support.pages import Pages
from tests.support.seeded_failures import PRELUDE, SAVE, as_json


def test_a_run_from_pixels_has_the_servers_answer_and_the_exception(tmp_path):
    button = "<button style='font-size: 24px' onclick=\"post('/save'); cart.add()\">Save</button>"
    with Pages() as app:
        app.update({"/": PRELUDE + button, "/save": as_json({"size": "too small"}, 422)})
        written = {
            "url": app.url,
            "steps": [SAVE | {"within": "4s"}],
            "verify": [{"http": app.url}],
        }

        result = surefoot.run(written, observer="pixels", out=tmp_path)

    assert [cause.text.partition(" (at ")[0] for cause in result.causes] == [
        "ReferenceError: cart is not defined",
        'POST /save answered 422: {"size": "too small"}',
    ]
