"""The cascade's keyless preset: Whisper, a brain and Piper, on this machine."""
