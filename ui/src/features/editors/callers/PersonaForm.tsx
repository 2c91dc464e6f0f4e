import type { Place } from "../draft/data";
import { ChoiceField } from "../fields/ChoiceField";
import { NumberField } from "../fields/NumberField";
import { TextField } from "../fields/TextField";

export function PersonaForm({ place }: { place: Place }) {
  const at = (key: string) => [...place, key];
  return (
    <>
      <div className="grid grid-cols-2 items-start gap-3 lg:grid-cols-4">
        <TextField place={at("name")} label="Name" />
        <ChoiceField
          place={at("tts")}
          label="Speaks with"
          usual="piper"
          choices={{ piper: "Piper, on this machine", cartesia: "Cartesia" }}
        />
        <TextField place={at("voice")} label="Voice" placeholder="Default" />
        <NumberField place={at("pace")} label="Pace" placeholder="1" hint="From 0.6 to 1.5." />
      </div>
      <TextField
        place={at("prompt")}
        label="Who they are, and how they talk"
        placeholder="You are a nurse on a short break. You speak in few words."
        long
      />
    </>
  );
}
