name: local-quick
description: Runs on this machine. Answers soon after you stop, and may jump into a pause.
provider: local
model: minilm
end_of_turn_ms: 400
interrupt_ms: 160
