name: local-patient
description: Runs on this machine. Waits out a pause, and is slower to give way.
provider: local
model: minilm
end_of_turn_ms: 1400
interrupt_ms: 260
