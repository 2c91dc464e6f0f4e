import { Plus, X } from "lucide-react";
import { Button, IconButton } from "@/components/Button";
import { usePlace } from "../draft/context";
import { asList, orAbsent, type Place } from "../draft/data";
import { Notes } from "../fields/Notes";
import { Section } from "../fields/Section";
import { TextField } from "../fields/TextField";

export function Evaluations({ place }: { place: Place }) {
  const { value, set } = usePlace(place);
  const evaluations = asList(value);
  return (
    <Section title="Evaluations" hint="In plain language, for the judge to rule on.">
      {evaluations.map((_, at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a name changes while it is typed
        <div key={at} className="flex items-start gap-1.5">
          <div className="grid min-w-0 flex-1 gap-3 sm:grid-cols-[1fr_3fr]">
            <TextField place={[...place, at, "name"]} label="Evaluation" placeholder="Polite" />
            <TextField
              place={[...place, at, "prompt"]}
              label="Passes if"
              placeholder="The agent apologises when it cannot help."
              long
            />
          </div>
          <IconButton
            icon={X}
            label={`Remove evaluation ${at + 1}`}
            className="mt-5"
            onClick={() => set(orAbsent(evaluations.toSpliced(at, 1)))}
          />
        </div>
      ))}
      <Notes place={place} depth={1} />
      <Button
        size="sm"
        variant="ghost"
        icon={Plus}
        className="self-start"
        onClick={() => set([...evaluations, {}])}
      >
        Add an evaluation
      </Button>
    </Section>
  );
}
