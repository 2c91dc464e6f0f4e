import { Card } from "@/components/Page";
import { plural } from "@/lib/format";
import { usePlace } from "../draft/context";
import { asList } from "../draft/data";
import { ChoiceField } from "../fields/ChoiceField";
import { Notes } from "../fields/Notes";
import { NumberField } from "../fields/NumberField";
import { PrunedAt } from "../fields/PrunedAt";
import { TextField } from "../fields/TextField";
import { NamedRows } from "./NamedRows";
import { PersonaForm } from "./PersonaForm";
import { ScenarioForm } from "./ScenarioForm";

export function SimulatedForm() {
  const personas = asList(usePlace(["personas"]).value).length;
  const scenarios = asList(usePlace(["scenarios"]).value).length;
  return (
    <>
      <p className="text-muted">
        Each persona calls about each scenario: {plural(personas * scenarios, "call")} to an agent.
      </p>
      <NamedRows noun="persona" title="Personas" about="Who is calling." gist="prompt">
        {(place) => <PersonaForm place={place} />}
      </NamedRows>
      <NamedRows noun="scenario" title="Scenarios" about="Why they call." gist="goal">
        {(place) => <ScenarioForm place={place} />}
      </NamedRows>
      <Card title="The caller’s model" description="Its address and key are in the settings.">
        <PrunedAt place={["simulator"]}>
          <div className="grid grid-cols-2 items-start gap-3 lg:grid-cols-4">
            <ChoiceField
              place={["simulator", "provider"]}
              label="Thinks with"
              usual="auto"
              choices={{ auto: "The first set up", openai: "OpenAI-compatible", gemini: "Gemini" }}
            />
            <TextField place={["simulator", "model"]} label="Model" placeholder="Default" />
            <ChoiceField
              place={["simulator", "stt"]}
              label="Listens with"
              usual="whisper"
              choices={{ whisper: "Whisper, on this machine", deepgram: "Deepgram" }}
            />
            <NumberField place={["simulator", "timeout_s"]} label="Timeout (s)" placeholder="60" />
          </div>
          <Notes place={["simulator"]} depth={0} />
        </PrunedAt>
      </Card>
    </>
  );
}
