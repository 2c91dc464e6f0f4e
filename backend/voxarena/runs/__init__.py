"""Use cases: plan, execute, rescore, gate, calibrate."""
