import asyncio

from surefoot.agent.drivers.queued import QueuedDriver


async def test_cancelled_work_is_dropped_if_queued_and_goes_on_if_begun():
    driver, done, begun, go_on = QueuedDriver(), [], asyncio.Event(), asyncio.Event()
    driver.start(driver.run((), None))

    def submit(name):
        async def work(_):
            begun.set()
            await go_on.wait()
            done.append(name)
            return name

        return asyncio.create_task(driver.submit(work))

    first, second, third = map(submit, ("begun", "queued", "wanted"))
    await begun.wait()
    first.cancel()
    second.cancel()
    await asyncio.wait([first, second])
    go_on.set()

    assert await third == "wanted"
    await driver.finish()
    assert done == ["begun", "wanted"]
