"""`surefoot mutate`: running a scenario again with each of its writes sabotaged."""
