name: local-attentive
description: Runs on this machine. Ends turns by meaning, yields only to keywords, and fills a wait.
provider: local
model: minilm
end_of_turn: semantic
end_of_turn_ms: 250
interruption: keywords
fillers: fixed
