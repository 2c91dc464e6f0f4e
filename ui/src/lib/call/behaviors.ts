type Behavior = { name: string; choice: string; wordless?: string };

export const BEHAVIORS = new Map<string | undefined, Behavior>([
  ["sequential", { name: "", choice: "After the agent" }],
  ["barge_in", { name: "Barge-in", choice: "Barges in" }],
  ["backchannel", { name: "Backchannel", choice: "Backchannel", wordless: "mm-hm" }],
  ["cough", { name: "Cough", choice: "Coughs", wordless: "The caller coughs." }],
  ["pause", { name: "Pause", choice: "Pauses mid-sentence" }],
  ["silent", { name: "Silence", choice: "Stays silent", wordless: "The caller says nothing." }],
]);

/** It sounds during the agent's turn, and gets no reply of its own. */
export const isAside = (type?: string) => type === "backchannel" || type === "cough";

/** What stands for a turn that needs no text. */
export const wordlessText = (type?: string) => BEHAVIORS.get(type)?.wordless;
