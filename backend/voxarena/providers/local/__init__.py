"""An agent on this machine: turn detection, Whisper, a brain, Piper."""
