"""Server parameters, the pitch, and the formulas that planner, simulator and log reader share."""
