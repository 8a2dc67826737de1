"""Tips, players, hints, the solver, review and odds. Only the solver sees hidden cards."""
