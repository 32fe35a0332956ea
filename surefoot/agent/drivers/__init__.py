"""Drivers propose steps. None of them sees a check or the verdict."""
