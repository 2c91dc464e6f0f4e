import { GitBranch } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/Button";
import { objectOf } from "@/components/schema/shape";
import { usePlace } from "../draft/context";
import { asList, type Place, textOf } from "../draft/data";
import { ChoiceField } from "../fields/ChoiceField";
import { Notes } from "../fields/Notes";
import { Phrases } from "../fields/Phrases";
import { PrunedAt } from "../fields/PrunedAt";
import { Section } from "../fields/Section";

/** Whether the turn at `place` is taken, and which comes after it. */
export function Branch({ place }: { place: Place }) {
  const turn = objectOf(usePlace(place).value);
  const turns = asList(usePlace(place.slice(0, -1)).value);
  const isBranch = turn.when != null || turn.goto != null;
  // Remembered, so that the fields do not vanish when the last one is emptied.
  const [opened, setOpened] = useState(isBranch);
  const when = (key: string) => [...place, "when", key];
  const later = turns.slice(Number(place.at(-1)) + 1).map((each) => textOf(objectOf(each).id));

  if (!opened && !isBranch) {
    return (
      <Button
        size="sm"
        variant="ghost"
        icon={GitBranch}
        className="self-start"
        onClick={() => setOpened(true)}
      >
        Make it a branch
      </Button>
    );
  }
  return (
    <Section title="Branch" hint="Taken only if all of this holds of the agent’s latest reply.">
      <div className="grid gap-3 sm:grid-cols-2">
        <PrunedAt place={[...place, "when"]}>
          <Phrases place={when("said")} label="If it said one of" />
          <Phrases place={when("not_said")} label="If it said none of" />
          <Phrases place={when("called")} label="If it called one of" placeholder="Add a tool" />
          <Phrases
            place={when("not_called")}
            label="If it called none of"
            placeholder="Add a tool"
          />
          <Phrases
            place={when("matches")}
            label="If it matched one of"
            placeholder="Add a regular expression"
          />
        </PrunedAt>
        <ChoiceField
          place={[...place, "goto"]}
          label="Then go to"
          usual=""
          choices={{
            "": "The next turn",
            ...Object.fromEntries(later.filter(Boolean).map((id) => [id, id])),
            end: "The end of the call",
          }}
        />
      </div>
      <Notes place={[...place, "when"]} depth={0} />
    </Section>
  );
}
