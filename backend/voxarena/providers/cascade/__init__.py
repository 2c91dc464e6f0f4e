"""An agent in three stages: recognition, a brain, synthesis. Each is keyless or a service."""
