"""Claude as a driver. `anthropic` takes seconds to import, so only a call to a model loads it."""
