"""A model works towards goals on MiniWoB++ and real apps, and stored state judges it."""
