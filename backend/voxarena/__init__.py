"""VoxArena: a test bench for realtime voice agents."""
